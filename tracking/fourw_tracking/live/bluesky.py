"""Bluesky's Jetstream. It needs no key and has no keyword filter, so every post comes and most are dropped here."""

import time
from contextlib import AbstractContextManager
from datetime import datetime
from urllib.parse import urlencode, urlsplit

import orjson
from websockets.sync.client import ClientConnection

from fourw_tracking.inputs.formats import bluesky
from fourw_tracking.inputs.rows import Message, Row
from fourw_tracking.live import connection
from fourw_tracking.live.connection import Dropped, Refused
from fourw_tracking.live.inbox import Inbox
from fourw_tracking.live.source import Source

ADDRESS = "wss://jetstream.us-east.bsky.network"
_PATH = "/xrpc/network.bsky.jetstream.subscribeEvents"
_POST = "app.bsky.feed.post"
_OVERLAP = 5  # Seconds that are read again when resuming.
_V1_KEEPS = 24 * 3600
_SLOW_CLOCK, _OLD = 600, 24 * 3600  # Seconds by which a post claims to be older than its arrival.


class Bluesky(Source):
    """Speaks version 2, or version 1 to an address that ends in /subscribe."""

    name = "Bluesky"

    def __init__(self, address: str | None) -> None:
        address = connection.checked(address or ADDRESS, "wss", "ws").partition("?")[0].rstrip("/")
        self.address = address if urlsplit(address).path else address + _PATH
        self.is_v1 = address.endswith("/subscribe")
        self.missed_from: float | None = None  # The start of a gap that the next event ends.
        self.earliest = 0.0  # The server has refused to go back before this.

    def listen(self, inbox: Inbox) -> bool:
        try:
            with self._connect(inbox) as socket:
                self._receive(socket, inbox)
        except Refused as refusal:
            if refusal.status != 400 or "time" not in inbox.state:
                raise
            # The cursor may be too old. Asking for half as much, and half again, gets most of what is left.
            self.missed_from, now = _seconds(inbox.state["time"]), time.time()
            self.earliest = (max(self.earliest, self.missed_from) + now) / 2
            if now - self.earliest < _OVERLAP:
                raise
        return True

    def _receive(self, socket: ClientConnection, inbox: Inbox) -> None:
        heard = time.monotonic()
        while not inbox.stop.is_set():
            try:
                message = socket.recv(connection.PATIENCE, decode=False)
            except TimeoutError:
                if time.monotonic() - heard > connection.SILENCE:
                    raise
            else:
                heard = time.monotonic()
                with inbox.reading():
                    self._read(orjson.loads(message), inbox)

    def _connect(self, inbox: Inbox) -> AbstractContextManager[ClientConnection]:
        state = inbox.state
        # With no event yet, a dropped connection resumes from when the first was tried.
        is_first, last = "time" not in state, _seconds(state.setdefault("time", time.time() * 1e6))
        # By time, since a number belongs to one instance, and another would silently start at its tip.
        cursor = [] if is_first else [("cursor", int(max(last - _OVERLAP, self.earliest) * 1e6))]
        if self.is_v1:
            wanted, protocols = [("wantedCollections", _POST)], None
            self.missed_from = last if time.time() - last > _V1_KEEPS else None  # It does not say what it lost.
        else:
            wanted, protocols = [("kinds", "commit"), ("kinds", "account"), ("collections", _POST)], ["xrpc.v1.json"]
        address = f"{self.address}?{urlencode([*wanted, *cursor])}"
        return connection.websocket(address, self.name, subprotocols=protocols, ping_interval=None)

    def _read(self, message: Message, inbox: Inbox) -> None:
        event, state = message.get("payload", message), inbox.state
        if "did" not in event:
            return self._notice(event, inbox)
        seen = event["time_us"] if self.is_v1 else event["time"]
        _seconds(seen)
        state["time"] = seen
        if self.missed_from is not None:
            inbox.gap(self.missed_from, _seconds(seen), "the server no longer had them")
            self.missed_from = None
        commit = event.get("commit", event)
        if commit.get("collection") != _POST:
            if event.get("account", {}).get("status") in ("deleted", "takendown"):
                inbox.delete(event["did"])
        elif commit["operation"] == "delete":
            inbox.delete(f"bluesky:at://{event['did']}/{_POST}/{commit['rkey']}")
        else:
            self._take(message, commit, inbox)
        return None

    def _take(self, message: Message, commit: Message, inbox: Inbox) -> None:
        is_edit, is_wanted = commit["operation"] == "update", inbox.keywords.match(commit["record"]["text"])
        for row in bluesky.rows(message) if is_edit or is_wanted else ():
            if is_wanted and (timely := _timely(row)):
                inbox.post(timely, alias=row.author)
            if is_edit:
                inbox.edit(row)

    def _notice(self, event: Message, inbox: Inbox) -> None:
        if "error" in event:
            raise Dropped("we fell behind" if event["error"] == "ConsumerTooSlow" else "it reported an error")
        if event["name"] == "OutdatedCursor":
            self.missed_from = _seconds(inbox.state["time"])


def _timely(row: Row) -> Row | None:
    """A post's time is only a claim. An old one was imported or sent again, and is no news."""
    try:
        age = _seconds(row.seen or 0) - _seconds(str(row.time))
    except ValueError:
        age = _OLD
    return None if age > _OLD else row._replace(time=row.seen) if age > _SLOW_CLOCK else row


def _seconds(seen: str | float) -> float:
    return datetime.fromisoformat(seen).timestamp() if isinstance(seen, str) else seen / 1e6
