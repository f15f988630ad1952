"""The onset of what the reader finds, whose reports may trickle in over hours: cut a candidate into its findings."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from fourw_ontology.claim import Mode
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.report import Report
from fourw_tracking.moments.revise import is_denied
from fourw_tracking.moments.support import independent
from fourw_tracking.text.figures import Figure
from fourw_tracking.text.lexicon import listed

RUSH = 4  # Reports by whose pace an onset is judged.
QUICKER = 10  # How many times faster than the last few they must come, to be of a new occasion.
PAUSE, GAP = 0.2, 3  # And the silence just before them must last this many windows, and this many of their own gaps.
STRAY = 3  # A figure's reports are strays if it later comes this many times as often.
COUNTED = 0.5  # The share of an action's reports that give figures, from which a new figure is news.

_BEGIN = attrgetter("begin")


def occasions(reports: list[Report], window: int) -> list[list[Report]]:
    """Cut where reports suddenly come much faster. That also cuts off strays, such as a guess that proved right."""
    times, cuts = [report.time for report in reports], [0]
    for place in range(1, len(times) - RUSH + 1):
        back = min(place - cuts[-1], RUSH - 1)
        before, after = (
            (times[place] - times[place - back]) / back,
            (times[place + RUSH - 1] - times[place]) / (RUSH - 1),
        )
        if before > QUICKER * after and times[place] - times[place - 1] > max(PAUSE * window, GAP * after):
            cuts.append(place)
    return [reports[start:end] for start, end in pairwise([*cuts, len(reports)]) if end]


class Trickle:
    """One candidate's reports, which are in time order. `needed` gives the support that it takes at a time."""

    def __init__(self, reports: Sequence[Report], needed: Callable[[float], float], window: int) -> None:
        self.needed, self.window, self.count = needed, window, len(reports)
        self.modes: defaultdict[Mode, list[Report]] = defaultdict(list)
        for report in reports:
            self.modes["done" if report.claim.mode == "hedged" else report.claim.mode].append(report)

    def findings(self) -> Iterator[Finding]:
        done = self._done()
        denials = independent(self.modes["denied"])
        for report in denials if done else ():
            # A denial is of the latest occasion, and of its own figure if it gives one.
            earlier = [each for each in done if each.begin <= report.time + self.window and is_about(report, each)]
            for finding in earlier[-1:]:
                finding.denials.append(report)
        yield from done
        # Talk of what will be is no news once it is done.
        plans = [each for each in self.modes["planned"] if not done or each.time < done[0].begin - self.window]
        yield from self._backed(plans, "planned")[:1]
        denied = [finding for finding in done if is_denied(finding)]
        for denial in (
            self._backed(denied[0].denials if denied else denials, "denied")[:1] if denied or not done else ()
        ):
            denial.revises = denied[0] if denied and denied[0].begin < denial.begin else None
            yield denial

    def _done(self) -> list[Finding]:
        reports = self.modes["done"]
        counts = self._counts(reports)
        counted = {report for finding in counts for report in finding.reports}
        # Reports with no figure are news of their own only until there is one.
        plain = [each for each in reports if each not in counted and not (counts and each.time >= counts[0].begin)]
        found = self._backed(plain, "done")
        for finding in found:
            figure, voices = Counter(each.figure for each in finding.voices).most_common(1)[0]
            finding.figure = figure if not counts and voices > max(1, COUNTED * len(finding.voices)) else None
        later = [each for each in reports if counts and each not in counted and each.time >= counts[0].begin]
        for report in later:
            counts[bisect_right(counts, report.time, key=_BEGIN) - 1].echoes.append(report)
        found += self._backed(later, "done")[1:]  # A fresh rush may be of something else.
        return sorted(found + counts, key=_BEGIN)

    def _counts(self, reports: list[Report]) -> list[Finding]:
        """A finding for each figure that is backed, where the figures are the point."""
        by_figure: defaultdict[tuple[float, bool], list[Report]] = defaultdict(list)
        for report in reports:
            if report.figure:
                by_figure[report.figure.value, report.figure.is_further].append(report)
        firsts = (self._backed(own, "done", usual_figure(own))[:1] for own in by_figure.values())
        counts = sorted((finding for first in firsts for finding in first), key=_BEGIN)
        counting = sum(report.claim.action in listed("verbs", "counting") for report in reports)
        is_changing = len(counts) > 1 and sum(map(len, by_figure.values())) >= COUNTED * len(reports)
        kin = independent(reports)
        for finding in counts:
            finding.kin = kin
        return counts if is_changing or counting >= COUNTED * len(reports) else []

    def _backed(self, reports: list[Report], mode: Mode, figure: Figure | None = None) -> list[Finding]:
        """A figure is told once, so its first occasion of any size takes the later ones."""
        parts, found = occasions(reports, self.window), []
        for number, own in enumerate(parts):
            doubts = len(independent(self.modes["background"])) * len(own) // self.count
            is_stray = figure and STRAY * len(own) < max(map(len, parts))
            if not is_stray and Finding(own, mode, needed := self.needed(own[0].time), figure, doubts).is_backed:
                whole = [each for part in parts[number:] for each in part] if figure else own
                found.append(Finding(whole, mode, needed, figure, doubts))
        return found


def usual_figure(reports: list[Report]) -> Figure | None:
    return Counter(report.figure for report in reports).most_common(1)[0][0]


def is_about(denial: Report, finding: Finding) -> bool:
    return not finding.figure or bool(denial.figure and denial.figure.value == finding.figure.value)
