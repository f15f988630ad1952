"""One file to posts: recognise its format by its content, whatever it is called."""

import json
import re
from collections.abc import Container, Iterator

import polars as pl

from . import fields, messages, tables
from .finish import finish
from .formats import delimited, log, parquet
from .header import plain
from .options import Options
from .sources import ZIP, Source
from .tally import NotPostsError, Tally
from .text import JSON_GAP

_JSON = re.compile(JSON_GAP + r'(?:\[\s*)*(?:\{\s*["}]|\]\s*$|\[\s*\[)')
_JSON_LINE = re.compile(r'^\{".*\}\s*$', re.MULTILINE)  # For a file whose first line is the broken one.
_XML = re.compile(r"\s*<[?!a-zA-Z]")
_WORKBOOK = (ZIP, b"\xd0\xcf\x11\xe0")
_SEEN = 1 << 20


def posts(source: Source, options: Options, tally: Tally) -> Iterator[pl.DataFrame]:
    """The file's posts in bounded batches, in the file's order."""
    kind, start = recognise(source, options.encoding, tally)
    if kind == "json":
        drafts = messages.drafts(source, start, options, tally)
    elif kind == "xml":
        from .formats import feed

        drafts = feed.drafts(source, options.timezone, tally)
    else:
        known = fields.KNOWN | set(map(plain, options.columns.values()))
        drafts = tables.drafts(table(source, kind, start, options.encoding, known), options, tally)
    return (finish(draft, tally) for draft in drafts)


def recognise(source: Source, encoding: str | None, tally: Tally) -> tuple[str, str]:
    """The kind of file, and the start of its text."""
    with source.open(Tally(source.name)) as stream:
        first = stream.read(_SEEN)
    if first.startswith(b"PAR1"):
        return "parquet", ""
    if first.startswith(_WORKBOOK):
        return "workbook", ""
    start = first.decode(encoding or json.detect_encoding(first), "replace").lstrip("\ufeff")
    if not start.strip() and len(first) < _SEEN:
        raise tally.error("it is empty. Export it again, or name another file.", NotPostsError)
    if start.startswith("%PDF") or len(re.findall(r"[\0-\x08]", start[:4000])) > len(start[:4000]) // 100 + 1:
        raise tally.error("it is not in a format that fourw reads. Export it as CSV or JSON.", NotPostsError)
    lines = start.split("\n", 20)[:20]
    if _JSON.match(start) or 2 * sum(bool(_JSON_LINE.match(line)) for line in lines) >= max(sum(map(bool, lines)), 1):
        return "json", start
    return "xml" if _XML.match(start) else "delimited", start


def table(source: Source, kind: str, start: str, encoding: str | None, known: Container[str]) -> tables.Table:
    """The file as a table of strings. Its header is the row with the most `known` names."""
    if kind == "json":
        return lambda tally: messages.table(source, start, encoding, tally)
    if kind == "parquet":
        return lambda tally: parquet.batches(source, tally)
    if kind == "workbook":
        from .formats import workbook

        return lambda tally: workbook.batches(source, known, tally)
    if layout := log.layout_of(start, known):
        return lambda tally: log.batches(source, layout, encoding, tally)
    return lambda tally: delimited.batches(source, encoding, known, tally)
