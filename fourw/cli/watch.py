"""fourw watch"""

import shlex
import signal
from datetime import UTC, datetime
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from fourw.cli import note
from fourw.cli.reading_options import reading_options
from fourw.cli.story_options import story_options
from fourw_kg.text import printable
from fourw_kg.wording import counted
from fourw_ontology.moment import KEY_IMPORTANCE

if TYPE_CHECKING:
    from fourw.watching.board import Update

_COLOURS = {"provisional": "yellow", "disputed": "yellow", "held": "red", "retracted": "red", "withdrawn": "red"}


@click.command("watch")
@click.argument("source")
@click.argument("keywords", nargs=-1, required=True, metavar="KEYWORD...")
@click.option("--also", multiple=True, metavar="SOURCE", help="Another source for the same story. May be repeated.")
@click.option("--budget", type=int, metavar="POSTS", help="The most posts that this story may read from X.")
@click.option("--widen", type=float, metavar="MINUTES", help="After this long, also follow the people named so far.")
@click.option("--webhook", metavar="URL", help="Is sent key moments and their withdrawals.")
@click.option("--speed", type=float, metavar="TIMES", help="Of a replay; inf is as fast as it can go.  [default: 1]")
@click.option("--minutes", type=float, metavar="MINUTES", help="Stop after this long.  [default: at Ctrl-C]")
@story_options
@reading_options
def command(source: str, keywords: tuple[str, ...], out: str, also: tuple[str, ...], **options: Any) -> None:
    """Follow keywords on a live source, and show moments as they happen.

    SOURCE is bluesky, x, mastodon or feed=ADDRESS; the others may take an =ADDRESS too. X needs a key in
    X_BEARER_TOKEN, and Mastodon may have one in MASTODON_TOKEN. With replay, give files in place of keywords.
    A live story is named after its keywords, and watching it again goes on from where it stopped.

    \b
    Example:
      fourw watch bluesky election "exit poll" --out archive
      fourw watch replay posts.csv --speed 60 --out archive
    """
    from fourw.watching import watch

    stop = Event()

    def stopping(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one ends it at once, which loses no post.
        stop.set()

    usual = {number: signal.signal(number, stopping) for number in (signal.SIGINT, signal.SIGTERM)}
    given = {key: value for key, value in options.items() if value is not None}
    try:
        watched = watch([source, *also], keywords, out, stop=stop, on_update=_show, report=note, **given)
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    if not watched.is_saved:
        return None
    if not (story := watched.story):
        return note("No post matched, so there is no story.")
    click.echo(f"{story.name}: {counted(story.post_count, 'post')}, {counted(len(story.moments), 'moment')}")
    return note(f"Next: fourw timeline {shlex.quote(out)}, or fourw serve {shlex.quote(out)}")


def _show(update: "Update") -> None:
    item = update.item
    is_key, status = item.importance >= KEY_IMPORTANCE, "withdrawn" if update.kind == "withdrawn" else item.status
    after = {"new": f" ({counted(item.post_count, 'post')})", "changed": " (changed)", "settled": " (settled)"}
    click.echo(
        f"{datetime.fromtimestamp(item.begin, UTC):%H:%M:%S} UTC {'*' if is_key else ' '} "
        f"{click.style(f'[{status}]', fg=_COLOURS.get(status))} "
        f"{click.style(printable(item.headline), bold=is_key)}{after.get(update.kind, '')}"
    )
