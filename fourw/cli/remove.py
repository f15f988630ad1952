"""fourw remove"""

from pathlib import Path

import click

from fourw.cli import note


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.argument("stories", metavar="STORY...", nargs=-1, required=True)
def command(archive: Path, stories: tuple[str, ...]) -> None:
    """Delete stories from the archive, with their saved posts and corrections. It cannot be undone.

    \b
    Example:
      fourw remove archive cup-final
    """
    from fourw.archive import Archive

    Archive(archive).remove(*stories)
    note(f"Removed {', '.join(map(repr, stories))}.")
