"""CSV and its relatives. Polars parses; first, lines that would stop or mislead it are mended or blanked."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np
import polars as pl

from ...arrays import Numbers
from .. import limits, text
from ..header import SEARCHED, find_header, known_count
from ..sources import Source
from ..strict_rows import StrictRows
from ..tally import LINE, Tally

Bytes = bytes | memoryview

_SEPARATORS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons", "|": "CSV with bars"}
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
    line = starts[index] + 1
    grammar = _Grammar(separator, len(names))
    yield _parse([], separator, names, np.zeros(0, np.int64))  # The columns, even if there are no rows.
    rest = b""
    for block in chain([first.split(b"\n", starts[index])[-1]], blocks, [None]):
        if block and not rest and block.isspace():
            line += text.newlines(block)
            continue
        parts, ends, rest = grammar.mend(rest + (block or b""), line, tally, more=block is not None)
        if len(ends):
            yield _parse(parts, separator, names, np.append(line, ends[:-1]))
            line = int(ends[-1])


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


def _parse(parts: list[Bytes], separator: str, names: list[str], lines: Numbers) -> pl.DataFrame:
    # With a header of our own, Polars need not work out the width from a first row that may be short or blank.
    header = separator.join(map(str, range(len(names) + 1))).encode() + b"\n"
    strict = b"".join([header, *parts])
    frame = pl.read_csv(strict, separator=separator, infer_schema=False, truncate_ragged_lines=True)[:, : len(names)]
    frame.columns = names
    return frame.hstack([pl.Series(LINE, lines)])


class _Grammar:
    """What a row of one table looks like."""

    def __init__(self, separator: str, width: int) -> None:
        self.separator, self.width = separator.encode(), width
        s = re.escape(self.separator)
        # People and scrapers leave quotes unescaped, and put spaces around separators.
        self.loose = re.compile(
            rb' *+"([^"]*+(?:""[^"]*+)*+)" *+(?=[%s\n])' % s  # Properly quoted.
            + rb'| *+"([^\n]*?)" *+(?=[%s\n])' % s  # Quoted, with bare quotes inside.
            + rb'|((?: *+"[^\n"]*+"|(?! *"))[^\n%s]*+)' % s  # Not quoted, though it may open with a quotation.
        )

    def mend(self, block: bytes, line: int, tally: Tally, *, more: bool) -> tuple[list[Bytes], Numbers, bytes]:
        """Strict CSV in parts, the line after each of its rows, and the block's end if a row may go on in the next."""
        strict, at = StrictRows(block, self.separator[0], self.width), 0
        parts: list[Bytes] = []
        ends = [np.zeros(0, np.int64)]
        while at < len(block):
            if len(run := strict.ends_from(at)):
                parts.append(memoryview(block)[at : run[-1]])
                ends.append(run)
                at = int(run[-1])
            if at == len(block) or (more and len(block) - at < _LONGEST_CELL):
                break
            row, end = self._mend_row(block, at)
            if row is None:
                tally.skip("broken quotes or too many cells", [line + int(strict.line_ends.searchsorted(at, "right"))])
            parts.append(row or b"\n")
            ends.append(np.array([at := end]))
        return parts, line + strict.line_ends.searchsorted(np.concatenate(ends), "right"), block[at:]

    def _mend_row(self, block: bytes, start: int) -> tuple[bytes | None, int]:
        cells: list[bytes] = []
        at = start
        while len(cells) <= 2 * self.width and (cell := self.loose.match(block, at)):
            strict, quoted, bare = cell.groups()
            cells.append(
                strict if strict is not None else bare.replace(b'"', b'""') if quoted is None else _escape(quoted)
            )
            at = cell.end() + 1
            if block[at - 1 : at] == b"\n":
                if any(cells[self.width :]):
                    break
                return self.separator.join(b'"%s"' % cell for cell in cells) + b"\n", at
        return None, block.index(b"\n", start) + 1


def _escape(cell: bytes) -> bytes:
    return cell.replace(b'\\"', b'"').replace(b'"', b'""')
