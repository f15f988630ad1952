"""The JSON that Telegram Desktop exports, for one chat or a whole account."""

from collections.abc import Iterator
from typing import Any

from ..rows import Message, Row

NAME = "Telegram"

_INNER = ("title", "blocks", "block", "items", "rows", "cells", "caption")


def matches(message: Message) -> bool:
    """A chat, or a part of one."""
    is_chat = ("type" in message and "id" in message) or message.get("type") == "saved_messages"
    return is_chat and isinstance(message.get("messages"), list)


def rows(message: Message) -> Iterator[Row]:
    """The chat's messages, without notices such as who joined. A forwarded message is a repost."""
    chat, kind = message.get("id"), str(message["type"])
    has_links = kind.endswith(("channel", "supergroup"))
    for post in message["messages"]:
        if post.get("type") != "message":
            continue
        parent = post.get("reply_to_message_id")
        yield Row(
            "telegram",
            f"{chat}/{post['id']}",  # Each chat numbers its own messages.
            post.get("date_unixtime") or post.get("date"),  # Older exports have only the exporter's local time.
            _inline(post.get("text")) or "\n".join(filter(None, _paragraphs(post.get("rich_message")))),
            author=post.get("from") or post.get("from_id"),
            link=f"https://t.me/c/{chat}/{post['id']}" if has_links else None,
            is_repost="forwarded_from" in post,
            is_reply=bool(parent),
            repost_author=post.get("forwarded_from"),
            reply_to=f"{chat}/{parent}" if parent else None,
            author_name=post.get("from"),
            author_id=post.get("from_id"),
            is_private=not kind.endswith(("channel", "group")),
        )


def _inline(text: Any) -> str:
    """The words of a text whose styled parts are nested."""
    if isinstance(text, dict):
        return _inline(text.get("text"))
    return "".join(map(_inline, text)) if isinstance(text, list) else text or ""


def _paragraphs(block: Any) -> Iterator[str]:
    """The texts of a rich message's headings, paragraphs, lists, quotations, tables and captions."""
    if isinstance(block, list):
        for inner in block:
            yield from _paragraphs(inner)
    elif isinstance(block, dict):
        yield _inline(block)
        yield from _paragraphs(list(map(block.get, _INNER)))
