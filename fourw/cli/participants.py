"""`fourw participants`."""

from typing import TYPE_CHECKING

import click

from fourw.cli.filters import selecting
from fourw.cli.printing import format_option, print_table

if TYPE_CHECKING:
    from fourw.archive import Archive, Filters


@click.command()
@selecting
@format_option
def command(archive: "Archive", filters: "Filters", format: str) -> None:
    """List the people, organisations and places, ranked. CSV and JSON add their profiles and links.

    \b
    Example:
      fourw participants archive --format csv
    """
    ranked = archive.participants(**filters)
    brief = ["name", "rank", "kind", "posts", "moments", "as_agent", "aliases"]
    if ranked["name"].is_duplicated().any():
        brief.append("stories")  # Tells namesakes apart.
    print_table(ranked.select(brief) if format == "table" else ranked, format)
