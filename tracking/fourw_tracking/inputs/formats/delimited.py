"""CSV and its relatives. Polars parses, once the rows that would stop it or lose their quotes are mended."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain, islice

import polars as pl

from .. import limits, text
from ..header import SEARCHED, find_header, known_count
from ..sources import Source
from ..tally import LINE, Tally

_SEPARATORS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons", "|": "CSV with bars"}
_SPARE = 4  # Columns read past the last, to see whether a row has too many cells.
_LONGEST_CELL = limits.MB  # A quote that is still open after this much was never going to close.


def batches(source: Source, encoding: str | None, known: Container[str], tally: Tally) -> Iterator[pl.DataFrame]:
    """The rows under the header, which is the row with the most `known` names."""
    blocks = text.blocks(source, encoding, tally)
    first = next(blocks, b"")
    lines = [line.decode() + "\n" for line in first[: limits.MB].split(b"\n")[:-1][: 20 * SEARCHED]]
    separator = max(_SEPARATORS, key=lambda separator: _fit(_rows(lines, separator)[0], known))
    tally.format = _SEPARATORS[separator]
    rows, starts = _rows(lines, separator)
    index, names = find_header(rows, known, tally)
    if not names:
        return
    line, rest = starts[index] + 1, b""
    yield pl.DataFrame(schema=dict.fromkeys(names, pl.String) | {LINE: pl.Int64})  # Even if there are no rows.
    for block in chain([first.split(b"\n", starts[index])[-1]], blocks, [None]):
        if not (data := rest + (block or b"")).strip():
            line, rest = line + data.count(b"\n"), b""
            continue
        found, rest = _strict_rows(data, separator, more=block is not None)
        heights = found["written"].str.count_matches("\n", literal=True).cast(pl.Int64)
        if found.height:
            yield _parse(found["row"], line + heights.cum_sum() - heights, separator, names, tally)
        line += int(heights.sum())


def _rows(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the number of lines before each."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [0]
    with suppress(csv.Error):
        for row in islice(reader, SEARCHED):
            rows.append(row)
            starts.append(reader.line_num)
    return rows, starts


def _fit(rows: list[list[str]], known: Container[str]) -> tuple[int, int]:
    """How well a separator suits: first by the names that it uncovers, then by the rows that agree on a width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    first_width = next((len(row) for row in rows if len(row) > 1), 0)
    names = max((known_count(row, known) for row in rows if len(row) > 1), default=0)
    return names * (names > 1), max(widths.values(), default=0) + widths[first_width]


def _parse(rows: pl.Series, lines: pl.Series, separator: str, names: list[str], tally: Tally) -> pl.DataFrame:
    # With a header of our own, Polars need not work out the width from a first row that may be short or blank.
    header = pl.Series([separator.join(map(str, range(len(names) + _SPARE))) + "\n"])
    data = header.append(rows.fill_null("\n")).str.join().cast(pl.Binary).item()
    frame = pl.read_csv(data, separator=separator, infer_schema=False, truncate_ragged_lines=True)
    is_broken = rows.is_null() | frame[:, len(names) :].select(pl.any_horizontal(pl.all() != "")).to_series()
    tally.skip("broken quotes or too many cells", lines.filter(is_broken))
    frame = pl.DataFrame([*map(pl.Series.alias, frame, names), lines.alias(LINE)])
    return frame.filter(~is_broken.fill_null(False))


def _strict_rows(block: bytes, separator: str, *, more: bool) -> tuple[pl.DataFrame, bytes]:
    """Each row as `written` and as a strict `row` or null, and the block's end if a row may go on in the next."""
    s, quoted = f"[{separator}]", r'"([^"]*(?:""[^"]*)*)"'
    strict = rf'(?:{quoted}|[^"\n{separator}]*)'
    # People and scrapers leave quotes unescaped, put spaces around separators, and open a bare cell with a quotation.
    loose = rf'(?: *{quoted} *| *"([^\n]*?)" *|((?: *"[^\n"]*"| *[^ "\n{separator}])[^\n{separator}]*| *))'
    written = pl.Series([block]).cast(pl.String).str.extract_all(rf"{loose}(?:{s}{loose})*\n|[^\n]*\n").explode()
    places = (~written.str.contains(rf"\A{strict}(?:{s}{strict})*\n\z")).arg_true()
    cell = re.compile(rf"{loose}[\n{separator}]")
    mended = [_mended(row, cell, separator) for row in written[places]]
    rows = pl.DataFrame(
        {"written": written, "row": written.clone().scatter(places, pl.Series(mended, dtype=pl.String))}
    )
    left = written.str.len_bytes().cum_sum(reverse=True)
    if more and len(open_rows := (rows["row"].is_null() & (left < _LONGEST_CELL)).arg_true()):
        return rows[: open_rows[0]], block[-left[open_rows[0]] :]
    return rows, b""


def _mended(row: str, cell: re.Pattern[str], separator: str) -> str | None:
    cells, at = [], 0
    while found := cell.match(row, at):
        proper, quoted, bare = found.groups("")
        cells.append(proper + (quoted.replace('\\"', '"') + bare).replace('"', '""'))
        if found[0].endswith("\n"):
            return '"' + f'"{separator}"'.join(cells) + '"\n' if found.end() == len(row) else None
        at = found.end()
    return None
