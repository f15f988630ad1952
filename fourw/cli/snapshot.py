"""`fourw snapshot`."""

from pathlib import Path

import click

from fourw.cli import note


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), required=True, help="The file to write: .jsonl or .jsonl.gz.")
@click.option("--story", help="Which story, if the archive has several.")
def command(archive: Path, out: Path, story: str | None) -> None:
    """Save the Wikipedia articles that a story used, so that it can be built again exactly, offline.

    \b
    Example:
      fourw snapshot archive --out used.jsonl.gz
      fourw build posts.csv --out archive --wikipedia used.jsonl.gz
    """
    from fourw.knowledge import snapshot

    note(f"Saved {snapshot(archive, out, story=story)} articles in {out}.")
