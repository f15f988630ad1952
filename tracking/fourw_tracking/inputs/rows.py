"""A post as a platform's format gives it, and the step from such rows to a frame."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl

from ..table import SCHEMA
from . import times
from .finish import finish
from .ids import x_time
from .store import in_order
from .tally import LINE, PRIVATE, Tally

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
    author_id: str | None = None
    seen: str | float | None = None  # When a server received it, where the time is only what the author's device said.
    is_private: bool = False  # Then it is counted and left out.


def to_table(rows: Iterable[Row]) -> pl.DataFrame:
    """Rows from any format as a post table, without those that have no time or no text.

    >>> from fourw_tracking.inputs.formats import x_v2
    >>> message = {"data": {"id": "20", "created_at": "2024-05-01T12:00:00Z", "text": "Polls &amp; counts"}}
    >>> to_table(x_v2.rows(message)).select("key", "text").row(0)
    ('x:20', 'Polls & counts')
    """
    rows, tally = list(rows), Tally("", strict=False)
    return in_order(finish(draft(rows, range(len(rows)), None, tally), tally))


def draft(rows: Sequence[Row], lines: Sequence[int], timezone: str | None, tally: Tally) -> pl.DataFrame:
    """The rows as a frame for `finish`."""
    if private := [line for row, line in zip(rows, lines, strict=True) if row.is_private]:
        tally.skip(PRIVATE, private, broken=False)
        lines = [line for row, line in zip(rows, lines, strict=True) if not row.is_private]
        rows = [row for row in rows if not row.is_private]
    columns = zip(*rows, strict=True) if rows else [()] * len(Row._fields)
    frame = pl.DataFrame(
        {
            name: pl.Series(values, dtype=pl.Boolean) if SCHEMA.get(name) == pl.Boolean else strings(values)
            for name, values in zip(Row._fields, columns, strict=True)
            if name != "is_private"
        }
    )
    is_float = pl.col("id").str.contains(r"^[0-9.]+(?:e\+[0-9]+|\.0)$")  # And so short of its last digits.
    parsed = {name: times.parse(frame[name]) for name in ("time", "repost_time", "seen")}
    times.explain(parsed["time"], timezone, tally)
    frame = frame.with_columns(
        *(each.select(times.in_utc(timezone)).to_series().alias(name) for name, each in parsed.items()),
        pl.Series(LINE, lines, dtype=pl.Int64),
        written=pl.col("time"),
        id=pl.when(~is_float).then("id"),
        own_id=pl.col("id").is_not_null() & ~is_float,
    )
    time, seen = pl.col("time"), pl.col("seen")
    time = pl.when(time > seen + pl.duration(minutes=1)).then(seen).otherwise(time)
    return frame.with_columns(
        time=pl.coalesce(time, seen, pl.when(pl.col("platform") == "x").then(x_time(pl.col("id"))))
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


def holders(value: Any, key: str) -> Iterator[Message]:
    """The outermost objects that have a key, however deep a web page's data has buried them."""
    if isinstance(value, dict) and key in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from holders(inner, key)


def has_bio(user: Message, field: str) -> bool | None:
    """Whether the account describes itself, if the export kept that field at all."""
    return bool(user[field]) if field in user else None


def without_tags(markup: str) -> str:
    """The words of some HTML, a line to a paragraph. Entities are left for `finish`, so that they are decoded once."""
    markup = re.sub(r"(?is)<(script|style)\b.*?(?:</\1>|$)", "", markup)
    markup = re.sub(r"(?i)</?(?:br|p|div|li|tr|td|h\d|blockquote|pre)\b[^<>]*>", "\n", markup)
    lines = re.sub(r"<[a-zA-Z/!][^<>]*>", "", markup).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
