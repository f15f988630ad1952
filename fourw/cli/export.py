"""`fourw export`."""

from typing import TYPE_CHECKING

import click

from fourw.cli import note
from fourw.cli.filters import selecting
from fourw_kg.exports.formats import FORMATS, POSTS, TABLES, Posts
from fourw_kg.text import printable

if TYPE_CHECKING:
    from fourw.archive import Archive, Filters

_LISTING = "\n".join(f"  {name:<15} {f.extension or '':<9} {f.description}" for name, f in FORMATS.items())


@click.command(epilog=f"\b\nFormats:\n{_LISTING}")
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, allow_dash=True), help="The file to write, or - for a pipe."
)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="FORMAT",
    help="One of those below. Otherwise the file's extension says which.",
)
@click.option(
    "--posts",
    type=click.Choice(POSTS),
    help="Which posts to include: none, those that summaries quote (the default, except for html), or all evidence.",
)
@click.option("--table", type=click.Choice(list(TABLES)), help="Which table csv and parquet write.  [default: moments]")
@selecting
def command(
    archive: "Archive", filters: "Filters", out: str, format: str | None, posts: Posts | None, table: str | None
) -> None:
    """Write the archive, or a part of it, for another tool. Held moments are left out.

    \b
    Example:
      fourw export archive --story final --format html --out final.html
      fourw export archive --status confirmed --posts none --out confirmed.xlsx
    """
    written = archive.export(out, format, posts=posts, table=table, **filters)
    for line in (str(written), *written.notes):
        note(printable(line))
