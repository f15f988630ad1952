"""Which score goes with a happening."""

from collections.abc import Collection
from typing import NamedTuple

from fourw_tracking.contest.scorelines import Score, Scorelines
from fourw_tracking.moments.rush.tally import Tally


class ScoreThen(NamedTuple):
    """The score that posts gave at the time."""

    score: Score | None = None  # The higher number first.
    oriented: Score | None = None  # The first side's number first.
    is_new: bool = False  # Whether it has only just begun to be reported.


def score_then(
    lines: Scorelines, begin: float, window: int, gathered: Tally, taken: Collection[Score] | None
) -> ScoreThen:
    """Vote among the happening's own posts and all others of that time. `taken` is given if it changes the score."""
    before, _ = lines.between(begin - 5 * window, begin - window)
    after, oriented = lines.between(begin - window / 2, begin + 2 * window)
    own = gathered.scores()

    def is_new(score: Score) -> bool:
        rose = after[score] * (before.total() + 2) > 3 * before[score] * after.total()
        if own[score] * 2 < sum(own[old] for old in taken or ()):
            return False  # The happening's own posts still give an old score.
        if (oriented[score] + oriented[score[::-1]]) * 5 < oriented.total() - 1:
            return False  # Those who name both sides give another.
        return rose and score not in (taken or ()) and sum(score) > 0 and after[score] * 5 >= after.total()

    def votes(score: Score) -> float:
        return 3 * own[score] + after[score] * (1 if taken is None or is_new(score) else 0.2)

    score = max(sorted(after), key=votes, default=None)
    if not score or after[score] < 2:
        return ScoreThen()
    if taken is not None and is_new(score):
        # With two changes in quick succession, the lower score is the earlier's.
        score = min(
            (other for other in sorted(after) if is_new(other) and own[other] * 2 > own[score]), key=sum, default=score
        )
    ways = sorted({score, score[::-1]}, key=lambda way: (-oriented[way], way))
    is_oriented = len(ways) == 1 or oriented[ways[0]] > 2 * oriented[ways[1]]
    return ScoreThen(score, ways[0] if is_oriented else None, is_new(score))
