"""Excel and OpenDocument workbooks."""

import re
from collections.abc import Container, Iterator
from itertools import chain, islice
from typing import IO
from zipfile import ZipFile, is_zipfile

import polars as pl
from python_calamine import CalamineError, CalamineWorkbook

from .. import limits
from ..header import SEARCHED, find_header, known_count
from ..sources import ZIP_FAULTS, Source, check_expansion
from ..tally import LINE, Tally

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


def batches(source: Source, known: Container[str], tally: Tally) -> Iterator[pl.DataFrame]:
    """The rows of the sheets that have the most `known` names for a header. Exports split long tables over several."""
    tally.format, tally.unit = "workbook", "row"
    with source.seekable(tally) as file:
        try:
            _check_size(file, tally)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
            every = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
            sheets = [sheet for sheet in every if sheet.height]
        except (CalamineError, *ZIP_FAULTS):
            raise tally.error("it is no workbook that can be opened. Save it again as XLSX or CSV UTF-8.") from None
    headers = [
        find_header([list(map(_text, row)) for row in islice(sheet.iter_rows(), SEARCHED)], known, tally)
        for sheet in sheets
    ]
    if not headers:
        return
    best = max(range(len(sheets)), key=lambda at: (known_count(headers[at][1], known), sheets[at].height))
    for sheet, (index, names) in zip(sheets, headers, strict=True):
        if names != headers[best][1]:
            tally.note(f"the sheet {sheet.name!r} was not read: its columns differ from those of {sheets[best].name!r}")
            continue
        rows = islice(sheet.iter_rows(), index, None)
        for first in rows:
            columns = zip(*chain([first], islice(rows, limits.BATCH)), strict=True)
            frame = pl.DataFrame({name: list(map(_text, cells)) for name, cells in zip(names, columns, strict=True)})
            yield frame.with_row_index(LINE, index + 1)
            index += frame.height


def _check_size(file: IO[bytes], tally: Tally) -> None:
    """A sheet is loaded whole, with room for every cell up to its last."""
    if not is_zipfile(file):
        return
    with ZipFile(file) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        check_expansion(size, file.seek(0, 2), tally)
        cells = 0
        for name in archive.namelist():
            with archive.open(name) as part:
                if name.endswith(".xml") and (last := _DIMENSION.search(part.read(4096))):
                    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last[1])))
                    cells += width * int(last[2])
    if size > limits.WORKBOOK or cells > limits.CELLS:
        raise tally.error(
            f"it has over {limits.CELLS:,} cells or {limits.WORKBOOK // limits.MB:,} MB. Save it as CSV UTF-8."
        )


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # A long id held as a number has lost digits. Written as a float, it is recognised as spoiled.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.16e}"
    return str(cell)
