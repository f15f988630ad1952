"""Mastodon's statuses, from its timelines or its stream."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from ..rows import Message, Row, has_bio, repost_text, without_tags

NAME = "Mastodon"

# A quote's "RE:" line, for apps that cannot show quotes.
_FALLBACK = re.compile(r'(?s)<(p|span) class="quote-inline">.{0,2000}?</a>\s*</\1>')


def matches(message: Message) -> bool:
    """A status."""
    return "content" in message and "uri" in message and isinstance(message.get("account"), dict)


def rows(message: Message) -> Iterator[Row]:
    """The one post in a status. Its id is its `uri`, which is the same on every server."""
    account = message["account"]
    original = message.get("reblog") or {}
    credited = _handle(original["account"]) if original else None
    shown = original or message
    content, fallbacks = _FALLBACK.subn("", shown["content"] or "")
    text = without_tags(f"{shown.get('spoiler_text') or ''}<br>{content}")
    if shown.get("quote"):
        text = re.sub(r"(?m)^RE: https?://\S+$", "", text).strip()
    yield Row(
        "mastodon",
        message["uri"],
        message["created_at"],
        repost_text(credited, text),
        author=_handle(account),
        link=shown.get("url") or shown["uri"],
        language=shown.get("language"),
        is_repost=bool(original),
        is_reply=bool(message.get("in_reply_to_id")),
        is_quote=bool(message.get("quote") or fallbacks),
        repost_of=original.get("uri"),
        repost_author=credited,
        repost_time=original.get("created_at"),
        reply_to=message.get("in_reply_to_id"),  # The API gives only the server's own number for the parent.
        author_name=account.get("display_name"),
        author_has_bio=has_bio(account, "note"),
        author_followers=account.get("followers_count"),
        author_posts=account.get("statuses_count"),
        is_private=shown.get("visibility") in ("private", "direct"),
    )


def _handle(account: Message) -> str:
    """Name and server. A server leaves its own name off its own accounts."""
    handle: str = account.get("acct") or account["username"]
    server = urlsplit(account.get("url") or "").hostname
    return handle if "@" in handle or not server else f"{handle}@{server}"
