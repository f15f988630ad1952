"""Follow a story as it happens."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from threading import Event, Timer
from typing import Any, Unpack

from fourw.archive import Archive
from fourw.building import with_files
from fourw.choosing import choose
from fourw.journals import journal_of
from fourw.naming import default_name, replacement
from fourw.options import LONGEST_NAME, StoryOptions, check_name, recipe_of
from fourw.watching.board import Update
from fourw.watching.collecting import collect
from fourw.watching.saved import STOPPED, Saved
from fourw.watching.session import Session
from fourw.watching.webhook import Webhook
from fourw_kg.archive import Folder
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Story
from fourw_tracking.choices import SAMPLE
from fourw_tracking.inputs import Reading, read_posts
from fourw_tracking.live import connection
from fourw_tracking.live.collector import open_source
from fourw_tracking.live.journal import digest
from fourw_tracking.live.keywords import Keywords
from fourw_tracking.live.replay import played
from fourw_understanding.sources import warn_if_slow

REPLAY = "replay"


class Watched(Archive):
    """The archive that a watch wrote to, with its finished `story`, which is None if no post matched."""

    def __init__(self, path: StrPath, story: Story | None, is_saved: bool = True) -> None:
        super().__init__(path)
        self.story, self.is_saved = story, is_saved


def watch(
    source: str | Iterable[str],
    keywords: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    name: str | None = None,
    budget: int | None = None,
    widen: float | None = None,
    webhook: str | None = None,
    speed: float | None = None,
    minutes: float | None = None,
    stop: Event | None = None,
    on_update: Callable[[Update], None] = lambda update: None,
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    report: Report = silent,
    **options: Unpack[StoryOptions],
) -> Watched:
    """Follow keywords on live sources, or with the source "replay", play the files given in place of keywords.

    It runs for `minutes`, or until `stop` is set or Ctrl-C is pressed. `on_update` is told of each moment that is new,
    changed, settled or withdrawn. The other options are those of `fourw watch`.
    """
    written = [source] if isinstance(source, str) else list(source)
    words = [os.fspath(word) for word in ([keywords] if isinstance(keywords, str | os.PathLike) else keywords)]
    read_as: dict[str, Any] = {"columns": columns, "timezone": timezone, "date_order": date_order, "encoding": encoding}
    recipe = recipe_of(**options)
    check_name(name)
    _check(written, {"--budget": budget, "--widen": widen}, {"--speed": speed, "--minutes": minutes}, read_as)
    folder, stop, name = Folder(out), stop or Event(), name and name.strip()
    if webhook:
        connection.checked(webhook, "https", "http")
    if written == [REPLAY]:
        reading = read_posts(words, report=report, **read_as)
        posts = reading.on_disk()
        name = name or default_name(reading.inputs, reading.posts.lazy() if posts is None else posts, folder)
    else:
        reading, own = None, Keywords(words)
        name = name or " ".join(sorted(own.own, key=str.casefold))[:LONGEST_NAME].strip()
        tag = f"fourw-{digest(f'{folder.path.resolve()} {name}'):x}"
        clients = [open_source(each, budget, tag) for each in written]
    recipe = with_files(recipe, reading, options, folder)
    with ExitStack() as stack:
        journal = stack.enter_context(journal_of(folder, name, is_kept=not reading))
        hook = stack.enter_context(closing(Webhook(webhook, name, journal, report))) if webhook else None
        saved = Saved(folder, name, reading.inputs if reading else ())
        choices = choose(reading.sample(SAMPLE), recipe, report, reading.count) if reading else None
        session = Session(saved, recipe, journal, hook, on_update, report, choices)
        if minutes:
            timer = Timer(min(60 * minutes, 1e9), stop.set)
            timer.start()
            stack.callback(timer.cancel)
        warn_if_slow(recipe.wikipedia or "", report)
        report(f"Watching {name!r}. Press Ctrl-C to stop and build the story from all its posts.")
        if not reading:
            collect(session, clients, own, widen, stop)
            return Watched(out, session.story)
        if saved.is_trial:
            report(
                f"{name!r} is a finished story, so this replay is only shown. To save it, give another --name or --out."
            )
        replaced = replacement(folder, name)
        _replay(session, reading, speed or 1, stop)
        if saved.is_trial:
            report(f"The replay was not saved, and {name!r} is as it was built.")
        elif replaced and session.story:
            report(replaced)
    return Watched(out, session.story, not saved.is_trial)


def _check(
    sources: list[str], live: Mapping[str, float | None], other: Mapping[str, float | None], reading: Mapping[str, Any]
) -> None:
    for option, value in {**live, **other}.items():
        if value is not None and (math.isnan(value) or value <= 0):
            raise FourwError(f"{option} must be more than 0.")
    if not sources:
        raise FourwError("Name a source: bluesky, x, mastodon, feed=ADDRESS or replay.")
    if sources == [REPLAY] and (given := [option for option, value in live.items() if value]):
        raise FourwError(f"{given[0]} is for live sources. Leave it out of a replay.")
    if sources != [REPLAY] and (other["--speed"] or any(reading.values())):
        raise FourwError("--speed and the options for reading files are for a replay. Leave them out.")


def _replay(session: Session, reading: Reading, speed: float, stop: Event) -> None:
    count = 0
    with suppress(KeyboardInterrupt):
        for posts, clock in played(reading.chunks(), speed, stop):
            count += posts.height
            session.follow(posts, clock)
            if session.saving.is_due:
                session.save()
    if count < reading.count:
        session.notes = (f"{STOPPED} {count:,} of {reading.count:,} posts.",)
    session.saved.load()
    session.rebuild()
