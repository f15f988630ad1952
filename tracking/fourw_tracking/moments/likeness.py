"""The chance that two reports tell of one happening. It is the one test for a repeat, and `training/` fits it."""

import json
from collections.abc import Sequence
from functools import cache
from math import log1p
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fourw_tracking.moments.report import COMPARED, Report, Weights

FILE = Path(__file__).with_suffix(".json")
AGENT, PATIENT, TOPIC, PLACE, ROLES, POST, ACTION = range(len(COMPARED) + 3)
# The reader may take one role for another, so these are compared across.
CROSSED = ((AGENT, PATIENT), (PATIENT, TOPIC), (PATIENT, PLACE), (ROLES, POST))

Floats = NDArray[np.float32]


def features(report: Report, others: Sequence[Report]) -> Floats:
    """A row for each of the others. Swapping the two changes nothing."""
    cosines = np.stack([other.vectors for other in others]) @ report.vectors.T
    rows, columns = np.array(CROSSED).T
    crossed = np.maximum(cosines[:, rows, columns], cosines[:, columns, rows])
    return np.hstack([cosines.diagonal(0, 1, 2), crossed, np.array([_wording(report, o) for o in others], np.float32)])


def _wording(one: Report, other: Report) -> list[float]:
    found = list(map(shared, one.terms, other.terms))
    for role, (ours, theirs) in enumerate(zip(one.spans, other.spans, strict=True)):
        # Whether each post has the other's words for the role anywhere.
        within = covered(one.terms[role], other.terms[POST]), covered(other.terms[role], one.terms[POST])
        are_others = bool(ours and theirs and ours.kind and theirs.kind and not found[role])
        found += [bool(ours and theirs), bool(ours) != bool(theirs), min(within), max(within), are_others]
    figures = [each.figure.value for each in (one, other) if each.figure]
    return [
        *found,
        len(figures) / 2,
        (min(figures) + 1) / (max(figures) + 1) if len(figures) == 2 else 0,
        one.claim.action == other.claim.action,
        log1p(abs(one.time - other.time) / 60) / 4,
    ]


def shared(one: Weights, other: Weights) -> float:
    return sum([weight * other[term] for term, weight in one.items() if term in other])


def covered(part: Weights, whole: Weights) -> float:
    return sum([weight * weight for term, weight in part.items() if term in whole])


@cache
def _layers() -> list[Floats]:
    return [np.array(layer, np.float32) for layer in json.loads(FILE.read_bytes())]


def likeness(report: Report, others: Sequence[Report], timeless: bool = False) -> Floats:
    """If `timeless`, as if all had been posted together."""
    (inner, inner_bias, outer, outer_bias), rows = _layers(), features(report, others)
    rows[:, -1] *= not timeless
    odds: Floats = np.exp(np.maximum(rows @ inner + inner_bias, 0) @ outer + outer_bias)
    return odds / (1 + odds)
