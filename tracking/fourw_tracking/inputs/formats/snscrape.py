"""Posts from X as snscrape and its successor twscrape write them."""

from collections.abc import Iterator

from ..rows import Message, Row
from . import x_v1

NAME = "snscrape"

_POST = {"id": "id", "date": "created_at", "rawContent": "full_text", "content": "text", "lang": "lang"}
_POST |= {"inReplyToTweetId": "in_reply_to_status_id", "quotedTweet": "is_quote_status"}
_USER = {"username": "screen_name", "displayname": "name", "rawDescription": "description"}
_USER |= {f"{what}Count": f"{what}_count" for what in ("followers", "statuses", "favourites")}


def matches(message: Message) -> bool:
    """A scraped post from X. What snscrape takes from other sites is read as a table."""
    return "date" in message and "retweetedTweet" in message and isinstance(message.get("user"), dict)


def rows(message: Message) -> Iterator[Row]:
    """The one post in a record."""
    return x_v1.rows(_status(message))


def _status(post: Message) -> Message:
    """Under the names of X's API."""
    user = {_USER[name]: value for name, value in (post.get("user") or {}).items() if name in _USER}
    status = {_POST[name]: value for name, value in post.items() if name in _POST}
    return status | {"user": user, "retweeted_status": post.get("retweetedTweet") and _status(post["retweetedTweet"])}
