"""`fourw keywords`."""

from pathlib import Path

import click


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.option("--story", help="Which story, if the archive has several.")
@click.option("--top", type=click.IntRange(min=1), default=50, show_default=True, help="How many participants.")
def command(archive: Path, story: str | None, top: int) -> None:
    """List keywords for collecting more posts about a story's participants, one a line.

    \b
    Example:
      fourw keywords archive --story cup-final
    """
    from fourw.knowledge import keywords
    from fourw_kg.text import printable

    for word in keywords(archive, story=story, top=top):
        click.echo(printable(word))
