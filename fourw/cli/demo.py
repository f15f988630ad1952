"""fourw demo"""

import tempfile
from pathlib import Path

import click

from fourw.cli import note


@click.command("demo")
@click.option("--out", metavar="ARCHIVE", help="Keep the demo in this archive.  [default: a temporary one]")
@click.option("--port", type=click.IntRange(0, 65535), help="0 is any free port.  [default: 8000, or a free one]")
@click.option("--no-serve", is_flag=True, help="Only build it. Use with --out.")
@click.option(
    "--posts", type=click.Path(path_type=Path), metavar="FILE", help="Only save its posts, as a new CSV file."
)
def command(out: str | None, port: int | None, no_serve: bool, posts: Path | None) -> None:
    """Build an invented match and open the explorer.

    \b
    Example:
      fourw demo
      fourw demo --out archive --no-serve
    """
    from fourw.demonstration import demo, write_posts
    from fourw.serving import serve

    if posts:
        write_posts(posts)
        return
    if no_serve and not out:
        raise click.UsageError("--no-serve needs --out, or the demo would be deleted as soon as it is built.")
    with tempfile.TemporaryDirectory(prefix="fourw-demo-") as scratch:
        story = demo(out or scratch, report=note).story
        click.echo(f"{story.name}: {story.post_count:,} posts, {len(story.moments)} moments")
        if not no_serve:
            serve(out or scratch, port=port, browser=True, report=note)
