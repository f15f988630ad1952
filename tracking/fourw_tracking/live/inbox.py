"""What a source is given: the keywords, its own saved state, and somewhere to put what it hears."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event, RLock
from typing import Any

from fourw_ontology.progress import Report
from fourw_tracking.inputs import Row
from fourw_tracking.live.journal import Arrival, Journal
from fourw_tracking.live.keywords import Keywords

MOST_GAPS = 20


class Inbox:
    """One source's way into the journal. Its state is saved with its posts, so what a kill loses is fetched again."""

    def __init__(self, name: str, key: str, journal: Journal, keywords: Keywords, stop: Event, report: Report) -> None:
        self.name, self.key, self.keywords, self.stop, self.report = name, key, keywords, stop, report
        self.state: dict[str, Any] = journal.state(key, {})
        self.heard = self.junk = 0  # Messages that could and could not be read.
        self._journal = journal
        self._arrivals: list[Arrival] = []
        self._deletions: list[str] = []
        self._edits: list[Row] = []
        self._saved = ""
        self._lock = RLock()  # A save falls between messages.

    def post(self, row: Row, alias: str | None = None) -> None:
        """Take a post that matches."""
        if isinstance(row.text, str):
            self._arrivals.append(Arrival(row, self.keywords.is_extra(row.text), alias))

    def edit(self, row: Row) -> None:
        """Take a post's new words, which are dropped unless the post itself was taken."""
        if isinstance(row.text, str) and row.text.strip():
            self._edits.append(row)
        else:
            self.delete(f"{row.platform}:{row.id}")

    def delete(self, name: str) -> None:
        """Take the key or alias of what was deleted."""
        self._deletions.append(name)

    def gap(self, since: float, until: float, why: str) -> None:
        """Record that posts between these times may be missing."""
        start, end = _clock(since), _clock(until)
        line = f"Posts from {self.name} may be missing from {start} to {end} UTC: {why}."
        gaps = self.state.setdefault("gaps", [])
        if len(gaps) < MOST_GAPS:
            gaps.append(line)
        else:
            gaps[MOST_GAPS:] = [f"Posts from {self.name} have further gaps, the last ending at {end} UTC."]
        self.report(line)

    def note(self, line: str) -> None:
        """Record a reason, with no times, why posts may be missing."""
        if line not in (gaps := self.state.setdefault("gaps", [])):
            gaps.insert(0, line)
        self.report(line)

    def lost(self, why: str) -> None:
        """Record a gap with no end, which lasts until the source is next heard from."""
        self.state.setdefault("lost", f"Posts from {self.name} may be missing after {_clock(time.time())} UTC: {why}.")

    def alive(self) -> None:
        self.heard += 1
        self.state.pop("lost", None)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Read one message. If it is not what the protocol says, pass over it."""
        try:
            with self._lock:
                yield
            self.alive()
        except (AttributeError, KeyError, TypeError, IndexError, ValueError, RecursionError):
            self.junk += 1

    def save(self) -> None:
        with self._lock:
            if (state := repr(self.state)) != self._saved or self._arrivals or self._deletions or self._edits:
                self._journal.save({self.key: self.state}, self._arrivals, self._deletions, self._edits)
                self._arrivals, self._deletions, self._edits, self._saved = [], [], [], state


def _clock(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"
