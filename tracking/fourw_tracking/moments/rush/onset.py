"""Find the onset of a rush: when the votes about an agent begin to come well above what came just before."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from fourw_ontology.domain import Rule
from fourw_tracking.contest.scorelines import score_in
from fourw_tracking.moments.rush.happening import ECHO, SETTLE, Happening
from fourw_tracking.moments.rush.votes import Poll, Vote

STRAY = 0.25  # A vote with this share of the company that the busiest has is a stray one, and no onset.
BASELINE = 2  # Windows before an onset that its first window must be busier than.
AGAIN = 3  # How many times busier, if the agent has done it before and is still talked of.
LEAST_HIGHER = 3  # Voices that must give a higher score to show that an agent has scored again at once.


class Rush(NamedTuple):
    """A candidate of a fast story: the clear votes about one agent from their onset, and their independent weight."""

    key: str | None
    onset: float
    votes: list[Vote]
    voices: float


def rush_in(
    key: str | None, votes: list[Vote], rule: Rule, window: int, earlier: Iterable[Happening], since: float
) -> Rush | None:
    """The first rush in an agent's votes that begins after `since`, and after their last happening has died down."""
    own = [happening for happening in earlier if happening.is_by(key, votes)]
    counted, lead, pause = votes, window, max(rule.alone, window if rule.repeats else SETTLE * window)
    if own and rule.scores_for and own[-1].score and votes[-1].claim.time < own[-1].begin + ECHO * window:
        # Amid the echoes of the agent's last one, only a higher score can show another, but it can at once.
        total = sum(own[-1].score)
        higher = [vote for vote in votes if vote.claim.score and sum(score_in(vote.claim.score)) > total]
        if len(Poll(higher).votes) >= LEAST_HIGHER:
            counted, lead, pause = higher, 0, window // 2
    since = max(since, own[-1].begin + pause if own else 0)
    if votes[-1].claim.time <= since:
        return None
    times = [vote.claim.time for vote in Poll(counted).votes]
    first = bisect_right(times, since)
    company = [bisect_right(times, times[place] + window / 2, place) - place for place in range(first, len(times))]
    least = STRAY * max(company, default=0)
    for place, onset in enumerate(times[first:], first):
        before = (place - bisect_left(times, onset - BASELINE * window)) / BASELINE
        after = bisect_left(times, onset + window) - place
        if company[place - first] > least and after > before * (AGAIN if own and rule.repeats else 1):
            inside = [vote for vote in votes if onset - lead <= vote.claim.time <= onset + SETTLE * window]
            return Rush(key, onset, inside, Poll(inside).clear)
    return None
