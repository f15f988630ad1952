"""Group reports into candidates as they come: each joins the candidate that it is most like, or begins one."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from operator import attrgetter

import numpy as np

from fourw_tracking.moments.likeness import ROLES, likeness
from fourw_tracking.moments.report import Report, unit

ALIKE = 0.5  # The mean likeness to a candidate's reports that it takes to join it.
ASKED = 6  # The nearest candidates, by their vectors, that a report is compared with in full.
SAMPLED = 6  # The reports that stand for a candidate.
OPEN = 3000  # Candidates that can be joined. The one that has been silent for longest makes room.

_ROW = attrgetter("text.row")


@dataclass(eq=False)
class Candidate:
    """Reports of one happening, whatever their modes and figures."""

    slot: int
    reports: list[Report] = field(default_factory=list)


def sample(reports: Sequence[Report]) -> Sequence[Report]:
    """From across them, with the latest."""
    return reports[:: -ceil(len(reports) / SAMPLED)]


def mean_likeness(some: Sequence[Report], others: Sequence[Report], timeless: bool = False) -> float:
    return float(np.mean([likeness(each, sample(others), timeless) for each in sample(some)]))


class Grouper:
    """`candidates` has those that are open, and the closed ones that more than one post reports."""

    def __init__(self) -> None:
        self.candidates: dict[Candidate, None] = {}
        self._open: dict[int, Candidate] = {}  # By slot, in order of last use.
        self._free = list(reversed(range(OPEN)))
        self._centres = np.zeros((0, 0), np.float32)
        self._used = 0

    def add(self, report: Report) -> Candidate:
        vector = report.vectors[ROLES:].ravel()
        if not self._centres.size:
            self._centres = np.zeros((OPEN, len(vector)), np.float32)
        nearest = (-self._centres[: self._used] @ vector).argsort(kind="stable")[:ASKED].tolist()
        near = [self._open[slot] for slot in nearest if slot in self._open]
        liked = [each for score, each in self._ranked(report, near) if score >= ALIKE]
        candidate = liked[0] if liked else self._new()
        for other in liked[1:]:
            # A report that is like two candidates may show that they are one.
            if mean_likeness(candidate.reports, other.reports) >= ALIKE:
                candidate.reports = sorted(candidate.reports + other.reports, key=_ROW)
                self._close(other)
                del self.candidates[other]
        insort(candidate.reports, report, key=_ROW)
        self._open[candidate.slot] = self._open.pop(candidate.slot, candidate)
        self._centres[candidate.slot] = unit(np.sum([r.vectors[ROLES:] for r in sample(candidate.reports)], 0).ravel())
        return candidate

    def forget_before(self, time: float) -> None:
        for candidate in [each for each in self.candidates if each.reports[-1].time < time]:
            self._close(candidate)
            del self.candidates[candidate]

    def _ranked(self, report: Report, near: list[Candidate]) -> list[tuple[float, Candidate]]:
        samples = [sample(each.reports) for each in near]
        chances = iter(likeness(report, [each for own in samples for each in own]).tolist() if near else ())
        scores = [sum(next(chances) for _ in own) / len(own) for own in samples]
        return sorted(zip(scores, near, strict=True), key=lambda pair: -pair[0])

    def _new(self) -> Candidate:
        if not self._free:
            self._close(oldest := next(iter(self._open.values())))
            if len(oldest.reports) == 1 and not oldest.reports[0].text.source:
                del self.candidates[oldest]
        self.candidates[candidate := Candidate(self._free.pop())] = None
        self._used = max(self._used, candidate.slot + 1)
        return candidate

    def _close(self, candidate: Candidate) -> None:
        if self._open.get(candidate.slot) is candidate:
            del self._open[candidate.slot]
            self._centres[candidate.slot] = 0
            self._free.append(candidate.slot)
