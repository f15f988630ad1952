"""Keeping a headline true when its moment or its participants change."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from fourw_ontology.headlines import blanks_of, filled, literal, needed, spelled, values_of, worded
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant

People = Mapping[str, Participant]

_UNKNOWN = {"agent": "someone", "patient": "someone", "named": "someone", "place": "somewhere"}


def reworded(before: Moment, after: Moment, was: People, now: People, usual: str = "") -> Moment:
    """`after`, with its headline worded from the template of `before`, or else from its action's `usual` one.

    `now` gives the participants by their old IRIs as well as by their new ones.
    """
    text, blanks = before.headline, blanks_of(before)
    figuring = [*blanks.values(), *(mention.participant for mention in before.mentions)]
    written = _written(text, was, figuring)
    then, names = _names(written, was, now)
    named = [iri for iri in dict.fromkeys(written.values()) if iri in figuring]
    old = values_of(before, then) | _listed([then[iri] for iri in named])
    new = values_of(after, names) | _listed([names[now[iri].iri] for iri in named if iri in now])
    new |= {iri: names[now[iri].iri] if iri in now else then[iri] for iri in written.values()}
    if old | {iri: then[iri] for iri in written.values()} == new:
        return after
    changed = [d for d in before.details if not d.participant and old[d.name] != new.get(d.name)]
    template = next((one for one in (before.template, usual) if one and worded(one, old).lower() == text.lower()), "")
    if not template:
        numbers = {form: d.name for d in changed for form in (str(d.value), spelled(d.value), old[d.name])}
        talk = {old["named"]: "named"} if len(named) > 1 else {}
        template = _derived(text, written | numbers | talk, {iri: blank for blank, iri in blanks.items()})
        # A value that the headline gives in other words, such as a number spelled out, must not stay behind.
        if any(d.name in new and f"{{{d.name}}}" in usual and f"{{{d.name}}}" not in template for d in changed):
            template = usual
    unknown = {blank: _UNKNOWN.get(blank, "?") for blank in needed(template) - {"source"}}
    return replace(after, headline=worded(template, unknown | new))


def renamed(text: str, was: People, now: People) -> str:
    """Text that a journalist typed, with the names that its participants have now."""
    written = _written(text, was, was)
    then, names = _names(written, was, now)
    is_same = all(then[iri] == names[iri] for iri in written.values())
    return text if is_same else filled(_derived(text, written, {}), names)


def _derived(text: str, parts: Mapping[str, str], roles: dict[str, str]) -> str:
    """A template for a headline that has none, with a blank in place of each part's words.

    Only the first use of a name is its role: a speaker may also figure in what was said.

    >>> _derived("Reis says: Reis won (Reds)", {"Reis": "a", "Reds": "side"}, {"a": "agent"})
    '{agent} says: {a} won[ ({side})]'
    """
    pieces = _pattern(parts).split(text)
    pieces[::2] = map(literal, pieces[::2])
    pieces[1::2] = (f"{{{roles.pop(parts[words], parts[words])}}}" for words in pieces[1::2])
    return re.sub(r" \(\{[\w-]+\}\)", r"[\g<0>]", "".join(pieces))


def _pattern(forms: Collection[str]) -> re.Pattern[str]:
    """Any of the forms as whole words, the longest first."""
    either = "|".join(map(re.escape, sorted(filter(None, forms), key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![\w-])(?<!\d[.,])({either})(?![\w-]|[.,]\d)")


def _short_forms(who: Participant) -> list[str]:
    """Each ending of a person's name."""
    words = who.name.split() if who.is_named and who.kind in ("person", "unknown") else []
    return [" ".join(words[start:]) for start in range(1, len(words))]


def _written(text: str, people: People, figuring: Collection[str]) -> dict[str, str]:
    """The names in a text, in order, with their IRIs. Short forms are those of the `figuring`, the first first."""
    forms = {who.name: iri for iri, who in people.items() if who.is_named}
    cast = [(iri, people[iri]) for iri in reversed([*figuring]) if iri in people]
    forms |= {form: iri for iri, who in cast for form in (*_short_forms(who), *who.aliases) if not form.islower()}
    for iri, who in cast:
        forms |= dict.fromkeys([who.name.upper(), who.name[:1].upper() + who.name[1:], who.name], iri)
    return {form: forms[form] for form in _pattern([form for form in forms if form in text]).findall(text)}


def _names(written: Mapping[str, str], was: People, now: People) -> tuple[dict[str, str], dict[str, str]]:
    """What a headline called each participant, and calls them now. A short form stays while it is still theirs."""
    then, names = {iri: who.name for iri, who in was.items()}, {who.iri: who.name for who in now.values()}
    for form, iri in written.items():
        if form.lower() != was[iri].name.lower():
            then[iri] = form
            if (who := now.get(iri)) and (who.name == was[iri].name or form in _short_forms(who)):
                names[who.iri] = form
    return then, names


def _listed(names: list[str]) -> dict[str, str]:
    return {"named": " and ".join(dict.fromkeys(names))} if names else {}
