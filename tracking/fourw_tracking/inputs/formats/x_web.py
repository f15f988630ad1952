"""What X's website loads, as it comes or as Zeeschuimer and 4CAT store it: v1.1 statuses in several wrappers."""

from collections.abc import Iterator

from ..rows import Message, Row, holders
from . import x_v1

NAME = "X website"


def matches(message: Message) -> bool:
    """A page of posts, or one that was captured. Captures from other sites are read as tables."""
    result = message.get("data", message)
    is_page = "globalObjects" in message or ("data" in message and any(_shown(message)))
    return is_page or (isinstance(result, dict) and "full_text" in _legacy(result))


def rows(message: Message) -> Iterator[Row]:
    """The posts that were shown, without adverts or those that they quote."""
    result = message.get("data", message)
    for post in [result] if _legacy(result) else _shown(message):
        # A post that is not shown to its author's own followers exists only to be promoted.
        if not post.get("promoted") and (_legacy(post).get("scopes") or {}).get("followers") is not False:
            yield from x_v1.rows(_status(post))


def _shown(page: Message) -> Iterator[Message]:
    if store := page.get("globalObjects"):  # Until 2023, a page's timeline had only ids.
        for item in holders(page.get("timeline"), "tweet"):
            if "promotedMetadata" not in item["tweet"] and (status := store["tweets"].get(item["tweet"]["id"])):
                yield {"legacy": status, "user": store["users"].get(status["user_id_str"])}
    for key in ("tweet_results", "tweetResult"):
        for item in holders(page.get("data"), key):
            if "promotedMetadata" not in item and isinstance(item[key], dict) and _legacy(_under(item, key, "result")):
                yield item[key]["result"]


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
