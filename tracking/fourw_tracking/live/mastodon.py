"""Mastodon, where a keyword is its hashtag. Timelines are polled; with a key, the stream adds speed and deletions."""

import json
import re
import time
from datetime import datetime
from typing import Any
from urllib.parse import quote

import requests

from fourw_tracking.inputs.formats import mastodon
from fourw_tracking.inputs.rows import Message
from fourw_tracking.live import connection
from fourw_tracking.live.connection import Dropped
from fourw_tracking.live.inbox import Inbox
from fourw_tracking.live.keywords import hashtag
from fourw_tracking.live.source import Source

ADDRESS = "https://mastodon.social"
VARIABLE = "MASTODON_TOKEN"
POLL = 5.0  # Seconds between rounds, for a few tags.
_TAGS_A_ROUND = 4  # More tags slow the rounds, to stay under 300 requests in 5 minutes.
_PAGE = 40


class Mastodon(Source):
    def __init__(self, address: str | None) -> None:
        address = address or ADDRESS
        self.address = connection.checked(address if "://" in address else f"https://{address}", "https", "http")
        self.name = f"Mastodon ({connection.host(self.address)})"
        key = connection.key_for(self.address, VARIABLE)
        self.authorisation = {"Authorization": f"Bearer {key}"} if key else {}
        self.session = requests.Session()
        self.session.headers.update({"User-Agent": connection.AGENT, **self.authorisation})

    def listen(self, inbox: Inbox) -> bool:
        inbox.state.setdefault("began", time.time())
        inbox.state.setdefault("after", {})
        if self.authorisation:
            self._stream(inbox)
        while not inbox.stop.is_set():
            tags = _tags(inbox)
            self._poll(tags, inbox)
            inbox.stop.wait(POLL * max(1, len(tags) / _TAGS_A_ROUND))
        return True

    def close(self) -> None:
        self.session.close()

    def _poll(self, tags: list[str], inbox: Inbox) -> None:
        after = inbox.state["after"]
        for tag in tags:
            while not inbox.stop.is_set():
                start = after.get(tag)
                page = self._get(f"/api/v1/timelines/tag/{quote(tag)}", limit=_PAGE, min_id=start)
                if not isinstance(page, list):
                    raise Dropped("its reply was not a timeline")
                after.setdefault(tag, "0")
                inbox.alive()
                for status in reversed(page):
                    with inbox.reading():
                        after[tag] = max(after[tag], str(status["id"]), key=_order)
                        # A tag's first page reaches back before the watch began.
                        if start or datetime.fromisoformat(status["created_at"]).timestamp() >= inbox.state["began"]:
                            self._take(status, inbox)
                if len(page) < _PAGE or after[tag] == start:
                    break

    def _stream(self, inbox: Inbox) -> None:
        instance = self._get("/api/v2/instance")
        address = re.sub("^http", "ws", self.address)
        with inbox.reading():
            address = instance["configuration"]["urls"]["streaming"].rstrip("/")
        connection.key_for(connection.checked(address, "wss", "ws"), VARIABLE)
        address = f"{address.rstrip('/')}/api/v1/streaming"
        with connection.websocket(address, self.name, VARIABLE, additional_headers=self.authorisation) as socket:
            tags: list[str] = []
            keywords = None
            while not inbox.stop.is_set():
                if keywords is not inbox.keywords:
                    keywords, new = inbox.keywords, [tag for tag in _tags(inbox) if tag not in tags]
                    for tag in new:
                        socket.send(json.dumps({"type": "subscribe", "stream": "hashtag", "tag": tag}))
                    self._poll(new, inbox)  # After subscribing, so that nothing falls between the two.
                    tags += new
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
        elif message["event"] == "update":
            status, after, tag = json.loads(message["payload"]), inbox.state["after"], message["stream"][1].lower()
            self._take(status, inbox)
            after[tag] = max(after[tag], str(status["id"]), key=_order)

    def _take(self, status: Message, inbox: Inbox) -> None:
        for row in mastodon.rows(status):
            inbox.post(row, alias=f"{self.name}:{status['id']}")

    def _get(self, path: str, **params: Any) -> Any:
        reply = self.session.get(self.address.rstrip("/") + path, params=params, timeout=connection.SILENCE)
        # A server that keeps its timelines for members says 422.
        connection.check(401 if reply.status_code == 422 else reply.status_code, reply.headers, self.name, VARIABLE)
        return reply.json()


def _tags(inbox: Inbox) -> list[str]:
    return list(dict.fromkeys(map(hashtag, inbox.keywords.all)))


def _order(id: str) -> tuple[int, str]:
    """Ids are strings, which sort by their length first."""
    return len(id), id
