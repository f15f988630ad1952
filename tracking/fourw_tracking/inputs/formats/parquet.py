"""Parquet, read a slice at a time."""

from collections.abc import Iterator

import polars as pl

from .. import limits
from ..header import distinct
from ..sources import Source
from ..tally import LINE, Tally


def batches(source: Source, tally: Tally) -> Iterator[pl.DataFrame]:
    """The rows as strings. A nested field gets a name such as "user.name"."""
    tally.format, tally.unit = "Parquet", "row"
    with source.seekable(tally) as file:
        try:
            scan = pl.scan_parquet(file)
            count = scan.select(pl.len()).collect().item()
            for start in range(0, count, 2 * limits.BATCH):
                frame = scan.slice(start, 2 * limits.BATCH).collect()
                found = [leaf for column in frame for leaf in _leaves(column)]
                names = distinct([column.name for column in found], tally)
                frame = pl.DataFrame(dict(zip(names, found, strict=True)))
                yield frame.with_row_index(LINE, start + 1)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            raise tally.error("it is Parquet that is damaged or cut off. Export it again.") from None


def _leaves(column: pl.Series) -> Iterator[pl.Series]:
    if column.dtype == pl.Struct:
        for field in column.struct.unnest():
            yield from _leaves(field.alias(f"{column.name}.{field.name}"))
    elif not column.dtype.is_nested() and column.dtype != pl.Duration:
        yield column.cast(pl.String, strict=False)
