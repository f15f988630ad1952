"""fourw serve"""

import os
from pathlib import Path
from typing import Any

import click

from fourw.cli import note


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), help="The port; 0 is any free one.  [default: 8000 if free]")
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, needs FOURW_TOKEN or --publish.")
@click.option("--publish", is_flag=True, help="Let anyone read the archive, without its held moments.")
@click.option("--allow-write", is_flag=True, help="Let the explorer build and correct. Only on loopback.")
@click.option(
    "--timeout", type=click.FloatRange(0.1, 86400), default=50, show_default=True, help="A query's limit in seconds."
)
@click.option("--open", "browser", is_flag=True, help="Open the explorer in a browser.")
def command(archive: Path, **options: Any) -> None:
    """Serve the explorer at /, SPARQL at /sparql and the JSON API's manual at /docs.

    When the environment variable FOURW_TOKEN is set, every request must carry it.

    \b
    Example:
      fourw serve archive --open
    """
    from fourw.serving import serve

    serve(archive, token=os.environ.get("FOURW_TOKEN"), report=note, **options)
