"""fourw build"""

import shlex
from typing import Any

import click

from fourw.cli import note
from fourw.cli.cluster_option import cluster_option
from fourw.cli.reading_options import reading_options
from fourw.cli.story_options import story_options


@click.command("build")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@story_options
@reading_options
@cluster_option
def command(files: tuple[str, ...], out: str, **options: Any) -> None:
    """Turn files of posts into a story in an archive.

    It works out the columns, domain, window and thresholds, and says what it chose.

    \b
    Example:
      fourw build posts.csv --out archive
    """
    from fourw.building import build
    from fourw_kg.wording import counted

    story = build(files, out, report=note, **options).story
    for line in story.notes:
        note(line)
    typed = sum(moment.action is not None for moment in story.moments)
    click.echo(
        f"{story.name}: {story.post_count:,} posts, {len(story.moments):,} moments ({typed:,} typed), "
        f"{len(story.participants):,} participants"
    )
    if held := sum(moment.status == "held" for moment in story.moments):
        review = f"fourw timeline {shlex.quote(out)} --status held"
        note(f"Held back from exports until you check and confirm: {counted(held, 'moment')}. See {review}")
    note(f"Next: fourw timeline {shlex.quote(out)}, or fourw serve {shlex.quote(out)}")
