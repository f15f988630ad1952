"""Wording a headline from a template and a moment's parts."""

import re
from collections.abc import Mapping

from fourw_ontology.moment import Moment

_BLANK = re.compile(r"\\([][{}\\])|\{([\w:%.~-]+)\}")
_OPTIONAL = re.compile(r"(\\.)|\[((?:\\.|[^]\\])*)\]")
_OPENING = re.compile(r"(Reported|Unconfirmed|\{source\} says?(, unconfirmed)?): ")


def filled(template: str, values: Mapping[str, str]) -> str:
    """A part in square brackets is left out unless all its blanks have values.

    >>> filled("{label}[, {minute}']: {agent}[ ({side})]", {"label": "Try", "agent": "Roux", "side": "Reds"})
    'Try: Roux (Reds)'
    """
    kept = _OPTIONAL.sub(lambda part: part[1] or (part[2] if can_fill(part[2], values) else ""), template)
    return _BLANK.sub(lambda blank: blank[1] or values.get(blank[2], ""), kept).strip(" :,")


def can_fill(template: str, values: Mapping[str, str]) -> bool:
    """Whether every blank outside square brackets has a value."""
    return values.keys() >= needed(template)


def needed(template: str) -> set[str]:
    return {name for _, name in _BLANK.findall(_OPTIONAL.sub(r"\1", template)) if name}


def literal(text: str) -> str:
    """The template that gives this text.

    >>> filled(literal("a {b} [c]"), {})
    'a {b} [c]'
    """
    return re.sub(r"[][{}\\]", r"\\\g<0>", text)


def worded(template: str, values: Mapping[str, str]) -> str:
    """As `filled`, with a capital at the start and after the opening that says on whose word it rests.

    >>> worded("{source} says: {agent} close {patient}", {"source": "mayor", "agent": "police", "patient": "road"})
    'Mayor says: Police close road'
    """
    parts = [template]
    if opening := _OPENING.match(template):
        unsourced = "Unconfirmed" if opening[2] else "Reported"
        parts = [opening[1] if can_fill(opening[1], values) else unsourced, template[opening.end() :]]
    return ": ".join(_capital(filled(part, values)) for part in parts)


def vouched(text: str) -> str:
    """A headline or template without the warning that it is only a report."""
    rest = text.removeprefix("Unconfirmed: ").removeprefix("Reported: ")
    return text.replace(", unconfirmed: ", ": ", 1) if rest == text else _capital(rest)


def values_of(moment: Moment, names: Mapping[str, str]) -> dict[str, str]:
    """The values of the blanks, given a name for each participant's IRI."""
    values = {d.name: names.get(d.participant or "") or spelled(d.value) for d in moment.details}
    values |= {name: f"{values[name]}+{values[added]}" for name in values if (added := f"{name}-added") in values}
    values |= {"label": moment.action.label} if moment.action else {}
    return values | {blank: names[iri] for blank, iri in blanks_of(moment).items() if iri in names}


def blanks_of(moment: Moment) -> dict[str, str]:
    """The IRIs of the participants who have blanks of their own."""
    roles = {"agent": moment.agent, "patient": moment.patient, "place": next(iter(moment.places), None)}
    return {blank: iri for blank, iri in ({d.name: d.participant for d in moment.details} | roles).items() if iri}


def spelled(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:,}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
