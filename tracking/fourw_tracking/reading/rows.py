"""A post as a platform's format gives it, and the step from such rows to a frame."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from ..table import SCHEMA, TIME
from . import times
from .tally import LINE

Message = dict[str, Any]
"""One JSON object from a file or a live source."""


class Row(NamedTuple):
    """The columns of the post table, with times as the platform wrote them. None means that it does not say."""

    platform: str
    id: str | int | None
    time: str | float | None
    text: str | None
    author: str | None = None
    link: str | None = None
    language: str | None = None
    is_repost: bool | None = None
    is_reply: bool | None = None
    is_quote: bool | None = None
    repost_of: str | int | None = None
    repost_author: str | None = None
    repost_time: str | float | None = None
    reply_to: str | int | None = None
    author_name: str | None = None
    author_has_bio: bool | None = None
    author_followers: int | None = None
    author_posts: int | None = None
    author_likes: int | None = None


def draft(rows: Sequence[Row], lines: Sequence[int], timezone: str | None = None) -> pl.DataFrame:
    """The rows as a frame for `finish`."""
    columns = zip(*rows, strict=True) if rows else [()] * len(Row._fields)
    frame = pl.DataFrame(
        {
            name: pl.Series(values, dtype=pl.Boolean) if SCHEMA[name] == pl.Boolean else strings(values)
            for name, values in zip(Row._fields, columns, strict=True)
        }
    )
    return frame.with_columns(
        *(
            times.parse(frame[name]).select(times.in_utc(timezone)).to_series().alias(name)
            for name in Row._fields
            if SCHEMA[name] == TIME
        ),
        pl.Series(LINE, lines, dtype=pl.Int64),
        written=pl.col("time"),
        own_id=pl.col("id").is_not_null(),
    )


def strings(values: Sequence[Any]) -> pl.Series:
    """JSON values as strings. Lists and objects, which belong in no field of a post, become null."""
    if not set(map(type, values)) <= {str, type(None)}:
        values = [str(value) if isinstance(value, str | int | float) else None for value in values]
    try:
        return pl.Series(values, dtype=pl.String)
    except UnicodeEncodeError:  # Half an emoji, where a program cut a text short.
        return pl.Series([value and value.encode(errors="ignore").decode() for value in values], dtype=pl.String)


def repost_text(author: str | None, original: str | None, own: str | None = None) -> str | None:
    """The whole text of a repost. Its `own` text is often cut short, so it serves only when the original is missing."""
    if not original:
        return own
    if author:
        return f"RT @{author}: {original}"
    return f"{own.partition(': ')[0]}: {original}" if own and own.startswith("RT @") else original


def has_bio(user: Message, field: str) -> bool | None:
    """Whether the account describes itself, if the export kept that field at all."""
    return bool(user[field]) if field in user else None
