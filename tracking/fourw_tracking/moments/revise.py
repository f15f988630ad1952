"""What became of a report: which figure took over from which, who denied it, and whether it was reported afresh."""

from collections.abc import Sequence

from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.report import Report

LEAST_DENIALS = 1.5  # The summed certainty of the voices that deny it.
DENIED_SHARE = 0.08  # Of the voices that report it.
AFRESH = 3  # How many times as many voices as denied it must report it afterwards.


def revise(counts: Sequence[Finding]) -> None:
    """A total revises the standing one only if it takes over from it. A stale or rival one revises nothing."""
    standing: Finding | None = None
    for finding in counts:
        if len(finding.voices) >= sum(each.time >= finding.begin for each in (standing.voices if standing else ())):
            finding.revises, standing = standing, finding
        else:
            finding.is_stale = True


def is_denied(finding: Finding) -> bool:
    weight = sum(report.claim.certainty for report in finding.denials)
    return weight >= max(LEAST_DENIALS, DENIED_SHARE * finding.support)


def afresh(finding: Finding) -> list[Report]:
    """The voices that report it after the last denial, if they are enough to outweigh the denials."""
    later = [each for each in finding.voices if each.time > finding.denials[-1].time and each.claim.mode == "done"]
    return later if len(later) >= AFRESH * len(finding.denials) else []


def is_disputed(finding: Finding) -> bool:
    """The status follows the latest word."""
    return is_denied(finding) and not afresh(finding)
