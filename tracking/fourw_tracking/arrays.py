"""Small tools for working on many short lists at once, laid end to end in one array."""

from collections.abc import Callable, Iterator
from itertools import pairwise, starmap
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Hashes = NDArray[np.uint64]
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
    return places_in(starts, lengths), np.arange(len(lengths)).repeat(lengths)


def places_in(starts: Numbers, lengths: Numbers) -> Numbers:
    places: Numbers = (starts - lengths.cumsum() + lengths).repeat(lengths)
    places += np.arange(len(places))
    return places


def expanded(items: NDArray[Any], lengths: Numbers, which: Numbers) -> tuple[NDArray[Any], Numbers]:
    """Some of the lists that items and lengths make, by their numbers, in the same form.

    >>> [each.tolist() for each in expanded(np.array([5, 6, 7]), np.array([2, 1]), np.array([1, 0, 1]))]
    [[7, 5, 6, 7], [1, 2, 1]]
    """
    sizes = lengths.take(which)
    return items.take(places_in((lengths.cumsum() - lengths).take(which), sizes)), sizes


def sorting(keys: Numbers, bounds: Numbers) -> Numbers:
    """The order that sorts each part of some keys. Carrying places in their last bits is far quicker than argsort.

    >>> sorting(np.array([9, 2, 1, 0]), np.array([0, 2, 4])).tolist()
    [1, 0, 3, 2]
    """
    sizes = np.diff(bounds)
    bits, parts = int(sizes.max(initial=0)).bit_length(), list(starmap(slice, pairwise(bounds.tolist())))
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.concatenate([keys[part].argsort(kind="stable") + part.start for part in parts])
    starts = bounds[:-1].repeat(sizes)
    packed = np.arange(len(keys))
    packed -= starts
    packed |= keys << bits
    for part in parts:
        packed[part].sort()
    packed &= (1 << bits) - 1
    packed += starts
    return packed


def counted(mask: Mask, bounds: Numbers) -> Numbers:
    """How many are true between each bound and the next.

    >>> counted(np.array([True, False, True]), np.array([0, 0, 3])).tolist()
    [0, 2]
    """
    totals = np.zeros(len(mask) + 1, np.int32)
    mask.cumsum(dtype=np.int32, out=totals[1:])
    return np.diff(totals.take(bounds)).astype(np.int64)


def flattened(lists: pl.Series) -> tuple[pl.Series, Numbers]:
    """The items of some lists, and how long each list is."""
    return lists.explode(empty_as_null=False), lists.list.len().to_numpy().astype(np.int64)


def numbered(values: pl.Series) -> tuple[Numbers, pl.Series]:
    """A number for each value, and the distinct values by number.

    >>> numbers, values = numbered(pl.Series(["b", "a", "b"]))
    >>> numbers.tolist(), values.to_list()
    ([0, 1, 0], ['b', 'a'])
    """
    numbers, firsts = distinct(values.hash())
    return numbers, values[firsts]


def renumbered(numbers: NDArray[Any], size: int) -> tuple[Numbers, Numbers]:
    """Close the gaps between some numbers below a size. Gives the new numbers, and the old one of each.

    >>> [each.tolist() for each in renumbered(np.array([7, 2, 7]), 9)]
    [[1, 0, 1], [2, 7]]
    """
    is_used = np.zeros(size, bool)
    is_used[numbers] = True
    return (is_used.cumsum() - 1).take(numbers), is_used.nonzero()[0]


def distinct(hashes: pl.Series) -> tuple[Numbers, Numbers]:
    """A number for each hash, in order of first use, and the place of each first use."""
    every, firsts = hashes.to_numpy(), hashes.arg_unique().to_numpy().astype(np.int64)
    return looked_up(every, every.take(firsts)), firsts


def looked_up(hashes: Hashes, known: Hashes) -> Numbers:
    """The place of each hash among the known ones, or -1. A join takes twice as long.

    A table by their last bits finds most. The few known ones that lost their slot in it are sorted and searched.

    >>> looked_up(np.array([7, 3, 39], np.uint64), np.array([39, 7], np.uint64)).tolist()
    [1, -1, 0]
    """
    every, table, mask = hashes.view(np.int64), known.view(np.int64), (1 << (4 * len(known)).bit_length()) - 1
    slots = np.full(mask + 1, -1, np.int32)
    slots[table[::-1] & mask] = np.arange(len(known))[::-1]  # The earliest, and so the commonest, win their slots.
    numbers = slots.take(every & mask).astype(np.int64)
    if not len(known):
        return numbers
    missed = ((table.take(numbers) != every) & (numbers >= 0)).nonzero()[0]
    losers = (slots.take(table & mask) != np.arange(len(known))).nonzero()[0]
    losers = np.append(losers.take(table.take(losers).argsort()), -1)
    found = losers.take(table.take(losers[:-1]).searchsorted(every.take(missed)))
    numbers[missed] = np.where(table.take(found) == every.take(missed), found, -1)
    return numbers


def picked(values: pl.Series, numbers: NDArray[Any], lengths: Numbers) -> pl.Series:
    """Lists of the values with these numbers. Values that lie in one piece are several times quicker to gather."""
    return as_lists(values.rechunk()[pl.Series(numbers.astype(np.uint32, copy=False))], lengths)


def as_lists(items: pl.Series, lengths: Numbers) -> pl.Series:
    """The opposite of `flattened`.

    >>> as_lists(pl.Series(["a", "b", "c"]), np.array([2, 0, 1])).to_list()
    [['a', 'b'], [], ['c']]
    """

    def at(places: pl.Series) -> pl.Series:
        is_range = len(places) and places[-1] - places[0] + 1 == len(places)  # As it is, unless Polars splits the work.
        return items.slice(places[0], len(places)) if is_range else items[places]

    ends = pl.Series(lengths.cumsum())
    places = pl.int_ranges(ends - pl.Series(lengths), ends, eager=True)
    return places.list.eval(pl.element().map_batches(at, items.dtype, is_elementwise=True))


def as_tuples(items: pl.Series, lengths: Numbers) -> list[tuple[Any, ...]]:
    """As `as_lists`, for Python. Polars takes several times as long to hand over a column of lists."""
    every, ends = tuple(items.to_list()), lengths.cumsum().tolist()
    return list(map(every.__getitem__, map(slice, [0, *ends], ends)))


def changed(texts: pl.Series, is_due: Mask | pl.Series, change: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """Apply a costly expression to only the texts that it can change."""
    places = np.flatnonzero(is_due if isinstance(is_due, np.ndarray) else is_due.to_numpy())
    if not len(places):
        return texts
    return texts.clone().scatter(places, texts[places].to_frame().select(change(pl.first())).to_series())
