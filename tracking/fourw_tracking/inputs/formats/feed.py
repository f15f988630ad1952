"""RSS and Atom. An entry's text is its title and its summary."""

import calendar
import html
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import feedparser
import polars as pl

from .. import limits, times
from ..rows import Row, draft, without_tags
from ..sources import Source
from ..tally import NotPostsError, Tally

NAME = "RSS or Atom"


def rows(document: bytes) -> Iterator[Row]:
    """The entries of a feed that has already been fetched."""
    return _entries(_parse(document), None, Tally("", strict=False))


def drafts(source: Source, timezone: str | None, tally: Tally) -> Iterator[pl.DataFrame]:
    """The entries of a saved feed, ready for `finish`."""
    with source.open(tally) as stream:
        document = stream.read(limits.FEED + 1)
    if len(document) > limits.FEED:
        raise tally.error(f"it is XML of over {limits.FEED // limits.MB} MB. Export it as CSV or JSON.")
    feed = _parse(document)
    if not feed.get("version"):
        raise tally.error("it is a web page, or XML other than RSS and Atom. Export it as CSV or JSON.", NotPostsError)
    tally.format, tally.unit = NAME, "entry"
    if line := getattr(feed.get("bozo_exception"), "getLineNumber", None):
        tally.note(f"its XML is broken or cut off at line {line():,}; the entries that could be read were kept")
    found = list(_entries(feed, timezone, tally))
    yield draft(found, range(1, len(found) + 1), None, tally)


def _parse(document: bytes) -> Any:
    # As a stream, because feedparser would open a string that looks like an address or a path.
    return feedparser.parse(BytesIO(document), sanitize_html=False, resolve_relative_uris=False)


def _entries(feed: Any, timezone: str | None, tally: Tally) -> Iterator[Row]:
    # dict.get, to go round feedparser's fallbacks between keys and the warnings that come with them.
    written = [dict.get(entry, "published") or dict.get(entry, "updated") for entry in feed.entries]
    # feedparser takes CEST, BST and any other zone that it does not know for UTC.
    parsed = times.parse(pl.Series(written, dtype=pl.String))
    times.explain(parsed, timezone, tally)
    for entry, seconds in zip(feed.entries, parsed.select(times.in_utc(timezone).dt.epoch("s"))[:, 0], strict=True):
        time = dict.get(entry, "published_parsed") or dict.get(entry, "updated_parsed")
        title = _plain(entry.get("title_detail"))
        summary = _plain(entry.get("summary_detail") or entry.get("content", [None])[0])
        yield Row(
            "feed",
            entry["id"] if ":" in entry.get("id", "") else entry.get("link"),  # A bare number is unique to no feed.
            seconds or (calendar.timegm(time) if time else None),
            summary if summary.startswith(title) else f"{title}\n{summary}",
            author=entry.get("author_detail", {}).get("name") or entry.get("author") or feed.feed.get("title"),
            link=entry.get("link"),
            language=feed.feed.get("language"),
            is_reply=False,
            author_name=feed.feed.get("title"),
        )


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    return without_tags(
        detail["value"] if "html" in detail["type"] else html.escape(detail["value"]).replace("&amp;#", "&#")
    )
