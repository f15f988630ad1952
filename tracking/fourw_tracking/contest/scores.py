"""Which score goes with a happening."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from fourw_tracking.contest.scorelines import Score, Scorelines, score_in
from fourw_tracking.moments.rush.votes import Poll

BEFORE, AFTER = (-5, -1), (-0.5, 2)  # In windows from the onset.
RISE, LEAST_SHARE = 3, 0.2  # A new score has so many times the share of the scores that it had, and at least this.
OWN_WEIGHT, OLD_WEIGHT = 3, 0.2  # Of the happening's own posts, and of other posts that give a score that is not new.


class ScoreThen(NamedTuple):
    """The score that posts gave at the time."""

    score: Score | None = None  # The higher number first.
    oriented: Score | None = None  # The first side's number first.
    is_new: bool = False  # Whether it has only just begun to be reported.


def score_then(lines: Scorelines, onset: float, window: int, poll: Poll, taken: Collection[Score] | None) -> ScoreThen:
    """Vote among the happening's own posts and all others of that time. `taken` is given if it changes the score."""
    (before, _), (after, oriented) = (lines.between(onset + a * window, onset + b * window) for a, b in (BEFORE, AFTER))
    own = Counter((max(score), min(score)) for score in (score_in(v.claim.score) for v in poll.votes if v.claim.score))

    def is_new(score: Score) -> bool:
        rose = after[score] * (before.total() + 2) > RISE * before[score] * after.total()
        return rose and score not in (taken or ()) and sum(score) > 0 and after[score] >= LEAST_SHARE * after.total()

    def votes(score: Score) -> float:
        return OWN_WEIGHT * own[score] + after[score] * (1 if taken is None or is_new(score) else OLD_WEIGHT)

    score = max(sorted(after), key=votes, default=None)
    if not score or after[score] < 2:
        return ScoreThen()
    ways = sorted({score, score[::-1]}, key=lambda way: (-oriented[way], way))
    is_oriented = len(ways) == 1 or oriented[ways[0]] > 2 * oriented[ways[1]]
    return ScoreThen(score, ways[0] if is_oriented else None, is_new(score))
