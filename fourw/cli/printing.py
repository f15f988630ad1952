"""Printing a table for a person, a spreadsheet or a program."""

import io
import json
import math
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from fourw_kg.text import UNPRINTABLE, Rows, printable, spelled, write_csv

if TYPE_CHECKING:
    import polars as pl

format_option = click.option(
    "--format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
    help="How to print the rows.",
)

_GAP = "  "
_NARROWEST = 24  # Wrapping a column below this would split its times.
_WIDEST = 100  # Cells beyond this run on, so that one long post does not pad every row.


def print_table(frame: "pl.DataFrame", format: str) -> None:
    """Print a frame as a table, CSV or JSON."""
    print_rows(frame.columns, frame.iter_rows(), format)


def print_rows(columns: Sequence[str], rows: Rows, format: str) -> None:
    """As `print_table`, for plain rows. CSV and JSON are UTF-8 whatever the locale."""
    if format == "csv":
        write_csv(text := io.StringIO(), columns, rows)
        click.echo(text.getvalue().encode(), nl=False)
    elif format == "json":
        click.echo(_json(columns, rows).encode())
    else:
        click.echo("\n".join(_table(columns, list(rows))))


def _json(columns: Sequence[str], rows: Rows) -> str:
    encode = json.JSONEncoder(ensure_ascii=False, default=spelled).encode
    finite = ([None if isinstance(v, float) and not math.isfinite(v) else v for v in row] for row in rows)
    text = ",\n ".join(encode(dict(zip(columns, row, strict=True))) for row in finite)
    return "[" + UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "]"


def _table(columns: Sequence[str], rows: list[Sequence[object]]) -> Iterator[str]:
    cells = [list(map(_cell, row)) for row in [columns, *rows]]
    widths = [min(_WIDEST, max(map(len, column))) for column in zip(*cells, strict=True)]
    on_screen = sys.stdout.isatty()
    room = shutil.get_terminal_size().columns - len(_GAP) * (len(columns) - 1)
    while on_screen and sum(widths) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        # Names of things and links stay whole, so that they can be copied.
        wrapped = (
            textwrap.wrap(c, w or 1, break_long_words=False, break_on_hyphens=False)
            for c, w in zip(row, widths, strict=True)
        )
        for line in zip_longest(*wrapped, fillvalue="") if on_screen else [row]:
            yield _GAP.join(map(str.ljust, line, widths)).rstrip()


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S %Z}".strip()
    return str(round(value, 3)) if isinstance(value, float) else printable(spelled(value))
