"""fourw add"""

from typing import Any

import click

from fourw.cli import note
from fourw.cli.cluster_option import cluster_option
from fourw.cli.reading_options import reading_options
from fourw_kg.text import printable


@click.command("add")
@click.argument("archive", type=click.Path())
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--story", metavar="NAME", help="The story that gets them, if the archive has several.")
@reading_options
@cluster_option
def command(archive: str, files: tuple[str, ...], **options: Any) -> None:
    """Give a story more posts, and list the moments that are new or changed.

    It is built again from its saved posts and these, with its options and corrections. No earlier file is needed.

    \b
    Example:
      fourw add archive second-half.csv
    """
    from fourw.adding import add

    added = add(archive, files, report=note, **options)
    for line in added.story.notes:
        note(line)
    for line in added.lines():
        click.echo(printable(line))
