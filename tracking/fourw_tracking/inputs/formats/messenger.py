"""The messages that Facebook and Instagram give an account's owner."""

from collections.abc import Iterator
from contextlib import suppress

from ..rows import Message, Row

NAME = "Messenger"


def matches(message: Message) -> bool:
    """One message of a chat."""
    return "sender_name" in message and "timestamp_ms" in message


def rows(message: Message) -> Iterator[Row]:
    """The message, whose strings Meta writes with each byte of UTF-8 as a character."""
    author, text = message["sender_name"], message.get("content") or ""
    with suppress(UnicodeError):
        author, text = (each.encode("latin-1").decode() for each in (author, text))
    yield Row("messenger", None, message["timestamp_ms"], text, author)
