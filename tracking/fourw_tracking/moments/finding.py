"""A finding: reports of one happening, in one mode and with one figure, from its onset on. It becomes a moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fourw_ontology.claim import Mode
from fourw_tracking.moments.report import Report
from fourw_tracking.moments.support import independent
from fourw_tracking.text.figures import Figure


@dataclass(eq=False)
class Finding:
    """Its lists are in time order."""

    reports: list[Report]
    mode: Mode
    needed: float
    figure: Figure | None = None
    doubts: int = 0  # Voices that tell of it as old or slight.
    kin: Sequence[Report] = ()  # The reports of the same happening with other figures or none.
    echoes: list[Report] = field(default_factory=list)  # Those that count towards it and do not give its figure.
    denials: list[Report] = field(default_factory=list)  # One for each voice.
    revises: "Finding | None" = None
    is_stale: bool = False  # Whether most voices went on giving another figure.

    def __post_init__(self) -> None:
        self.voices = independent(self.reports)

    def begin_with(self, first: Report) -> None:
        """Leave out the reports from before the first that states it."""
        self.reports = self.reports[self.reports.index(first) :]
        self.voices = independent(self.reports)

    def take(self, earlier: "Finding") -> None:
        self.reports = sorted(earlier.reports + self.reports, key=lambda report: report.text.row)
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
