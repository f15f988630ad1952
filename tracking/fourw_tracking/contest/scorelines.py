"""The scores that the latest posts give."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import polars as pl

from fourw_ontology.domain import Contest
from fourw_tracking.arrays import Mask
from fourw_tracking.contest.sides import Sides
from fourw_tracking.text.matcher import Matcher
from fourw_tracking.text.patterns import placeholders_of
from fourw_tracking.text.symbols import SCORE

Score = tuple[int, int]
Scoreline = tuple[str, str | None, str | None]  # A score that a post gives, and the spans on either side of it, if any.


def scorelines_in(matcher: Matcher, cut: Mask, contest: Contest | None) -> pl.DataFrame:
    """For each text, the two sides that it sets against each other (`left`, `right`) and the `score` that it gives."""
    places = np.zeros((4, matcher.size), np.int64)  # Of the sides and the numbers, by the first pattern that has them.
    for pattern in reversed((*contest.scores, *contest.meets, "{score}") if contest else ()):
        matches, names = matcher.firsts(matcher.find(pattern).outside(cut)), placeholders_of(pattern)
        sides, numbers = ([at for at, name in enumerate(names) if (name == "side") == kind] for kind in (True, False))
        texts = matcher.texts(matches)
        places[3, texts] *= not numbers
        for row, placeholder in (*zip((0, 1), sides, strict=False), *zip((2, 3), numbers, strict=False)):
            places[row, texts] = matches.filled(placeholder)[0]
    left, right, *parts = (pl.when(pl.Series(row > 0)).then(matcher.sentences.at(row)) for row in places)
    score = pl.concat_str(parts, separator="-", ignore_nulls=True).replace("", None)
    is_fit = pl.col("score").str.contains(f"^{SCORE}$").fill_null(True)
    return pl.select(left=left, right=right, score=score).select(pl.when(is_fit).then(pl.all()))


class Scorelines:
    """In time order. Times are in seconds since 1970."""

    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self._times: list[float] = []
        self._lines: list[Scoreline] = []

    def add(self, times: Iterable[float], lines: Iterable[Scoreline]) -> None:
        self._times += times
        self._lines += lines

    def drop_before(self, time: float) -> None:
        old = slice(bisect_left(self._times, time))
        del self._times[old], self._lines[old]

    def between(self, since: float, until: float) -> tuple[Counter[Score], Counter[Score]]:
        """The scores of a period: all with the higher number first, and some with the first side's number first."""
        given, sides = self._lines[bisect_left(self._times, since) : bisect_left(self._times, until)], self.sides
        unordered, oriented = Counter[Score](), Counter[Score]()
        for (text, left, right), count in Counter(given).items():
            if not sides.is_foreign(left, right):
                score = score_in(text)
                unordered[max(score), min(score)] += count
                if left and right and (order := (sides.side_of(left), sides.side_of(right))) in ((0, 1), (1, 0)):
                    oriented[score[::-1] if order[0] else score] += count
        return unordered, oriented


@lru_cache(maxsize=10_000)
def score_in(text: str) -> Score:
    first, second = text.split("-")
    return int(first), int(second)
