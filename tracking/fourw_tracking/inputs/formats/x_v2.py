"""X API v2: pages, stream messages, and posts flattened by twarc or 4CAT."""

from collections.abc import Iterator
from typing import Any

from ..rows import Message, Row, has_bio, repost_text

NAME = "X API v2"

_OWN_FIELDS = frozenset({"edit_history_tweet_ids", "edit_history_post_ids", "referenced_tweets", "referenced_posts"})
_OWN_FIELDS |= {"public_metrics", "reply_settings", "__twarc"}


def matches(message: Message) -> bool:
    """A post, or a response that holds some."""
    post = message.get("data", message)
    post = post[0] if isinstance(post, list) and post else post
    if not (isinstance(post, dict) and "id" in post and "text" in post):
        return False
    in_response = "data" in message and "author_id" in post
    return in_response or "includes" in message or "matching_rules" in message or not _OWN_FIELDS.isdisjoint(post)


def rows(message: Message) -> Iterator[Row]:
    """The posts that were asked for. Those under `includes` only supply authors and the full text of reposts."""
    includes = message.get("includes") or {}
    users = {user["id"]: user for user in includes.get("users", ())}
    cited = {post["id"]: post for post in _either(includes, "{}s") or ()}
    posts = message.get("data", message)
    for post in posts if isinstance(posts, list) else [posts]:
        references = {each["type"]: each | cited.get(each["id"], {}) for each in _either(post, "referenced_{}s") or ()}
        original = references.get("retweeted") or references.get("reposted") or {}
        credited = _author(original, users).get("username")
        user = _author(post, users)
        counts = user.get("public_metrics") or {}
        yield Row(
            "x",
            post["id"],
            post.get("created_at"),
            repost_text(credited, _text(original), _text(post)),
            author=user.get("username") or post.get("username") or post.get("author_id"),
            language=post.get("lang"),
            is_repost=bool(original),
            is_reply="replied_to" in references if references or "conversation_id" in post else None,
            is_quote="quoted" in references,
            repost_of=original.get("id"),
            repost_author=credited,
            repost_time=original.get("created_at"),
            reply_to=references.get("replied_to", {}).get("id"),
            author_name=user.get("name"),
            author_has_bio=has_bio(user, "description"),
            author_followers=counts.get("followers_count"),
            author_posts=_either(counts, "{}_count"),
            author_likes=counts.get("like_count"),
        )


def _either(message: Message, name: str) -> Any:
    """X names its fields after both "tweet" and "post"."""
    return message.get(name.format("tweet"), message.get(name.format("post")))


def _text(post: Message) -> str | None:
    return (_either(post, "note_{}") or post).get("text")


def _author(post: Message, users: dict[Any, Message]) -> Message:
    return post.get("author") or post.get("author_user") or users.get(post.get("author_id")) or {}
