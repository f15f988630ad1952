"""Tell a text's first appearance from its reposts and copies, and weigh those by their age."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.arrays import distinct, runs

DECAY = 0.5  # For each minute, where the window is a minute long.
REMEMBERED_WINDOWS = 60
LONG_TEXT = 8  # Stems. Two people may write the same short text, but a long one is copied.


def decay(seconds: NDArray[np.float64], window: int = 60) -> NDArray[np.float64]:
    """The weight of a repost that comes this long after its original (Mamo, 2023, equation 5.2).

    >>> decay(np.array([0.0, 60.0])).round(3).tolist()
    [1.0, 0.607]
    """
    return np.exp(-DECAY * np.maximum(seconds, 0) / window)


class Firsts:
    """When each of some texts first appeared, by its copy number. Those given to a call are sorted and distinct."""

    def __init__(self) -> None:
        # The last is beyond any other, so that every search finds a place.
        self.copies, self.times = np.array([2**64 - 1], np.uint64), np.array([np.inf])

    def of(self, copies: NDArray[np.uint64]) -> NDArray[np.float64]:
        """Infinity for a text that is not here."""
        places = self.copies.searchsorted(copies)
        return np.where(self.copies.take(places) == copies, self.times.take(places), np.inf)

    def add(self, copies: NDArray[np.uint64], times: NDArray[np.float64]) -> None:
        places = self.copies.searchsorted(copies)
        self.copies, self.times = np.insert(self.copies, places, copies), np.insert(self.times, places, times)


class Copies:
    """Remembers when each text first appeared, until it has been absent for a long while."""

    def __init__(self, window: int) -> None:
        self.window, self.period = window, 0
        self.now, self.before = Firsts(), Firsts()  # The texts of this period, and of the one before.

    def weighed(self, posts: pl.DataFrame) -> pl.DataFrame:
        """The next prepared posts with their time in `seconds`, their `weight` and whether each `is_new`."""
        times, posted = (posts[name].to_physical().to_numpy() / 1e6 for name in ("time", "repost_time"))
        is_first, firsts = np.zeros(len(times), bool), np.empty(len(times))
        for period, span in runs(times // (self.window * REMEMBERED_WINDOWS)):
            if period != self.period:
                self.period, self.before, self.now = period, self.now, Firsts()
            which, earliest = distinct(posts["copy"][span])
            earliest += span.start
            copies = posts["copy"].to_numpy().take(earliest)
            order = copies.argsort()
            copies, places = copies.take(order), earliest.take(order)
            known = self.now.of(copies)
            is_absent, known = np.isinf(known), np.minimum(known, self.before.of(copies))
            is_first[places] = np.isinf(known)
            firsts[places] = known = np.minimum(known, times.take(places))
            self.now.add(copies[is_absent], known[is_absent])
            firsts[span] = firsts.take(earliest.take(which))
        may_be_copy = posts["is_repost"].to_numpy() | (posts["stems"].list.len().to_numpy() >= LONG_TEXT)
        weights = np.where(may_be_copy, decay(times - np.fmin(firsts, posted), self.window), 1.0)
        return posts.hstack(pl.DataFrame({"seconds": times, "weight": weights, "is_new": is_first | ~may_be_copy}))
