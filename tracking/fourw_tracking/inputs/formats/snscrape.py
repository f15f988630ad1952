"""Posts from X as snscrape and its successor twscrape write them."""

from collections.abc import Iterator

from ..rows import Message, Row, has_bio, repost_text

NAME = "snscrape"


def matches(message: Message) -> bool:
    """A scraped post from X. What snscrape takes from other sites is read as a table."""
    return "date" in message and "retweetedTweet" in message and isinstance(message.get("user"), dict)


def rows(message: Message) -> Iterator[Row]:
    """The one post in a record."""
    user = message["user"]
    original = message["retweetedTweet"] or {}
    credited = (original.get("user") or {}).get("username")
    parent = message.get("inReplyToTweetId")
    yield Row(
        "x",
        message["id"],
        message["date"],
        repost_text(credited, _text(original), _text(message)),
        author=user.get("username"),
        language=message.get("lang"),
        is_repost=bool(original),
        is_reply=bool(parent) if "inReplyToTweetId" in message else None,
        is_quote=bool(message.get("quotedTweet")),
        repost_of=original.get("id"),
        repost_author=credited,
        repost_time=original.get("date"),
        reply_to=parent,
        author_name=user.get("displayname"),
        author_has_bio=has_bio(user, "rawDescription"),
        author_followers=user.get("followersCount"),
        author_posts=user.get("statusesCount"),
        author_likes=user.get("favouritesCount"),
    )


def _text(post: Message) -> str | None:
    return post.get("rawContent") or post.get("content")
