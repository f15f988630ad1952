"""Rank reported moments, so that the key ones are a recap."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import log1p, sqrt

from fourw_ontology.moment import KEY_IMPORTANCE
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.roles import Roles
from fourw_tracking.text.lexicon import listed

RECAP = 12  # Key moments.
MAJOR, SPEECH = 1.5, 0.8  # The weights of those kinds of verb.
OUTDATED = 0.4  # That of a plan, a denial or a figure that no longer stands.
AGAIN = 0.85  # What is left of a moment's weight for each louder one with its action.


def importances(found: Mapping[Finding, Roles]) -> Iterator[tuple[Finding, float]]:
    revised = {finding.revises for finding in found if finding.mode == "done"}
    weights = {}
    for finding, roles in found.items():
        kind = MAJOR if roles.action in listed("verbs", "major") else SPEECH if roles.is_speech else 1
        is_current = finding.mode == "done" and not (finding in revised or finding.is_stale)
        weights[finding] = log1p(reach(finding) / finding.needed) * kind * (1 if is_current else OUTDATED)
    told = Counter[str]()
    for finding in sorted(found, key=weights.__getitem__, reverse=True):
        weights[finding] *= AGAIN ** told[found[finding].action]
        told[found[finding].action] += 1
    recap = min(RECAP, len(found) // 2 + 2)
    for place, finding in enumerate(sorted(found, key=weights.__getitem__, reverse=True), 1):
        key, lesser = 1 - (1 - KEY_IMPORTANCE) * place / recap, (KEY_IMPORTANCE - 0.05) * sqrt(recap / place)
        yield finding, round(key if place <= recap else lesser, 2)


def reach(finding: Finding | None) -> float:
    """The latest figure speaks for those that it revised."""
    total = 0.0
    while finding:
        total, finding = total + finding.support + len(finding.echoes) / 2, finding.revises
    return total
