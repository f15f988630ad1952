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
    if format == "table":
        namesakes = ["stories"] if ranked["name"].is_duplicated().any() else []
        ranked = ranked.select("name", "rank", "kind", "posts", "moments", "as_agent", *namesakes, "aliases")
    print_table(ranked, format)
