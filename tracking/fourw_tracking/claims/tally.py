"""Add up reports so that each voice counts once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fourw_tracking.claims.reports import Report

HINTS_PER_REPORT = 1.0  # Hints can at most double the weight of the clear reports.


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

    def scores(self) -> Counter[tuple[int, ...]]:
        """The scores that the reports give, with the higher number first."""
        given = (report.claim.score for report in self.reports if report.claim.score)
        return Counter(tuple(sorted(map(int, score.split("-")), reverse=True)) for score in given)


def tally(reports: Iterable[Report]) -> Tally:
    """Keep the strongest report of each account and of each text: reposts and copies are one voice."""
    heard: set[str | int] = set()
    kept = []
    for report in sorted(reports, key=lambda report: -report.weight):
        claim = report.claim
        if claim.copy not in heard and claim.voice not in heard:
            kept.append(report)
        heard.add(claim.copy)
        if claim.voice:
            heard.add(claim.voice)
    backing = sorted((report for report in kept if report.weight), key=lambda report: report.claim.row)
    return Tally(backing, len(kept) - len(backing))
