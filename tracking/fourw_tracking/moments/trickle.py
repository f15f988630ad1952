"""The onset of what the reader finds, whose reports may trickle in over hours: cut a candidate into its findings."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt

from fourw_ontology.claim import Mode
from fourw_tracking.moments.report import Report
from fourw_tracking.moments.support import independent
from fourw_tracking.text.figures import Figure

STRAY = 8  # A first report is a stray if the next comes this many times later than the rush then takes.
DENIED_SHARE = 0.08  # Of a finding's voices, that must deny it.


@dataclass(frozen=True)
class Support:
    """A busier story needs more voices.

    >>> Support(reaction=0.5).needed(posts_an_hour=100)
    5.0
    """

    reaction: float = 0.1
    minimum: float = 1.7  # Two voices, if the reader is fairly sure of both.

    def needed(self, posts_an_hour: float) -> float:
        return max(self.minimum, self.reaction * sqrt(posts_an_hour))


@dataclass(eq=False)
class Finding:
    """Reports of one happening in one mode and with one figure, from its onset on. It becomes a moment."""

    reports: list[Report]
    mode: Mode
    needed: float
    figure: Figure | None = None
    doubts: int = 0  # Voices that tell of it as old or slight.
    echoes: list[Report] = field(default_factory=list)  # Those that count towards it and do not give its figure.
    denials: list[Report] = field(default_factory=list)
    revises: "Finding | None" = None
    is_stale: bool = False  # Whether most voices went on giving another figure.

    def __post_init__(self) -> None:
        self.voices = independent(self.reports)

    @property
    def begin(self) -> float:
        return self.reports[0].time

    @property
    def support(self) -> float:
        return sum(report.claim.certainty for report in self.voices)

    @property
    def is_sourced(self) -> bool:
        return any(report.text.source for report in self.reports)

    @property
    def is_backed(self) -> bool:
        return self.is_sourced or (self.support >= self.needed and self.doubts < len(self.voices))

    @property
    def is_disputed(self) -> bool:
        """The status follows the latest word: more voices must report it afresh than denied it."""
        denials = independent(self.denials)
        if len(denials) < max(2, DENIED_SHARE * len(self.voices)):
            return False
        return sum(report.time > denials[-1].time for report in self.voices) <= max(len(denials), len(self.voices) / 2)


def findings(reports: Sequence[Report], needed: Callable[[float], float], window: int) -> Iterator[Finding]:
    """Those of one candidate's reports, which are in time order. `needed` is the support that it takes at a time."""
    modes: defaultdict[Mode, list[Report]] = defaultdict(list)
    for report in reports:
        modes["done" if report.claim.mode == "hedged" else report.claim.mode].append(report)

    def found(own: list[Report], mode: Mode, figure: Figure | None = None) -> Finding | None:
        own = from_onset(own, window)
        doubts = len(independent(modes["background"])) * len(own) // len(reports)
        finding = Finding(own, mode, needed(own[0].time), figure, doubts) if own else None
        return finding if finding and finding.is_backed else None

    by_figure: defaultdict[tuple[float, bool], list[Report]] = defaultdict(list)
    for report in modes["done"]:
        if report.figure:
            by_figure[report.figure.value, report.figure.is_further].append(report)
    counted = (
        found(own, "done", Counter(each.figure for each in own).most_common(1)[0][0]) for own in by_figure.values()
    )
    done = sorted(filter(None, counted), key=lambda finding: finding.begin)
    given = {report for finding in done for report in finding.reports}
    rest = [report for report in modes["done"] if report not in given]
    # Reports with no figure are news of their own only until there is one.
    if plain := found([each for each in rest if not done or each.time < done[0].begin], "done"):
        done.insert(0, plain)
    for report in (each for each in rest if done and each.time >= done[0].begin):
        standing = done[bisect_right(done, report.time, key=lambda finding: finding.begin) - 1]
        standing.echoes += [report] if standing.figure else []
    revise([finding for finding in done if finding.figure and not finding.figure.is_further])
    for finding in done:
        finding.denials = [each for each in modes["denied"] if is_denial_of(each, finding)]
    yield from done
    # Talk of what will be is no news once it is done, and a denial is its own only where nothing else shows it.
    plan = found([each for each in modes["planned"] if not done or each.time < done[0].begin], "planned")
    if plan and (not done or done[0].begin - plan.begin > window):
        yield plan
    if (denial := found(modes["denied"], "denied")) and (not done or any(each.is_disputed for each in done)):
        denial.revises = next((each for each in done if each.is_disputed and each.begin < denial.begin), None)
        yield denial


def from_onset(reports: list[Report], window: int) -> list[Report]:
    """Without the stray reports that come long before the rest, such as a guess that proved right."""
    times = [report.time for report in reports]
    for place in reversed(range(1, len(times) // 5 + 1)):
        if times[place] - times[place - 1] > max(window, STRAY * (times[2 * place + 2] - times[place])):
            return reports[place:]
    return reports


def is_denial_of(denial: Report, finding: Finding) -> bool:
    return not (denial.figure and finding.figure) or denial.figure.value == finding.figure.value


def revise(counts: list[Finding]) -> None:
    """A figure revises the standing one only if it takes over from it. A stale or rival one revises nothing."""
    standing = None
    for finding in counts:
        since = standing.voices[bisect_left(standing.voices, finding.begin, key=lambda r: r.time) :] if standing else []
        if len(finding.voices) >= len(since):
            finding.revises, standing = standing, finding
        else:
            finding.is_stale = True
