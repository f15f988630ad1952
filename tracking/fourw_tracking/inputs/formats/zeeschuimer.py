"""What X's website loads, as Zeeschuimer captures it and 4CAT stores it: v1.1 statuses in several wrappers."""

from collections.abc import Iterator

from ..rows import Message, Row
from . import x_v1

NAME = "Zeeschuimer or 4CAT"


def matches(message: Message) -> bool:
    """A captured post from X. Captures from other sites are read as tables."""
    result = message.get("data", message)
    return isinstance(result, dict) and "full_text" in _legacy(result)


def rows(message: Message) -> Iterator[Row]:
    """The one post in a capture, unless it is an advert."""
    result = message.get("data", message)
    # A post that is not shown to its author's own followers exists only to be promoted.
    if not result.get("promoted") and (_legacy(result).get("scopes") or {}).get("followers") is not False:
        yield from x_v1.rows(_status(result))


def _legacy(result: Message) -> Message:
    inner = result.get("tweet", result)  # Posts with limited replies have one more wrapper.
    legacy = inner.get("legacy") if isinstance(inner, dict) else None
    return legacy if isinstance(legacy, dict) else {}


def _status(result: Message) -> Message:
    result = result.get("tweet", result)
    legacy = result["legacy"]
    user = _under(result, "core", "user_results", "result")
    original = _under(legacy, "retweeted_status_result", "result")
    return {
        "id_str": result.get("rest_id"),
        "in_reply_to_status_id": None,
        **legacy,
        "full_text": _under(result, "note_tweet", "note_tweet_results", "result").get("text") or legacy["full_text"],
        "user": _under(user, "legacy") | _under(user, "core") or result.get("user"),
        "retweeted_status": _status(original) if _legacy(original) else None,
    }


def _under(message: Message, *keys: str) -> Message:
    for key in keys:
        message = message.get(key) or {}
    return message
