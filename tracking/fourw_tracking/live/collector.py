"""Keep each source connected and its posts saved, in threads that never wait for the analysis."""

import time
from collections.abc import Callable, Iterable
from threading import Event, Thread

from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report
from fourw_tracking.live import connection
from fourw_tracking.live.bluesky import Bluesky
from fourw_tracking.live.feed import Feed
from fourw_tracking.live.inbox import Inbox
from fourw_tracking.live.journal import Journal, digest
from fourw_tracking.live.keywords import Keywords
from fourw_tracking.live.mastodon import Mastodon
from fourw_tracking.live.source import Source

FIRST_WAIT, CROWDED_WAIT, LONGEST_WAIT = 1.0, 60.0, 120.0
SAVE_EVERY = 0.25


def open_source(written: str, budget: int | None, tag: str) -> Source:
    """The client for NAME or NAME=ADDRESS."""
    name, _, address = written.strip().partition("=")
    match name.lower():
        case "bluesky":
            return Bluesky(address)
        case "mastodon":
            return Mastodon(address)
        case "feed":
            return Feed(address)
        case "x":
            from fourw_tracking.live.x import X

            return X(address, budget, tag)
    shown = name.partition("/")[0][:40]
    raise FourwError(f"There is no live source {shown!r}. Use bluesky, x, mastodon or feed=ADDRESS, or replay alone.")


class Collector:
    """Runs the sources while it is entered."""

    def __init__(self, sources: Iterable[Source], keywords: Keywords, journal: Journal, report: Report) -> None:
        self.journal, self.report = journal, report
        self.failure: Exception | None = None  # What ends the whole watch, such as a wrong key.
        self._stop = Event()
        keyed = {f"source {digest(source.address)}": source for source in sources}
        self._inboxes = {s: Inbox(s.name, key, journal, keywords, self._stop, report) for key, s in keyed.items()}
        self._threads = [self._thread(self._keep_connected, *pair) for pair in self._inboxes.items()]
        self._saver = self._thread(self._keep_saving)
        # A story keeps the gaps of a source that it no longer uses.
        self._keys = list(dict.fromkeys([*journal.state("sources", ()), *keyed]))
        journal.save({"sources": self._keys})

    def __enter__(self) -> "Collector":
        for thread in (*self._threads, self._saver):
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._saver.join()
        for thread, (source, inbox) in zip(self._threads, self._inboxes.items(), strict=True):
            thread.join(1.5)  # One that is still waiting on a silent server has nothing to add.
            source.close()
            inbox.save()
            if inbox.junk:
                self.report(f"Passed over {inbox.junk:,} unreadable messages from {source.name}.")

    @property
    def is_running(self) -> bool:
        return not self.failure and any(thread.is_alive() for thread in self._threads)

    def follow(self, keywords: Keywords) -> None:
        for inbox in self._inboxes.values():
            inbox.keywords = keywords

    def gaps(self) -> list[str]:
        """A note for each span in which posts may be missing."""
        states = [self.journal.state(key, {}) for key in self._keys]
        unfilled = any(state.get("holes") for state in states)
        gaps = [line for state in states for line in (*state.get("gaps", ()), state.get("lost")) if line]
        return gaps + unfilled * [
            "Posts that were missed while X was disconnected have not been fetched yet. Watching again fetches them."
        ]

    def _thread(self, work: Callable[..., None], *args: object) -> Thread:
        def run() -> None:
            try:
                work(*args)
            except Exception as error:
                if not self._stop.is_set():
                    self.failure = error

        return Thread(target=run, daemon=True)

    def _keep_saving(self) -> None:
        while not self._stop.wait(SAVE_EVERY):
            for inbox in self._inboxes.values():
                inbox.save()

    def _keep_connected(self, source: Source, inbox: Inbox) -> None:
        wait = FIRST_WAIT
        while not self._stop.is_set():
            began, heard = time.monotonic(), inbox.heard
            try:
                with connection.network():
                    if not source.listen(inbox):
                        return
            except connection.Dropped as dropped:
                if inbox.heard > heard + 1 or time.monotonic() - began > LONGEST_WAIT:
                    wait = FIRST_WAIT
                wait = max(wait, CROWDED_WAIT) if isinstance(dropped, connection.Crowded) else wait
                pause, wait = max(wait, dropped.wait), min(2 * wait, LONGEST_WAIT)
                if not self._stop.is_set():
                    inbox.lost(str(dropped))
                    self.report(f"Lost {source.name}: {dropped}. Trying again in {pause:.0f} s.")
                self._stop.wait(pause)
