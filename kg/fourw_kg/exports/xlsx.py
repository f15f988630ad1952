"""An Excel workbook, with a sheet for each table and one for the stories' notes."""

from datetime import datetime
from typing import Any, BinaryIO

import polars as pl
from xlsxwriter import Workbook

from fourw_kg import tables
from fourw_kg.exports.formats import TABLES
from fourw_kg.exports.job import Job
from fourw_kg.exports.tabular import frame
from fourw_kg.text import UNPRINTABLE, spelled
from fourw_ontology.errors import FourwError

_MOST_ROWS, _MOST_LETTERS = 1_048_575, 32_767  # Excel's limits.
_WIDE = {"headline", "summary", "text", "note"}


def write(job: Job, file: BinaryIO) -> None:
    sheets = {name: frame(job, name) for name in TABLES if name != "posts" or job.posts != "none"}
    sheets["notes"] = tables.table([(s.name, note) for s in job.stories for note in s.notes], story=str, note=str)
    options = {"constant_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with Workbook(file, options) as book:
        for name, table in sheets.items():
            if table.height > _MOST_ROWS:
                raise FourwError(f"The {name} table has more rows than Excel holds. Select less, or use csv.")
            _sheet(book, name, table, job.timezone)


def _sheet(book: Any, name: str, table: pl.DataFrame, timezone: str) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.height, table.width - 1)
    for column, (title, kind) in enumerate(table.schema.items()):
        # A spreadsheet's times have no zone, so the heading names it.
        sheet.write_string(0, column, f"{title} ({timezone})" if kind.is_temporal() else title, bold)
        sheet.set_column(column, column, 60 if title in _WIDE else 12 if kind.is_numeric() else 22)
    for row, values in enumerate(table.iter_rows(), 1):
        for column, value in enumerate(values):
            if isinstance(value, int | float | datetime):
                sheet.write(row, column, value)
            elif value:  # Only write_string never takes text for a formula or a link.
                text = UNPRINTABLE.sub(" ", spelled(value))
                sheet.write_string(row, column, text if len(text) <= _MOST_LETTERS else text[: _MOST_LETTERS - 1] + "…")
