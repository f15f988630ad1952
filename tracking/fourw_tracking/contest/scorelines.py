"""The scores that the latest posts give."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from fourw_tracking.contest.sides import Sides

Score = tuple[int, int]
Scoreline = tuple[str, str | None, str | None]  # A score that a post gives, and the spots on either side of it, if any.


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
        """The scores given in a span: all with the higher number first, and some with the first side's number first."""
        span, sides = self._lines[bisect_left(self._times, since) : bisect_left(self._times, until)], self.sides
        unordered, oriented = Counter[Score](), Counter[Score]()
        for (text, left, right), count in Counter(span).items():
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
