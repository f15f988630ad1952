"""Post ids: those that a spreadsheet has spoiled, and what an X id says about its post."""

import polars as pl

from ..table import TIME

_X_EPOCH = 1_288_834_974_657  # Milliseconds.


def spoiled(ids: pl.Series) -> pl.Series:
    """Which ids went through a floating-point number and lost their last digits."""
    long = ids.str.contains(r"^[0-9]{17,20}$").fill_null(False)
    as_float = ids.str.contains(r"^[0-9]+(?:[.,][0-9]+)?[eE]\+[0-9]+$|^[0-9]\.[0-9]+[eE][0-9]+$|^[0-9]{16,}[.,]0+$")
    # One true id in 25 ends in two zeros, so it is the column that gives rounding away.
    if 2 * (long & ids.str.ends_with("00")).sum() > long.sum():
        return (as_float | (long & ids.str.ends_with("0"))).fill_null(False)
    # In a sound column: 15 digits and then zeros, where the last 12 bits are too high for X's sequence number.
    zeroed = ids.str.contains(r"^[0-9]{15}0{3,5}$") & (ids.cast(pl.UInt64, strict=False) % 4096 >= 64)
    return (as_float | zeroed).fill_null(False)


def agree(ids: pl.Expr, time: pl.Expr) -> pl.Expr:
    """Whether X made the id at that time in some time zone, allowing for a time written without its seconds."""
    apart = (x_time(ids) - time).dt.total_seconds()
    slack = pl.when(time.dt.second() == 0).then(62).otherwise(5)
    return (apart.abs() < 15 * 3600) & ((apart + 2) % 900 < slack)


def x_time(ids: pl.Expr) -> pl.Expr:
    """The second in which X made each id. Ids from before November 2010 carry no time."""
    number = ids.cast(pl.Int64, strict=False)
    seconds = (number // (1 << 22) + _X_EPOCH) // 1000
    return pl.when(number > 10**15).then(seconds * 1_000_000).cast(TIME)
