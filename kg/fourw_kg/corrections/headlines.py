"""Keeping a headline true when its moment or its participants change."""

import re
from collections.abc import Iterable, Mapping

from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant

PLAIN = "{label}[: {agent}]"
NOBODY = "someone"
_TALK = re.compile(r"Talk of ([^:]*)(?:: (.*))?")

People = Mapping[str, Participant]


def short_forms(who: Participant) -> list[str]:
    """The name, and for a person each ending of it, longest first."""
    words = who.name.split()
    endings = [] if who.kind in ("organisation", "place") else range(1, len(words))
    return [who.name, *(" ".join(words[start:]) for start in endings)]


def swapped(text: str, swaps: Mapping[str, str], kept: Iterable[str] = ()) -> str:
    """Replace whole words all at once. What is `kept` stays, even where it holds one of them.

    >>> swapped("Reis on for Ana Reis", {"Reis": "Roux"}, ["Ana Reis"])
    'Roux on for Ana Reis'
    """
    if not any(old in text for old in swaps):
        return text
    written = sorted((each for each in {*swaps, *kept} if each and each in text), key=len, reverse=True)
    pattern = rf"(?<![\w-])(?<!\d[.,])({'|'.join(map(re.escape, written))})(?![\w-]|[.,]\d)"
    return re.sub(pattern, lambda found: swaps.get(found[0], found[0]), text)


def renamed(text: str, old: Participant, new: Participant, others: Iterable[Participant], figures: bool) -> str:
    """The text with the new name. Short forms are looked for only if the participant `figures` in its moment."""
    forms = [*short_forms(old), *(alias for alias in old.aliases if not alias.islower())] if figures else [old.name]
    still = short_forms(new)
    swaps = {form: new.name for form in forms if form not in still or form == old.name}
    text = swapped(text, swaps, [new.name, *(other.name for other in others)])
    same = "|".join(map(re.escape, still))
    return re.sub(rf"(?<=^Talk of )({same}) and ({same})(?=:|$)", lambda _: new.name, text)


def without(moment: Moment, who: Participant, people: People) -> str:
    """The headline once this is no participant. Where it is merely a word in a sentence, it stays."""
    forms = [*short_forms(who), *who.aliases]
    if not moment.action and (talk := _TALK.fullmatch(moment.headline)):
        names = " and ".join(name for name in talk[1].split(" and ") if name not in forms and talk[1] not in forms)
        return "Talk of " + (": ".join(filter(None, (names, talk[2]))) or "the story")
    text = moment.headline.replace(f" ({who.name})", "")
    if who.iri not in (moment.agent, moment.patient):
        return text
    return _opened(swapped(text, dict.fromkeys(forms, NOBODY), (p.name for p in people.values() if p != who)))


def worded(wording: str, moment: Moment, people: People, shown: str = "") -> str | None:
    """The domain's headline, with names as short as they are in `shown`. None if a blank that it needs has no value."""
    from fourw_tracking.moments.headlines import can_fill, filled

    values = {detail.name: str(detail.value) for detail in moment.details}
    values |= {"label": moment.action.label} if moment.action else {}
    for role, iri in (("agent", moment.agent), ("patient", moment.patient)):
        if iri:
            values[role] = next((form for form in short_forms(people[iri]) if form in shown), people[iri].name)
    return filled(wording, values) if can_fill(wording, values) else None


def reworded(before: Moment, after: Moment, wording: str | None, people: People) -> str:
    """A headline that the domain worded is worded again. In any other, each old value gives way to the new one."""
    text = before.headline
    if after.action != before.action:
        if not after.action:
            names = [people[iri].name for iri in (before.agent, before.patient) if iri]
            return f"Talk of {' and '.join(names) or 'the story'}"
        return worded(wording or PLAIN, after, people, text) or worded(PLAIN, after, people, text) or text
    if wording and worded(wording, before, people, text) == text:
        stayed = {before.agent, before.patient} & {after.agent, after.patient}
        shown = " ".join(form for iri in stayed if iri for form in short_forms(people[iri]) if form in text)
        return worded(wording, after, people, shown) or worded(PLAIN, after, people, shown) or text
    names = [p.name for p in people.values()]
    now = {detail.name: detail.value for detail in after.details}
    swaps: dict[str, str] = {}
    for detail in (detail for detail in before.details if detail.value != now.get(detail.name)):
        if detail.name not in now:
            text = text.replace(f" ({detail.value})", "")
        forms = dict.fromkeys([str(detail.value), _spelled(detail.value)], _spelled(now.get(detail.name, "?")))
        # A value that the headline gives in other words, such as a number spelled out, must not stay behind.
        unfound = swapped(text, forms, names) == text and detail.name in now
        if unfound and wording and f"{{{detail.name}}}" in wording and (again := worded(wording, after, people, text)):
            return again
        swaps |= forms
    if len(before.places) == len(after.places) == 1:
        swaps[people[before.places[0]].name] = people[after.places[0]].name
    cast: dict[str, str] = {}
    for old, new in ((before.agent, after.agent), (before.patient, after.patient)):
        if old and old != new:
            known = [*short_forms(people[old]), *people[old].aliases]
            cast |= dict.fromkeys([*known, *map(str.upper, known)], people[new].name if new else NOBODY)
    # What follows a speaker's name is what was said, in which the old speaker may still figure.
    speaker, says, said = text.partition(" says: ")
    return _opened(swapped(speaker, swaps | cast, names) + says + swapped(said, swaps, names))


def vouched(text: str) -> str:
    """A headline without the warning that nobody has confirmed it."""
    rest = text.removeprefix("Unconfirmed: ")
    return text if rest == text else rest[:1].upper() + rest[1:]


def _spelled(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else value


def _opened(text: str) -> str:
    return NOBODY.capitalize() + text.removeprefix(NOBODY) if text.startswith(NOBODY) else text
