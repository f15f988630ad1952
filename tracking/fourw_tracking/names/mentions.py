"""How many posts have each list of spans. A post that spells a name twice must count once, so lists are kept whole."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from fourw_tracking.arrays import Hashes, Numbers, counted, distinct, looked_up, places_in


class Lists(NamedTuple):
    """The hashes of some lists' spans, end to end, and each list's length and number of posts."""

    spans: Hashes
    lengths: Numbers
    posts: Numbers


class Mentions:
    """The `lists` are those of the first `merged` posts. The later posts' lists wait, one for each."""

    def __init__(self) -> None:
        self.lists, self.merged = Lists(np.zeros(0, np.uint64), *np.zeros((2, 0), np.int64)), 0
        self._waiting = [self.lists]

    def receive(self, spans: Hashes, lengths: Numbers) -> None:
        self._waiting.append(Lists(spans, lengths, np.ones(len(lengths), np.int64)))

    def merge(self, posts: int) -> None:
        """Count the lists of this many of the story's posts."""
        (spans, lengths, ones), due = together(self._waiting), posts - self.merged
        cut = lengths[:due].sum()
        self.lists, self.merged = grouped(together([self.lists, Lists(spans[:cut], lengths[:due], ones[:due])])), posts
        self._waiting = [Lists(spans[cut:].copy(), lengths[due:].copy(), ones[due:].copy())]

    def narrow(self, spans: Sequence[str]) -> None:
        """Drop all but these spans from the lists, so that most lists become one with others."""
        self.lists = narrowed(self.lists, wanted := hashed(spans), wanted)

    def among(self, spans: Mapping[str, str]) -> dict[tuple[str, ...], int]:
        """The count of each list, if posts had only these spans, and wrote each as its value."""
        hashes = hashed(list(spans.values()))
        lists = narrowed(together([self.lists, *self._waiting]), hashed(list(spans)), hashes)
        written = dict(zip(hashes.tolist(), spans.values(), strict=True))
        words = tuple(map(written.__getitem__, lists.spans.tolist()))
        texts = (words[start:end] for start, end in pairwise([0, *lists.lengths.cumsum().tolist()]))
        return dict(zip(texts, lists.posts.tolist(), strict=True))


def hashed(spans: Sequence[str] | pl.Series) -> Hashes:
    return pl.Series(values=spans, dtype=pl.String).hash().to_numpy()


def together(parts: list[Lists]) -> Lists:
    return Lists(*map(np.concatenate, zip(*parts, strict=True)))


def narrowed(lists: Lists, wanted: Hashes, replacements: Hashes) -> Lists:
    """The lists with only the wanted spans, each replaced."""
    which = looked_up(lists.spans, wanted)
    lengths = counted(is_wanted := which >= 0, np.append(0, lists.lengths.cumsum()))
    return grouped(Lists(replacements.take(which.compress(is_wanted)), lengths, lists.posts))


def grouped(lists: Lists) -> Lists:
    """One list for all that have the same spans, in any order."""
    bounds = np.append(0, lists.lengths.cumsum())
    sums = np.diff(np.append(np.uint64(0), lists.spans.cumsum()).take(bounds))
    numbers, firsts = distinct(pl.Series(sums))
    lengths, posts = lists.lengths.take(firsts), np.bincount(numbers, lists.posts).astype(np.int64)
    return Lists(lists.spans.take(places_in(bounds.take(firsts), lengths)), lengths, posts)
