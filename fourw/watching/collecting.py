"""A live watch: move posts from the journal to the story, and widen the keywords when it is time."""

import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event

from fourw.pipeline import analyse
from fourw.watching.session import Session
from fourw_kg.text import printable
from fourw_tracking.live.collector import Collector
from fourw_tracking.live.follower import at
from fourw_tracking.live.journal import BATCH, Changes
from fourw_tracking.live.keywords import Keywords
from fourw_tracking.live.source import Source
from fourw_understanding.depict.keywords import keywords as keywords_for

PAUSE = 0.5
DELAY = 3.0  # Seconds that are left for posts to arrive out of order.
MOST_PEOPLE = 30  # Of those named in the first minutes, whose names become keywords.


def collect(session: Session, sources: Sequence[Source], own: Keywords, widen: float | None, stop: Event) -> None:
    """Run until told to stop, or until a source fails for good. Either way, the story is then built afresh."""
    journal, saved = session.journal, session.saved
    keywords = Keywords(own.own, journal.state("extra", ()))
    began = journal.state("began", time.time())
    collected = f"Collected from {', '.join(source.name for source in sources)} by: {', '.join(own.own)}."
    journal.save({"began": began, "notes": journal.state("notes", [])})
    through = _recover(session)
    if saved.count:
        session.report(f"Going on from the {saved.count:,} posts of {saved.name!r}.")
    newest, heard = saved.span[1].timestamp() if saved.span else 0, time.monotonic()
    is_backlog = False
    with suppress(KeyboardInterrupt), Collector(sources, keywords, journal, session.report) as collector:
        while collector.is_running and not stop.wait(0 if is_backlog else PAUSE):
            changes = journal.changes()  # Before the posts, so that every post that it names has been taken.
            posts, last = journal.waiting(through)
            through, is_backlog = last, last - through >= BATCH
            if posts is not None and posts.height and (latest := posts["time"].sort()[-1].timestamp()) > newest:
                newest, heard = min(latest, time.time()), time.monotonic()
            if posts is not None and collected not in (notes := journal.state("notes")):
                journal.save({"notes": [*notes, collected]})
            # The posts set the clock, so that old ones can be caught up with. In a silence it runs on.
            session.follow(posts, min(time.time(), newest + time.monotonic() - heard) - DELAY)
            session.notes = (*journal.state("notes"), *collector.gaps())
            if (any(changes) or session.is_stale) and session.restarting.is_due and not is_backlog:
                session.refresh(changes)
                _done(session, through, changes)
            elif session.saving.is_due:
                session.save()
                _done(session, through, Changes())
            if widen and saved.count and time.time() >= began + 60 * widen and journal.state("extra") is None:
                collector.follow(_widened(session, own))
    session.notes = (*journal.state("notes"), *collector.gaps())
    if collector.failure and saved.count:
        session.report(f"Stopping: {collector.failure}")  # Now, since building the story may take a while.
    _finish(session)
    if collector.failure:
        raise collector.failure


def _recover(session: Session) -> int:
    """Take all that waits in the journal, and return the number of the last."""
    batches = list(session.journal.all_waiting())
    session.saved.unsaved = [posts for posts, _ in batches]
    session.saved.load()
    return batches[-1][1] if batches else 0


def _done(session: Session, through: int, changes: Changes) -> None:
    session.journal.done(through, changes)
    if session.journal.state("is saved") != (is_saved := bool(session.saved.count)):
        session.journal.save({"is saved": is_saved})


def _finish(session: Session) -> None:
    through, changes = _recover(session), session.journal.changes()
    session.saved.revise(changes, session.report)
    session.rebuild()
    _done(session, through, changes)


def _widened(session: Session, own: Keywords) -> Keywords:
    """Add the people of the story so far (Mamo, 2019, section 4.1). Places and sides would bring in other stories."""
    saved, journal = session.saved, session.journal
    story = analyse(saved.posts().sort("time", "key").collect(), saved.name, session.recipe.as_dict())
    people = [one for one in story.participants if one.kind == "person"]
    chosen = [one for place, one in enumerate(people) if place < MOST_PEOPLE or one.expected]
    keywords = Keywords(own.own, keywords_for(chosen))
    line = f"From {at(time.time()):%Y-%m-%d %H:%M:%S} UTC, also collected by: {', '.join(keywords.extra)}."
    journal.save({"extra": keywords.extra, "notes": [*journal.state("notes"), *([line] if keywords.extra else [])]})
    session.report(printable(line) if keywords.extra else "The first minutes named nobody, so the keywords stay.")
    return keywords
