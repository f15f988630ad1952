"""JSON files: a platform's messages where they are recognised, and otherwise a table with a column for each field."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

import orjson
import polars as pl

from . import fields, json_text, limits, tables
from .formats import bluesky, mastodon, messenger, reddit, snscrape, telegram, x_archive, x_v1, x_v2, x_web, youtube
from .header import plain
from .options import Options
from .rows import Message, Row, draft, strings
from .sources import Source
from .tally import LINE, Tally


class Format(Protocol):
    """What each platform's module offers."""

    NAME: str

    def matches(self, message: Message) -> bool: ...
    def rows(self, message: Message) -> Iterator[Row]: ...


FORMATS: tuple[Format, ...] = (x_v1, x_v2, x_web, x_archive, snscrape, bluesky, mastodon, reddit, telegram)
FORMATS += (youtube, messenger)

_LOOKED_AT = 200  # Messages, to tell a platform's file from a table.
_DEPTH = 4  # Levels of a record that become columns.

Item = TypeVar("Item")
Found = tuple[int, Format | None, Message]


def drafts(source: Source, start: str, options: Options, tally: Tally) -> Iterator[pl.DataFrame]:
    """The file's posts in batches, ready for `finish`."""

    def found(tally: Tally) -> Iterator[Found]:
        values = json_text.values(source, start, options.encoding, tally)
        with suppress(orjson.JSONDecodeError):  # The companion of a page from X is the rest of that page.
            includes = orjson.loads(source.companion)
            values = ((line, {"data": post, "includes": includes}) for line, post in values)
        return _messages(values, FORMATS, tally)

    first = list(islice(found(Tally(tally.name)), _LOOKED_AT))
    is_table = not any(known for _, known, _ in first)
    if options.columns and not is_table:
        names = list(_flat([message for _, _, message in first]))
        is_table = all(fields.find(name, names) for name in options.columns.values())
    del first
    if is_table:
        return tables.drafts(lambda tally: table(source, start, options.encoding, tally), options, tally)
    if options.columns:
        tally.note("it is not a table and lacks the columns that were named, so its format's own fields were used")
    batches = _platform_drafts(found(tally), options.timezone, tally)
    owner = x_archive.owner(source.companion) if source.name.endswith(".js") else None
    return (batch.with_columns(pl.col("author").fill_null(pl.lit(owner))) for batch in batches)


def table(source: Source, start: str, encoding: str | None, tally: Tally) -> Iterator[pl.DataFrame]:
    """The records as rows of strings. A nested field gets a name such as "user.name"."""
    found = _messages(json_text.values(source, start, encoding, tally), (), tally)
    for batch in _batched(found, limits.BLOCK, tally):
        lines, _, records = zip(*batch, strict=True)
        yield pl.DataFrame(_flat(records) | {LINE: pl.Series(lines)})


def _batched(found: Iterator[Item], size: int, tally: Tally) -> Iterator[list[Item]]:
    """From `size` bytes of the file at a time, since parsed JSON is many times the size of its text."""
    for first in found:
        batch, end = [first], tally.size + size
        for each in islice(found, limits.BATCH):
            batch.append(each)
            if tally.size >= end:
                break
        yield batch


def _messages(values: Iterable[tuple[int, Any]], formats: tuple[Format, ...], tally: Tally) -> Iterator[Found]:
    """Each object with the format that recognises it, out of any lists and envelopes."""
    envelopes = frozenset(json_text.ENVELOPES)
    last = None
    for line, whole in values:
        waiting = [whole]
        while waiting:
            value = waiting.pop()
            if type(value) is list:
                waiting += reversed(value)
            elif type(value) is not dict:
                tally.skip("not a JSON object", [line])
            elif last and last.matches(value):
                yield line, last, value
            elif formats and (known := next((known for known in formats if known.matches(value)), None)):
                last = known
                yield line, known, value
            elif value is whole and tally.format == "JSON" and (records := _from_columns(value)):
                waiting += reversed(records)
            elif not envelopes.isdisjoint(value) and (inside := _inside(value)):
                waiting += reversed(inside)
            else:
                yield line, None, value


def _inside(value: Message) -> list[Any]:
    """What an envelope holds. A record with a text of its own is no envelope, even if it lists comments."""
    if any(isinstance(item, str) and plain(key) in fields.FIELDS["text"] for key, item in value.items()):
        return []
    held = (value.get(key) for key in json_text.ENVELOPES)
    return [
        item
        for item in held
        if isinstance(item, dict) or (isinstance(item, list) and item and isinstance(item[0], dict))
    ]


def _from_columns(value: Message) -> list[Message]:
    """The records of a table saved column by column, as pandas does by default."""
    if all(type(column) is dict and all(map(str.isdigit, column)) for column in value.values()):
        return [{name: column.get(row) for name, column in value.items()} for row in next(iter(value.values()), ())]
    return []


def _platform_drafts(found: Iterator[Found], timezone: str | None, tally: Tally) -> Iterator[pl.DataFrame]:
    names: dict[str, None] = {}

    def rows() -> Iterator[tuple[int, Row]]:
        for line, known, message in found:
            try:
                new = [(line, row) for row in known.rows(message)] if known else []
            except (AttributeError, KeyError, TypeError, IndexError, ValueError, RecursionError):
                tally.skip("a field is missing or of the wrong kind", [line])
                continue
            if known and new:
                names[known.NAME] = None
            else:
                tally.skip("not a post (a notice, a like, an advert)", [line], broken=False)
            yield from new

    for batch in _batched(rows(), 32 * limits.BLOCK, tally):
        yield draft([row for _, row in batch], [line for line, _ in batch], timezone, tally)
    tally.format = " and ".join(names)


def _flat(records: Iterable[Message], prefix: str = "", depth: int = 1) -> dict[str, pl.Series]:
    flat: dict[str, pl.Series] = {}
    for key in dict.fromkeys(chain.from_iterable(records)):
        if len(flat) >= limits.COLUMNS // depth**2:
            break
        values = [record.get(key) for record in records]
        kinds = set(map(type, values))
        name = prefix + key.encode(errors="replace").decode().strip("^*\0")
        if dict in kinds and depth < _DEPTH:
            flat |= _flat([value if type(value) is dict else {} for value in values], f"{name}.", depth + 1)
        if list in kinds:
            values = [_listed(value) if type(value) is list else value for value in values]
        if kinds - {type(None)} != {dict}:
            flat[name] = strings(values)
    return flat


def _listed(items: list[Any]) -> str:
    return "; ".join(item for item in items if type(item) is str)
