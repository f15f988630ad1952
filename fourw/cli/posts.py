"""fourw posts"""

import sys
from pathlib import Path

import click

from fourw.cli import note
from fourw.cli.printing import format_option, print_table

_SCREENFUL = 50


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.argument("text", nargs=-1)
@click.option("--story", "stories", metavar="NAME", multiple=True, help="Only this story. Repeat it for several.")
@click.option("--author", metavar="HANDLE", help="Only this account's posts.")
@click.option("--since", metavar="TIME", help="From this time, such as 2026-06-14T21:30.")
@click.option("--until", metavar="TIME", help="Up to this time.")
@click.option("--timezone", metavar="ZONE", help="The zone in which to read and show times.  [default: UTC]")
@click.option(
    "--limit", type=click.IntRange(1), help=f"The most posts to print.  [default: {_SCREENFUL} in a terminal]"
)
@format_option
def command(
    archive: Path,
    text: tuple[str, ...],
    stories: tuple[str, ...],
    author: str | None,
    since: str | None,
    until: str | None,
    timezone: str | None,
    limit: int | None,
    format: str,
) -> None:
    """Search all of the saved posts. They must hold every word or "quoted phrase", whatever its case or accents.

    \b
    Example:
      fourw posts archive "red card" silva --since 2026-06-14T21:30
    """
    from fourw_kg.archive import Folder
    from fourw_kg.archive.search import search
    from fourw_kg.tables import in_zone
    from fourw_kg.times import parse_time

    first = parse_time(since, timezone) if since else None
    last = parse_time(until, timezone, end=True) if until else None
    # Among several arguments, one with a space was a quoted phrase until the shell took its quotation marks.
    words = " ".join(f'"{part}"' if len(text) > 1 and " " in part and '"' not in part else part for part in text)
    found = search(Folder(archive), words, stories=stories, author=author, since=first, until=last)
    if format == "table":  # The key holds the id, and either serves `fourw forget`.
        found = found.select("story", "time", "author", "key", "text")
        limit = limit or (_SCREENFUL if sys.stdout.isatty() else None)
    shown = found.head(min(limit or found.height, found.height))
    print_table(in_zone(shown, timezone), format)
    more = f" These are the first {shown.height:,}; raise --limit for more." if shown.height < found.height else ""
    note(f"Posts found: {found.height:,}.{more}")
