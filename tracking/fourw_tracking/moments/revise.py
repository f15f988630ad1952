"""What became of a report: which figure took over from which, who denied it, and whether it was reported afresh."""

from collections.abc import Iterable

from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.group import mean_likeness
from fourw_tracking.moments.report import Report

SAME_COUNT, KIN = 0.6, 0.25
AFTERWARDS = 6 * 3600  # Seconds after a figure's last voice for which those of the standing one count against it.
COMPARED = 30  # The latest figures that a new one may revise.
LEAST_DENIALS = 1.5  # The summed certainty of the voices that deny it.
DENIED_SHARE = 0.08  # Of the voices that report it.
AFRESH = 3  # How many times as many voices as denied it must report it afterwards.


def revise(found: Iterable[Finding]) -> None:
    """Link the totals of one thing at one incident. They are in time order.

    A total revises the standing one only if it takes over from it. A stale or rival one revises nothing.
    """
    standing: list[Finding] = []
    for finding in (each for each in found if each.figure and not each.figure.is_further and each.mode == "done"):
        alike = {old: sameness(finding, old) for old in standing[-COMPARED:]}
        if (old := max(alike, key=alike.__getitem__, default=None)) and alike[old] >= SAME_COUNT:
            until = finding.voices[-1].time + AFTERWARDS
            finding.is_stale = len(finding.voices) < sum(finding.begin <= each.time <= until for each in old.voices)
            if finding.is_stale:
                continue
            finding.revises = old
            standing.remove(old)
        standing.append(finding)


def sameness(one: Finding, other: Finding) -> float:
    """Their likeness, with a head start if their reports were grouped together."""
    return mean_likeness(one.voices, other.voices, timeless=True) + KIN * bool(one.kin and one.kin is other.kin)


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
