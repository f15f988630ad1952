"""Figures that change or stay the same, and reports that deny an earlier one."""

from collections.abc import Sequence

from fourw_ontology.domain import Rule
from fourw_tracking.reports.finding import Finding, near
from fourw_tracking.reports.lexicon import lexicon, plain

DENIED = 0.45  # The share of a denial's weight that the report which it denies has the words for.
DWARFED = 20
ROUNDED = 0.8  # A round figure that is this share of a known one is that one.


def restated(found: Finding, kept: Sequence[Finding], window: int) -> Finding | None:
    """The kept report of an action that leaves a finding's own action or figure nothing to add."""
    who, group = found.subject, found.group
    for other in (each for each in kept if each.is_typed and found.is_once):
        if not (who in (other.agent, other.patient) if who else not (other.agent or other.patient)):
            continue
        has_details = found.details and found.details.items() <= other.details.items()
        if found.is_typed:
            # Two actions at once, by one person or in the same sentences, are two ways to put one happening.
            is_soon = group.begin <= other.group.begin + window
            is_in_headline = other.is_gist and other.typical[0] in group.statements and group.figure is None
            is_same = (has_details and other.action != found.action) or (who and is_soon)
            if is_in_headline or (is_same and group.voices <= 2 * other.group.voices):
                return other
        elif (has_details and not found.is_gist) or (who and found.action == other.action):
            return other
        if other.group.begin <= group.begin and allows(other, found):
            return other
    return None


def allows(earlier: Finding, later: Finding) -> bool:
    """Whether a figure only puts an earlier one more loosely, as "over 60" does 63, or is an end of its range."""
    rule, figure = later.group.rule, later.group.figure
    known = earlier.details.get(rule.slots[0]) if rule and figure is not None else None
    if isinstance(known, int) and isinstance(figure, int):
        return bool(later.bound) and figure % 10 == 0 and ROUNDED * known <= figure <= known
    return isinstance(known, str) and str(figure) in known.split("-")


def link(kept: Sequence[Finding]) -> None:
    """Give each of the reports, which are in time order, the one that it revises."""
    latest: dict[Rule | None, Finding] = {}
    for place, found in enumerate(kept):
        if found.group.figure is not None and not found.is_aside:
            earlier = latest.get(found.group.rule)
            earlier = earlier if earlier and near(found, [earlier]) else None
            found.is_aside = bool(earlier and is_dwarfed(found.group.figure, earlier.group.figure))
            if not found.is_aside:
                found.revises, latest[found.group.rule] = earlier, found
        elif is_correction(found):
            stated = (other for other in near(found, kept[:place]) if not other.group.is_negative)
            denied = max(stated, key=lambda other: found.share_in(other.stems), default=None)
            found.revises = denied if denied and found.share_in(denied.stems) >= DENIED else None


def is_dwarfed(figure: object, earlier: object) -> bool:
    """Whether a figure is so far below the last that it must count something else."""
    return isinstance(figure, int) and isinstance(earlier, int) and figure * DWARFED < earlier


def is_correction(found: Finding) -> bool:
    group = found.group
    says_so = group.most(lambda s: lexicon().find("corrections", plain(s.text.seen.line)), 0.3)
    return not (found.agent or found.is_typed) and (group.is_negative or says_so)
