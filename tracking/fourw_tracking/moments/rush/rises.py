"""Find when the reports about an agent begin to rise, and which rises are rival accounts of one happening."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from fourw_ontology.domain import Rule
from fourw_tracking.contest.scorelines import score_in
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.moments.rush.reports import Report
from fourw_tracking.moments.rush.tally import tally
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.spots import alike

# In windows: how long reports gather before they are judged, and how long echoes go on joining a happening.
SETTLE, ECHO = 3, 10
TOGETHER = 0.8  # Windows within which two rises in reports are about one happening.


class Rise(NamedTuple):
    """The clear reports about one agent, from when they began to rise."""

    key: str | None
    begin: float
    reports: list[Report]
    voices: float


class Rises:
    """The rises in one action's reports."""

    def __init__(self, rule: Rule, window: int, resolver: Resolver) -> None:
        self.rule, self.window, self.resolver = rule, window, resolver

    def find(self, key: str | None, reports: list[Report], earlier: Iterable[Happening], judged: float) -> Rise | None:
        """This is the agent's own stream: reports about them must rise well above what came just before."""
        window = self.window
        if reports[-1].claim.time <= judged:
            return None
        own = [happening for happening in earlier if happening.is_by(key, reports)]
        pause = max(self.rule.alone, window if self.rule.repeats else SETTLE * window)
        lead = window
        if own and self.rule.scores_for and own[-1].score and reports[-1].claim.time < own[-1].begin + ECHO * window:
            # In the shadow of the agent's last one, only a higher score can show another, but it can at once.
            total = sum(own[-1].score)
            higher = [r for r in reports if r.claim.score and sum(score_in(r.claim.score)) > total]
            if len(tally(higher).reports) >= 3:
                pause, lead = window // 2, 0
        since = max(judged, own[-1].begin + pause if own else 0)
        if reports[-1].claim.time <= since:
            return None
        voices = tally(reports if lead else higher).reports
        times = [report.claim.time for report in voices]
        first = bisect_right(times, since)
        density = [bisect_right(times, times[place] + window / 2, place) - place for place in range(first, len(times))]
        peak = max(density, default=0)
        for place, begin in enumerate(times[first:], first):
            # A stray report well before the rush is not its beginning.
            if density[place - first] * 4 > peak:
                before = (place - bisect_left(times, begin - 2 * window)) / 2
                after = bisect_left(times, begin + window) - place
                if after > before * (3 if own and self.rule.repeats else 1):
                    inside = [r for r in reports if begin - lead <= r.claim.time <= begin + SETTLE * window]
                    return Rise(key, begin, inside, tally(inside).clear)
        return None

    def competes(self, other: Rise, rise: Rise) -> bool:
        """Whether two rises are one happening put down to different names."""
        lag = (other.begin - rise.begin) / self.window
        if self.rule.alone:
            # Old talk that stirs just before a rush about someone else is not a happening either.
            return abs(lag) <= TOGETHER or (lag > 0 and other.voices > 5 * rise.voices)
        patients = [{report.patient.last for report in each.reports if report.patient} for each in (other, rise)]
        return self.is_variant(other.key, rise.key) or (len(patients[0] | patients[1]) == 1 and all(patients))

    def is_variant(self, first: str | None, second: str | None) -> bool:
        """Whether two last names that are reported together may be one, misspelt or made a nickname."""
        if not first or not second:
            return False
        has_both = all(self.resolver.fulls(last) for last in (first, second))
        short, long = sorted((first, second), key=len)
        is_part = long.startswith(short) or any(alike(short, part) for part in long.split())
        return is_part or alike(first, second) or (not has_both and short[:3] == long[:3])
