"""The post table: one row a post, in order of time and then key, with no key twice."""

from typing import TypeVar

import polars as pl

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)

TIME = pl.Datetime("us", "UTC")

# Key, time, text and the three flags are never null. The rest is null where the source does not say.
SCHEMA = pl.Schema(
    {
        "key": pl.String(),  # Platform and id, or else a hash of time, author and text.
        "time": TIME,
        "text": pl.String(),  # Entities decoded. A repost of known origin reads "RT @author: full text".
        "id": pl.String(),
        "author": pl.String(),  # The handle, without "@".
        "link": pl.String(),
        "platform": pl.String(),
        "language": pl.String(),
        "is_repost": pl.Boolean(),
        "is_reply": pl.Boolean(),
        "is_quote": pl.Boolean(),
        "repost_of": pl.String(),  # The original's id.
        "repost_author": pl.String(),  # The original's author.
        "repost_time": TIME,  # When the original was posted.
        "reply_to": pl.String(),  # The parent's id.
        "author_name": pl.String(),
        "author_has_bio": pl.Boolean(),
        "author_followers": pl.Int64(),
        "author_posts": pl.Int64(),
        "author_likes": pl.Int64(),
        "author_id": pl.String(),  # The account, where `author` is only a display name, which others may share.
    }
)


def widened(posts: Frame) -> Frame:
    """Some of the table's columns, with the others as nulls. Any further column, as a live story has, stays."""
    given = posts.collect_schema()
    columns = (name if name in given else pl.lit(None, kind).alias(name) for name, kind in SCHEMA.items())
    return posts.select(*columns, *(name for name in given if name not in SCHEMA))


def compact(rows: pl.DataFrame) -> pl.DataFrame:
    """A copy of some rows. Rows taken from a frame keep all of its text alive, unless they are copied out."""
    return pl.read_ipc(rows.write_ipc(None).getvalue())
