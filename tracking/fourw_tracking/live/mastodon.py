"""Mastodon, where a keyword is its hashtag. Timelines are polled; with a key, the stream adds speed and deletions."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import quote

import requests

from fourw_tracking.inputs.formats import mastodon
from fourw_tracking.inputs.rows import Message
from fourw_tracking.live import connection
from fourw_tracking.live.connection import Dropped, Refused
from fourw_tracking.live.inbox import Inbox
from fourw_tracking.live.keywords import hashtag
from fourw_tracking.live.source import Source

ADDRESS = "https://mastodon.social"
VARIABLE = "MASTODON_TOKEN"
POLL = 5.0  # Seconds between rounds, for a few tags.
_PAGES_A_ROUND = 4  # More slow the rounds, to stay under 300 requests in 5 minutes.
_PAGE = 40
_OLD = 24 * 3600  # A new post that is dated this many seconds before the watch began is no news.


class Mastodon(Source):
    def __init__(self, address: str | None) -> None:
        address = address or ADDRESS
        self.address = connection.checked(address if "://" in address else f"https://{address}", "https", "http")
        self.name = f"Mastodon ({connection.host(self.address)})"
        key = connection.key_for(self.address, VARIABLE)
        self.authorisation = {"Authorization": f"Bearer {key}"} if key else {}
        self.session = requests.Session()
        self.session.headers.update({"User-Agent": connection.AGENT, **self.authorisation})
        self.instance: Message | None = None  # What the server says of itself.
        self.can_stream = bool(key)
        self.versions: dict[str, str] = {}  # When each post that has been read was last edited, if ever.

    def listen(self, inbox: Inbox) -> bool:
        inbox.state.setdefault("began", time.time())
        inbox.state.setdefault("after", {})
        if self.instance is None:
            self._introduce(inbox)
        if self.can_stream:
            try:
                self._stream(inbox)
            except Refused:  # Such as an app's key. One that is simply wrong will fail at the timeline too.
                self.can_stream = False
                inbox.report(f"{self.name} would not stream with this key, so it is polled, with no deletions.")
        while not inbox.stop.is_set():
            for _ in self._reread(inbox):
                self._poll(tags := _tags(inbox), inbox)
                if inbox.stop.wait(POLL * max(1, (len(tags) + 1) / _PAGES_A_ROUND)):
                    break
        return True

    def close(self) -> None:
        self.session.close()

    def _introduce(self, inbox: Inbox) -> None:
        """A server that has turned its hashtag feeds off answers with empty pages, and says so only here."""
        with suppress(Refused, AttributeError, KeyError, TypeError):  # Older servers, and other makes, say less.
            self.instance = self._get("/api/v2/instance")["configuration"]
            feeds = self.instance["timelines_access"]["hashtag_feeds"]
            if hidden := " and ".join(kind for kind in ("local", "remote") if feeds[kind] == "disabled"):
                inbox.note(f"Posts from {self.name} may be missing: it hides {hidden} posts from its hashtag feeds.")

    def _poll(self, tags: list[str], inbox: Inbox) -> None:
        after = inbox.state["after"]
        for tag in tags:
            while not inbox.stop.is_set():
                page = self._page(tag, inbox, min_id=(start := after.get(tag)))
                with inbox.reading():
                    after[tag] = max([start or "0", *page], key=_order)
                if len(page) < _PAGE or after[tag] == start:
                    break

    def _reread(self, inbox: Inbox) -> Iterator[None]:
        """Go back to the start, a page a step. Edits, and late posts from other servers, lie in old pages."""
        for tag in _tags(inbox):
            before, began = None, inbox.state["began"]
            while True:
                yield
                page = self._page(tag, inbox, max_id=before)
                if len(page) < _PAGE or (oldest := min(page, key=_order)) == before or page[oldest] < began:
                    break
                before = oldest

    def _page(self, tag: str, inbox: Inbox, **bound: str | None) -> dict[str, float]:
        """Take a page of a tag's timeline, and return its posts' times by id."""
        page = self._get(f"/api/v1/timelines/tag/{quote(tag)}", limit=_PAGE, **bound)
        if not isinstance(page, list):
            raise Dropped("its reply was not a timeline")
        inbox.alive()
        times = {}
        for status in reversed(page):
            with inbox.reading():
                times[str(status["id"])] = _posted(status)
                self._take(status, inbox, is_new=bool(bound.get("min_id")))
        return times

    def _stream(self, inbox: Inbox) -> None:
        address = re.sub("^http", "ws", self.address)
        with suppress(AttributeError, KeyError, TypeError):
            address = (self.instance or {})["urls"]["streaming"].rstrip("/")
        connection.key_for(connection.checked(address, "wss", "ws"), VARIABLE)
        address = f"{address.rstrip('/')}/api/v1/streaming"
        with connection.websocket(address, self.name, VARIABLE, additional_headers=self.authorisation) as socket:
            tags: list[str] = []
            keywords, pages, due = None, self._reread(inbox), 0.0
            while not inbox.stop.is_set():
                if keywords is not inbox.keywords:
                    keywords, new = inbox.keywords, [tag for tag in _tags(inbox) if tag not in tags]
                    for tag in new:
                        socket.send(json.dumps({"type": "subscribe", "stream": "hashtag", "tag": tag}))
                    self._poll(new, inbox)  # After subscribing, so that nothing falls between the two.
                    tags += new
                if time.monotonic() >= due:  # Once through, for what changed while the stream was down.
                    next(pages, None)
                    due = time.monotonic() + POLL
                try:
                    message = socket.recv(connection.PATIENCE)
                except TimeoutError:
                    pass  # A quiet tag. Pings find out whether the server is still there.
                else:
                    with inbox.reading():
                        self._read(json.loads(message), inbox)

    def _read(self, message: Message, inbox: Inbox) -> None:
        if "error" in message:
            connection.check(int(message.get("status", 500)), {}, self.name, VARIABLE)
        elif message["event"] == "delete":
            inbox.delete(f"{self.name}:{message['payload']}")
        elif message["event"] == "status.update":
            self._take(json.loads(message["payload"]), inbox, is_new=False)
        elif message["event"] == "update":
            status, after, tag = json.loads(message["payload"]), inbox.state["after"], message["stream"][1].lower()
            self._take(status, inbox, is_new=True)
            after[tag] = max(after[tag], str(status["id"]), key=_order)

    def _take(self, status: Message, inbox: Inbox, is_new: bool) -> None:
        id, version = str(status["id"]), status.get("edited_at") or ""
        if id in self.versions and version <= self.versions[id]:
            return
        self.versions[id] = version
        for row in mastodon.rows(status):
            if _posted(status) >= inbox.state["began"] - _OLD * is_new:
                inbox.post(row, alias=f"{self.name}:{id}")
            if version:
                inbox.edit(row)

    def _get(self, path: str, **params: Any) -> Any:
        reply = self.session.get(self.address.rstrip("/") + path, params=params, timeout=connection.SILENCE)
        # A server that keeps its timelines for members says 422.
        connection.check(401 if reply.status_code == 422 else reply.status_code, reply.headers, self.name, VARIABLE)
        return reply.json()


def _posted(status: Message) -> float:
    return datetime.fromisoformat(status["created_at"]).timestamp()


def _tags(inbox: Inbox) -> list[str]:
    return list(dict.fromkeys(map(hashtag, inbox.keywords.all)))


def _order(id: str) -> tuple[int, str]:
    """Ids are strings, which sort by their length first."""
    return len(id), id
