"""fourw forget"""

from pathlib import Path

import click

from fourw.cli import note


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.option(
    "--post", "posts", metavar="ID", multiple=True, help="A post's id, key or link, as `fourw posts` shows it."
)
@click.option("--author", "authors", metavar="HANDLE", multiple=True, help="An account, all of whose posts go.")
@click.option("--story", metavar="NAME", help="Where to look up the post, if two files use its id.")
def command(archive: Path, posts: tuple[str, ...], authors: tuple[str, ...], story: str | None) -> None:
    """Remove posts or authors, with their reposts, from every story and all later builds. It cannot be undone.

    \b
    Example:
      fourw forget archive --author @someone --post 1234567890123456789
    """
    from fourw.forgetting import forget
    from fourw_kg.wording import counted

    lost = forget(archive, posts=posts, authors=authors, story=story, report=note)
    for name, count in lost.items():
        note(f"Forgot {counted(count, 'post')} in {name!r}.")
    if not lost:
        note("That was forgotten already.")
    if authors:
        note("Other people's posts that only mention an author are kept. `fourw posts ARCHIVE @HANDLE` finds them.")
    note("Your input files and earlier exports are unchanged.")
