"""Announce important moments, and what becomes of them, to an address of the user's."""

import html
from collections import deque
from collections.abc import Mapping
from dataclasses import asdict
from threading import Event, Lock, Thread
from typing import Any

import requests

from fourw.watching.board import Item, Update, as_saved, differences, items_from
from fourw_kg.text import printable
from fourw_kg.wording import counted
from fourw_ontology.moment import KEY_IMPORTANCE
from fourw_ontology.progress import Report
from fourw_tracking.live import collector, connection
from fourw_tracking.live.connection import Dropped, Refused
from fourw_tracking.live.follower import at
from fourw_tracking.live.journal import Journal

LAST_CHANCE = 5.0  # Seconds given to the messages that are still waiting when the watch stops.
_NEVER_SENT = ("held", "retracted")


class Webhook:
    """Sends in order, from a thread of its own. What is unsent waits in the journal, even through a kill."""

    def __init__(self, address: str, story: str, journal: Journal, report: Report) -> None:
        self.address, self.story, self.journal, self.report = address, story, journal, report
        self.told = items_from(journal.state("told", []))
        self.outbox: deque[dict[str, Any]] = deque(journal.state("outbox", []))
        self._lock, self._closing, self._closed = Lock(), Event(), Event()
        self._thread = Thread(target=self._deliver, daemon=True)
        self._thread.start()

    def tell(self, items: Mapping[str, Item], time: float) -> None:
        """A moment that was announced and is then held is withdrawn, in the words that were already sent."""
        public = {
            id: item
            for id, item in items.items()
            if item.status not in _NEVER_SENT and (item.importance >= KEY_IMPORTANCE or id in self.told)
        }
        if updates := list(differences(self.told, public, time)):
            with self._lock:
                self.told = public
                self.outbox += (self._message(update) for update in updates)
                self.journal.save({"told": as_saved(public), "outbox": list(self.outbox)})

    def close(self) -> None:
        self._closing.set()
        self._thread.join(LAST_CHANCE)
        with self._lock:
            self._closed.set()
        if self.outbox:
            self.report(f"The webhook has not taken {counted(len(self.outbox), 'message')}.")

    def _message(self, update: Update) -> dict[str, Any]:
        item, begin = update.item, at(update.item.begin)
        opening = {"withdrawn": "WITHDRAWN", "changed": f"Update, {item.status}"}.get(update.kind, item.status.title())
        line = f"{opening}: {item.headline}. First reported {begin:%H:%M:%S} UTC in {self.story}."
        # Chat services read <...> and @name as calls to people.
        text = html.escape(printable(line), quote=False).replace("@", "@\u200b")
        moment = asdict(item) | {"begin": begin.isoformat()}
        return {"text": text, "event": update.kind, "story": self.story, "moment": moment}

    def _deliver(self) -> None:
        wait = collector.FIRST_WAIT
        while not self._closed.is_set() and (self.outbox or not self._closing.is_set()):
            if not self.outbox:
                self._closing.wait(0.1)
                continue
            try:
                self._post(self.outbox[0])
            except Dropped as dropped:
                pause, wait = max(wait, dropped.wait), min(2 * wait, collector.LONGEST_WAIT)
                self.report(f"The webhook failed: {dropped}. Trying again in {pause:.0f} s.")
                self._closed.wait(pause)
                continue
            except Refused as refusal:
                self.report(f"The webhook refused a message (HTTP {refusal.status}). Check its address.")
            wait = collector.FIRST_WAIT
            with self._lock:
                if not self._closed.is_set():
                    self.outbox.popleft()
                    self.journal.save({"outbox": list(self.outbox)})

    def _post(self, message: dict[str, Any]) -> None:
        options: dict[str, Any] = {"timeout": connection.SILENCE, "allow_redirects": False, "stream": True}
        with (
            connection.network(),
            requests.post(self.address, json=message, headers={"User-Agent": connection.AGENT}, **options) as reply,
        ):
            connection.check(reply.status_code, reply.headers, "The webhook")
