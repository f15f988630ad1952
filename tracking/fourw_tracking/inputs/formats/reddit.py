"""Reddit's comments and submissions, from its API, Pushshift or Arctic Shift."""

from collections.abc import Iterator

from ..ids import GONE
from ..rows import Message, Row

NAME = "Reddit"


def matches(message: Message) -> bool:
    """A comment or a submission."""
    return "created_utc" in message and "subreddit" in message and ("body" in message or "title" in message)


def rows(message: Message) -> Iterator[Row]:
    """The post and any replies nested in it. Every comment is under a submission, so only answers to comments reply."""
    is_comment = "body" in message
    parts = [message["body"]] if is_comment else [message["title"], message.get("selftext")]
    parent = str(message.get("parent_id"))
    path = message.get("permalink")
    if not path and "link_id" in message and "id" in message:
        path = f"/comments/{message['link_id'].removeprefix('t3_')}/_/{message['id']}/"
    yield Row(
        "reddit",
        f"{'t1' if is_comment else 't3'}_{message['id']}" if message.get("id") else None,
        message["created_utc"],
        "\n".join(part for part in parts if part and part not in GONE),
        author=None if message.get("author") in GONE else message.get("author"),
        link=f"https://www.reddit.com{path}" if path and path.startswith("/") else path,
        is_reply=parent.startswith("t1_"),
        reply_to=parent if parent.startswith("t1_") else None,
    )
    if isinstance(replies := message.get("replies"), dict):
        for child in replies["data"]["children"]:
            if matches(child["data"]):
                yield from rows(child["data"])
