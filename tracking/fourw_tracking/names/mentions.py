"""How many posts have each list of spots. A post that spells a name twice must count once, so lists are kept whole."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.arrays import Numbers, distinct, spans

Hashes = NDArray[np.uint64]


class Lists(NamedTuple):
    """The hashes of some lists' unmarked spots, end to end, and each list's length and number of posts."""

    spots: Hashes
    lengths: Numbers
    posts: Numbers


class Mentions:
    """The `lists` are those of the first `merged` posts. The later posts' lists wait, one for each."""

    def __init__(self) -> None:
        self.lists, self.merged = Lists(np.zeros(0, np.uint64), *np.zeros((2, 0), np.int64)), 0
        self._waiting = [self.lists]

    def receive(self, spots: Hashes, lengths: Numbers) -> None:
        self._waiting.append(Lists(spots, lengths, np.ones(len(lengths), np.int64)))

    def merge(self, posts: int) -> None:
        """Count the lists of this many of the story's posts."""
        (spots, lengths, ones), due = together(self._waiting), posts - self.merged
        cut = lengths[:due].sum()
        self.lists, self.merged = grouped(together([self.lists, Lists(spots[:cut], lengths[:due], ones[:due])])), posts
        self._waiting = [Lists(spots[cut:].copy(), lengths[due:].copy(), ones[due:].copy())]

    def narrow(self, spots: Sequence[str]) -> None:
        """Drop all but these spots from the lists, so that most lists become one with others."""
        self.lists = narrowed(self.lists, wanted := hashed(spots), wanted)

    def among(self, spots: Mapping[str, str]) -> dict[str, int]:
        """The count of each list, if posts had only these spots, and wrote each as its value."""
        lists, written = together([self.lists, *self._waiting]), hashed(list(spots.values()))
        lists, names = (
            narrowed(lists, hashed(list(spots)), written),
            dict(zip(written.tolist(), spots.values(), strict=True)),
        )
        words, ends = list(map(names.__getitem__, lists.spots.tolist())), lists.lengths.cumsum().tolist()
        return {
            " ".join(words[start:end]): n
            for (start, end), n in zip(pairwise([0, *ends]), lists.posts.tolist(), strict=True)
        }


def hashed(spots: Sequence[str] | pl.Series) -> Hashes:
    return pl.Series(values=spots, dtype=pl.String).hash().to_numpy()


def together(parts: list[Lists]) -> Lists:
    return Lists(*map(np.concatenate, zip(*parts, strict=True)))


def narrowed(lists: Lists, wanted: Hashes, replacements: Hashes) -> Lists:
    """The lists with only the wanted spots, each replaced."""
    which, _ = distinct(pl.Series(np.append(wanted, lists.spots)))
    places = (which[len(wanted) :] < len(wanted)).nonzero()[0]
    lengths = np.diff(places.searchsorted(lists.lengths.cumsum()), prepend=0)
    return grouped(Lists(replacements.take(which.take(places + len(wanted))), lengths, lists.posts))


def grouped(lists: Lists) -> Lists:
    """One list for all that have the same spots, in any order."""
    bounds = np.append(0, lists.lengths.cumsum())
    sums = np.diff(np.append(np.uint64(0), lists.spots.cumsum()).take(bounds))
    numbers, firsts = distinct(pl.Series(sums))
    lengths, posts = lists.lengths.take(firsts), np.bincount(numbers, lists.posts).astype(np.int64)
    return Lists(lists.spots.take(spans(bounds.take(firsts), lengths)[0]), lengths, posts)
