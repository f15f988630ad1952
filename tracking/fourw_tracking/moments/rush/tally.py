"""Add up reports so that each voice counts once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from fourw_tracking.contest.scorelines import Score, score_in
from fourw_tracking.moments.rush.reports import Report

HINTS_PER_REPORT = 1.0  # Hints can at most double the weight of the clear reports.

_WEIGHT, _ROW = attrgetter("weight"), attrgetter("claim.row")


@dataclass(frozen=True)
class Tally:
    """The independent reports among some, in time order, and the number of independent doubts."""

    reports: list[Report]
    doubts: int

    @property
    def clear(self) -> float:
        return sum(report.weight for report in self.reports if report.is_clear)

    @property
    def support(self) -> float:
        hints = sum(report.weight for report in self.reports if not report.is_clear)
        return self.clear + min(hints, HINTS_PER_REPORT * self.clear)

    def scores(self) -> Counter[Score]:
        """The scores that the reports give, with the higher number first."""
        given = (score_in(report.claim.score) for report in self.reports if report.claim.score)
        return Counter((max(score), min(score)) for score in given)


def tally(reports: Iterable[Report]) -> Tally:
    """Keep the strongest report of each account and of each text: reposts and copies are one voice."""
    heard: set[str | int] = set()
    kept = []
    for report in sorted(reports, key=_WEIGHT, reverse=True):
        claim = report.claim
        if claim.copy not in heard:
            heard.add(claim.copy)
            if not claim.voice or claim.voice not in heard:
                kept.append(report)
        if claim.voice:
            heard.add(claim.voice)
    backing = sorted(filter(_WEIGHT, kept), key=_ROW)
    return Tally(backing, len(kept) - len(backing))
