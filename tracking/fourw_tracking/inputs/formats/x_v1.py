"""X API v1.1: search, lookup and stream."""

from collections.abc import Iterator

from ..rows import Message, Row, has_bio, repost_text

NAME = "X API v1.1"


def matches(message: Message) -> bool:
    """A status, as opposed to a notice of a deletion or a limit."""
    user = message.get("user")
    return (
        isinstance(user, dict)
        and "created_at" in message
        and ("text" in message or "full_text" in message)
        and ("id_str" in message or "screen_name" in user)
    )


def rows(message: Message) -> Iterator[Row]:
    """The one post in a status."""
    user = message.get("user") or {}
    original = message.get("retweeted_status") or {}
    credited = (original.get("user") or {}).get("screen_name")
    parent = message.get("in_reply_to_status_id_str") or message.get("in_reply_to_status_id")
    yield Row(
        "x",
        message.get("id_str") or message.get("id"),
        message["created_at"],
        repost_text(credited, _text(original), _text(message)) if original else _text(message),
        author=user.get("screen_name"),
        language=message.get("lang"),
        is_repost=bool(original),
        is_reply=bool(parent) if parent or "in_reply_to_status_id" in message else None,
        is_quote=bool(message.get("is_quote_status")),
        repost_of=original.get("id_str") or original.get("id"),
        repost_author=credited,
        repost_time=original.get("created_at"),
        reply_to=parent,
        author_name=user.get("name"),
        author_has_bio=has_bio(user, "description"),
        author_followers=user.get("followers_count"),
        author_posts=user.get("statuses_count"),
        author_likes=user.get("favourites_count"),
    )


def _text(status: Message) -> str | None:
    return (status.get("extended_tweet") or status).get("full_text") or status.get("text")
