"""Small tools for working on many short lists at once, laid end to end in one array."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


def runs(numbers: NDArray[Any]) -> Iterator[tuple[int, slice]]:
    """Each run of equal numbers, and where it is.

    >>> list(runs(np.array([4, 4, 7])))
    [(4, slice(0, 2, None)), (7, slice(2, 3, None))]
    """
    for start, end in pairwise([*starts_of(numbers).tolist(), len(numbers)]):
        yield int(numbers[start]), slice(start, end)


def starts_of(numbers: NDArray[Any]) -> Numbers:
    """Where each run of equal numbers starts."""
    is_first = np.ones(len(numbers), bool)
    np.not_equal(numbers[1:], numbers[:-1], out=is_first[1:])
    return is_first.nonzero()[0]


def spans(starts: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """Every place in some spans, and which span each is of.

    >>> [each.tolist() for each in spans(np.array([5, 0]), np.array([2, 1]))]
    [[5, 6, 0], [0, 0, 1]]
    """
    owners = np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (starts - lengths.cumsum() + lengths).take(owners), owners


def flattened(lists: pl.Series) -> tuple[pl.Series, Numbers]:
    """The items of some lists, and how long each list is."""
    return lists.explode(empty_as_null=False), lists.list.len().to_numpy().astype(np.int64)


def numbered(texts: pl.Series) -> tuple[Numbers, pl.Series]:
    """A number for each text, and the distinct texts by number. Their order may differ between runs."""
    distinct = pl.Categories.random()
    numbers = texts.cast(pl.Categorical(distinct))
    return numbers.to_physical().to_numpy().astype(np.int64), distinct.to_series()


def distinct(rows: pl.DataFrame) -> tuple[Numbers, Numbers]:
    """A number for each row, which equal rows share, and the first row with each number."""
    hashes = rows.hash_rows().to_numpy()
    order = hashes.argsort()
    starts = starts_of(hashes.take(order))
    firsts = np.minimum.reduceat(order, starts)
    first_of = np.empty(len(rows), np.int64)
    first_of[order] = firsts.repeat(np.diff(starts, append=len(rows)))
    is_first = first_of == np.arange(len(rows))
    return (is_first.cumsum() - 1).take(first_of), is_first.nonzero()[0]


def as_lists(items: pl.Series, lengths: Numbers) -> pl.Series:
    """The opposite of `flattened`.

    >>> as_lists(pl.Series(["a", "b", "c"]), np.array([2, 0, 1])).to_list()
    [['a', 'b'], [], ['c']]
    """
    ends = pl.Series(lengths.cumsum())
    places = pl.int_ranges(ends - pl.Series(lengths), ends, dtype=pl.UInt32, eager=True)
    return places.list.eval(pl.element().map_batches(items.gather, items.dtype, is_elementwise=True))


def changed(texts: pl.Series, is_due: Mask | pl.Series, change: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """Apply a costly expression to only the texts that it can change."""
    places = pl.Series(is_due).arg_true()
    if not len(places):
        return texts
    return texts.clone().scatter(places, texts.gather(places).to_frame().select(change(pl.first())).to_series())
