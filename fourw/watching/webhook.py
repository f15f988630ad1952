"""Announce important moments, and what becomes of them, to an address of the user's."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import Event, Lock, Thread
from typing import Any

import requests

from fourw.watching.board import Item, Letter, as_sent, differences, items_from, letters_as_saved, letters_from
from fourw.watching.chats import message_for
from fourw.watching.erasing import Eraser, erased_letters
from fourw_kg.text import printable
from fourw_kg.wording import counted
from fourw_ontology.moment import KEY_IMPORTANCE
from fourw_ontology.progress import Report
from fourw_tracking.live import collector, connection
from fourw_tracking.live.connection import Dropped, Refused
from fourw_tracking.live.follower import at
from fourw_tracking.live.journal import Journal

LAST_CHANCE = 5.0  # Seconds given to the messages that are still waiting when the watch stops.
UNSENT = "A report that was held or retracted"
_NEVER_SENT = ("held", "retracted")


class Webhook:
    """Sends in order, from a thread of its own. What is unsent waits in the journal, even through a kill."""

    def __init__(self, address: str, story: str, journal: Journal, report: Report) -> None:
        self.address, self.story, self.journal, self.report = address, story, journal, report
        self.told = items_from(journal.state("told", []))
        self.outbox: deque[Letter] = deque(letters_from(journal.state("outbox", [])))
        self._may_send: Callable[[], bool] = lambda: False
        self._lock, self._closing, self._closed = Lock(), Event(), Event()
        self._thread = Thread(target=self._deliver, daemon=True)
        self._thread.start()

    def send_while(self, condition: Callable[[], bool]) -> None:
        """Nothing is sent before this is called, nor while the condition is false."""
        self._may_send = condition

    @property
    def items(self) -> list[Item]:
        with self._lock:
            return [*self.told.values(), *(item for _, item in self.outbox)]

    def erase(self, erased: Eraser) -> None:
        with self._lock:
            self.told, letters = erased_letters(self.told, self.outbox, erased)
            self.outbox = deque(letters)
            self._save()

    def tell(self, items: Mapping[str, Item], time: float) -> None:
        """A moment that was announced and is then held is withdrawn, in words only if they were already sent."""
        public = {
            id: item
            for id, item in items.items()
            if item.status not in _NEVER_SENT and (item.importance >= KEY_IMPORTANCE or id in self.told)
        }
        if updates := list(differences(self.told, public, time)):
            with self._lock:
                self.told = public
                self.outbox += ((update.kind, update.item) for update in updates)
                barred = {id for id, item in items.items() if item.status in _NEVER_SENT}
                unsent = barred & {item.id for kind, item in self.outbox if kind != "withdrawn"}
                self.outbox = deque(
                    (
                        kind,
                        replace(item, headline=UNSENT, action=None, agent=None, links=[])
                        if item.id in unsent
                        else item,
                    )
                    for kind, item in self.outbox
                    if item.id not in unsent or kind == "withdrawn"
                )
                self._save()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(LAST_CHANCE)
        with self._lock:
            self._closed.set()
        if self.outbox:
            self.report(f"The webhook has not taken {counted(len(self.outbox), 'message')}.")

    def _save(self) -> None:
        self.journal.save(letters_as_saved(self.told, self.outbox))

    def _message(self, kind: str, item: Item) -> dict[str, Any]:
        opening = {"withdrawn": "WITHDRAWN", "changed": f"Update, {item.status}"}.get(kind, item.status.title())
        line = f"{opening}: {item.headline}. First reported {at(item.begin):%H:%M:%S} UTC in {self.story}."
        moment = {name: value for name, value in as_sent(item).items() if name != "posts"}
        return message_for(self.address, printable(line), {"event": kind, "story": self.story, "moment": moment})

    def _deliver(self) -> None:
        wait = collector.FIRST_WAIT
        while not self._closed.is_set() and (self.outbox or not self._closing.is_set()):
            if not (letter := self._next()):
                (self._closed if self.outbox else self._closing).wait(0.1)
                continue
            try:
                self._post(self._message(*letter))
            except Dropped as dropped:
                pause, wait = max(wait, dropped.wait), min(2 * wait, collector.LONGEST_WAIT)
                self.report(f"The webhook failed: {dropped}. Trying again in {pause:.0f} s.")
                self._closed.wait(pause)
                continue
            except Refused as refusal:
                self.report(f"The webhook refused a message (HTTP {refusal.status}). Check its address.")
            wait = collector.FIRST_WAIT
            with self._lock:
                # It may have been erased while it was on its way.
                if not self._closed.is_set() and self.outbox and self.outbox[0] == letter:
                    self.outbox.popleft()
                    self._save()

    def _next(self) -> Letter | None:
        with self._lock:
            return self.outbox[0] if self.outbox and self._may_send() else None

    def _post(self, message: dict[str, Any]) -> None:
        options: dict[str, Any] = {"timeout": connection.SILENCE, "allow_redirects": False, "stream": True}
        with (
            connection.network(),
            requests.post(self.address, json=message, headers={"User-Agent": connection.AGENT}, **options) as reply,
        ):
            connection.check(reply.status_code, reply.headers, "The webhook")
