"""The archive that X gives an account's owner: JSON arrays behind a line of JavaScript."""

import re
from collections.abc import Iterator

from ..rows import Message, Row
from . import x_v1

NAME = "X archive"


def matches(message: Message) -> bool:
    """A v1.1 status with no user. Archives since 2019 wrap it."""
    status = message.get("tweet", message)
    return (
        isinstance(status, dict)
        and {"full_text", "id_str", "created_at", "entities"} <= status.keys()
        and "user" not in status
    )


def rows(message: Message) -> Iterator[Row]:
    """The one post in an entry. The archive keeps only the cut text of a repost."""
    for row in x_v1.rows(message.get("tweet", message)):
        yield row._replace(is_reply=bool(row.reply_to))


def owner(account: bytes) -> str | None:
    """The handle in the account file, since the posts do not name their author."""
    found = re.search(rb'"username"\s*:\s*"(\w+)"', account)
    return found[1].decode() if found else None
