"""fourw stories"""

from pathlib import Path

import click

from fourw.cli.printing import format_option, print_rows


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@format_option
def command(archive: Path, format: str) -> None:
    """List the archive's stories, earliest first.

    \b
    Example:
      fourw stories archive
    """
    from fourw_kg.archive import Folder

    rows = [
        (
            s.name,
            s.domain,
            s.begin,
            s.end,
            s.post_count,
            len(s.moments),
            len(s.participants),
            [i.name for i in s.run.inputs],
            s.title or s.name,
        )
        for s in Folder(archive).stories()
    ]
    print_rows(("story", "domain", "begin", "end", "posts", "moments", "participants", "inputs", "title"), rows, format)
