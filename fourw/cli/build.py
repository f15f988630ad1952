"""fourw build"""

import shlex
from typing import Any

import click

from fourw.cli import note
from fourw.cli.reading_options import reading_options


@click.command("build")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--out", required=True, metavar="ARCHIVE", help="The archive's folder. It is made if it is not there.")
@click.option("--name", metavar="STORY", help="Replaces any story of this name.  [default: the file and its first day]")
@click.option("--domain", metavar="NAME|FILE", help="A bundled domain or your own.  [default: chosen from the posts]")
@click.option("--participants", metavar="CSV", help="Your own list of names, with any type, team and aliases.")
@click.option("--wikipedia", metavar="LANG|URL|SNAPSHOT", help="Link participants. A language or URL is sent names.")
@click.option(
    "--extrapolator",
    type=click.Choice(["attributes", "communities", "none"]),
    default="attributes",
    show_default=True,
    help="With --wikipedia, how to find those whom the posts barely name.",
)
@click.option("--detector", metavar="seer|eld", help="How to find where talk flares.  [default: seer]")
@click.option("--summariser", metavar="mmr|fmmr|dgs", help="How to choose the posts that a summary quotes.")
@click.option("--plain", is_flag=True, help="The published detector alone: no claims, so no actions or agents.")
@click.option("--window", type=int, metavar="SECONDS", help="The pace of the story.  [default: chosen from the posts]")
@reading_options
def command(files: tuple[str, ...], out: str, **options: Any) -> None:
    """Turn files of posts into a story in an archive.

    It works out the columns, domain, window and thresholds, and says what it chose.

    \b
    Example:
      fourw build posts.csv --out archive
    """
    from fourw.building import build

    story = build(files, out, report=note, **{key: value for key, value in options.items() if value is not None}).story
    for line in story.notes:
        note(line)
    typed = sum(moment.action is not None for moment in story.moments)
    click.echo(
        f"{story.name}: {story.post_count:,} posts, {len(story.moments):,} moments ({typed:,} typed), "
        f"{len(story.participants):,} participants"
    )
    note(f"Next: fourw timeline {shlex.quote(out)}, or fourw serve {shlex.quote(out)}")
