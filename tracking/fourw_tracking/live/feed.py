"""An RSS or Atom feed, fetched again whenever it has changed."""

import html
import time

import requests

from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import limits
from fourw_tracking.inputs.formats import feed
from fourw_tracking.live import connection
from fourw_tracking.live.connection import Dropped, Refused
from fourw_tracking.live.inbox import Inbox
from fourw_tracking.live.source import Source

POLL = 60.0
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Feed(Source):
    def __init__(self, address: str | None) -> None:
        if not address:
            raise FourwError("Give the feed's address, as in feed=https://example.org/news.rss.")
        self.address = connection.checked(address, "https", "http")
        self.name = f"the feed at {connection.host(address)}"
        self.headers = {"User-Agent": connection.AGENT}

    def listen(self, inbox: Inbox) -> bool:
        while not inbox.stop.is_set():
            try:
                self._poll(inbox)
            except Refused as refusal:
                if "read" in inbox.state:  # A feed that has worked before may well work again.
                    raise Dropped(f"HTTP {refusal.status}") from None
                raise
            inbox.alive()
            inbox.stop.wait(POLL)
        return True

    def _poll(self, inbox: Inbox) -> None:
        with requests.get(self.address, headers=self.headers, timeout=connection.SILENCE, stream=True) as reply:
            connection.check(reply.status_code, reply.headers, self.name)
            if reply.status_code != 304:
                self._read(self._document(reply), inbox)
                self.headers |= {ask: reply.headers[got] for got, ask in _VALIDATORS.items() if got in reply.headers}

    def _document(self, reply: requests.Response) -> bytes:
        document = b""
        for piece in reply.iter_content(limits.MB):
            document += piece
            if len(document) > limits.FEED:
                raise FourwError(f"{self.name} is over {limits.FEED // limits.MB} MB. Check its address.")
        return document

    def _read(self, document: bytes, inbox: Inbox) -> None:
        rows, now, state = list(feed.rows(document)), time.time(), inbox.state
        if not rows and not any(tag in document for tag in (b"<rss", b"<feed", b"<rdf:RDF")):
            if "read" not in state:
                raise FourwError(f"What {connection.host(self.address)} sent is not RSS or Atom. Check the address.")
            raise Dropped("its reply was not a feed")
        times = [float(row.time) for row in rows if row.time and float(row.time) <= now]
        # A feed lists only its latest entries. If none of these was there before, some may have come and gone.
        if times and min(times) > state.get("newest", now):
            inbox.gap(state["newest"], min(times), "it no longer listed them")
        with inbox.reading():
            for row in rows:
                if inbox.keywords.match(html.unescape(row.text or "")):
                    inbox.post(row._replace(seen=int(now)))
            state |= {"read": True} | ({"newest": max(times)} if times else {})
