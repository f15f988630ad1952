"""Bluesky: the posts and feeds of its API, and the events of Jetstream (v1 and v2) and Tap."""

from collections.abc import Iterator

from ..rows import Message, Row, repost_text

NAME = "Bluesky"

_POST = "app.bsky.feed.post"


def matches(message: Message) -> bool:
    """A view of a post, or a stream's event of any kind."""
    view = message.get("post", message)
    if isinstance(view, dict) and str(view.get("uri")).startswith("at://") and isinstance(view.get("record"), dict):
        return True
    event = _event(message)
    return "did" in event and ("rkey" in event or "time_us" in event or "seq" in event)


def rows(message: Message) -> Iterator[Row]:
    """The post in a view or an event. Likes and deletions give none, nor do streamed reposts: they have no text."""
    event = _event(message)
    if "did" in event:
        if event.get("collection") == _POST and event.get("record"):
            uri = f"at://{event['did']}/{_POST}/{event['rkey']}"
            yield _post(uri, event["record"], {"did": event["did"]}, event.get("time_us") or event.get("time"))
        return
    view = message.get("post", message)
    post = _post(view["uri"], view["record"], view.get("author") or {}, view.get("indexedAt"))
    reason = message.get("reason") or {}
    if "by" not in reason:
        yield post
        return
    yield Row(
        "bluesky",
        reason.get("uri"),
        reason["indexedAt"],
        repost_text(post.author, post.text),
        author=_handle(reason["by"]),
        link=post.link,
        language=post.language,
        is_repost=True,
        repost_of=post.id,
        repost_author=post.author,
        repost_time=post.time,
        author_name=reason["by"].get("displayName"),
    )


def _event(message: Message) -> Message:
    """The fields of an event, which each stream nests in its own way."""
    for key in ("commit", "payload", "record"):
        inner = message.get(key)
        if isinstance(inner, dict):
            return message | inner
    return message


def _handle(author: Message) -> str | None:
    """Streams know an account only by its DID."""
    handle = author.get("handle")
    return handle if handle and handle != "handle.invalid" else author.get("did")


def _post(uri: str, record: Message, author: Message, seen: str | int | None) -> Row:
    account, _, key = uri.removeprefix("at://").split("/")
    parent = (record.get("reply") or {}).get("parent") or {}
    languages = record.get("langs") or [""]
    return Row(
        "bluesky",
        uri,
        record.get("createdAt"),
        record.get("text"),
        author=_handle(author),
        link=f"https://bsky.app/profile/{account}/post/{key}",
        language=languages[0],
        is_reply=bool(parent),
        is_quote=f"/{_POST}/" in str((record.get("embed") or {}).get("record")),
        reply_to=parent.get("uri"),
        author_name=author.get("displayName"),
        seen=seen,
    )
