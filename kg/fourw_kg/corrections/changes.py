"""Checking what a user wants a moment to say, against its story and domain."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypedDict

from fourw_kg.corrections import asking, finding
from fourw_kg.corrections.entry import Entry
from fourw_kg.names import everyone
from fourw_kg.roles import roles
from fourw_ontology.domain import Rule
from fourw_ontology.errors import FourwError
from fourw_ontology.headlines import vouched
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story


class Changes(TypedDict, total=False):
    """What is left out or None stays as it is, and "" removes it."""

    headline: str | None
    action: str | None  # A notation or label.
    agent: str | None
    patient: str | None
    place: str | None
    new: bool  # Whether the agent, patient or place may be one that the story does not have.
    time: str | datetime | None
    importance: float | None
    details: Mapping[str, str | int] | None


def rules_of(story: Story, recipe: Mapping[str, Any]) -> dict[str, Rule]:
    """The actions that a story's moments can have, by notation."""
    from fourw_understanding.domain_file import bundled, domain_text, read_domain

    text = recipe.get("domain") or (story.domain in bundled() and domain_text(story.domain))
    rules = {m.action.notation: Rule(m.action, ()) for m in story.moments if m.action}
    return rules | {rule.action.notation: rule for rule in (read_domain(text).rules if text else ())}


def with_changes(
    entry: Entry,
    changes: Changes,
    moment: Moment | None,
    story: Story,
    stories: Sequence[Story],
    rules: Mapping[str, Rule],
    timezone: str | None,
) -> Entry:
    """The entry that makes these changes to the moment, or that adds one if there is none."""
    for name in sorted(changes.keys() - Changes.__optional_keys__):
        raise TypeError(f"{name!r} is not part of a moment. Use {', '.join(Changes.__annotations__)}.")
    given: Mapping[str, object] = changes
    cleared = tuple(name for name in ("action", "agent", "patient", "place") if str(given.get(name)).strip() == "")
    had = rules[moment.action.notation] if moment and moment.action and "action" not in cleared else None
    rule = _rule(wanted, rules) if (wanted := asking.line(changes.get("action"), "action")) else had
    agent, patient, place = (
        asking.actor(name, story, stories, changes.get("new", False))
        for name in (changes.get("agent"), changes.get("patient"), changes.get("place"))
    )
    if place and any(one.kind != "place" for one in finding.fitting(place, story)):
        raise FourwError(f"{place.name!r} is not a place in this story. Retype it first.")
    changed = replace(
        entry,
        headline=asking.line(changes.get("headline"), "headline"),
        action=rule.action if rule and rule != had else None,
        agent=agent,
        patient=patient,
        place=place,
        cleared=cleared if moment else (),
        time=_time(changes.get("time"), moment, story, timezone),
        importance=changes.get("importance"),
        details=_outgrown(moment, had, rule) | _details(changes.get("details") or {}, moment, rule),
    )
    if not rule and (agent or patient):
        raise FourwError("A moment without an action has no agent or patient. Give it an action too.")
    if changed.importance is not None and not 0 <= changed.importance <= 1:
        raise FourwError("Importance runs from 0 to 1. Give a number such as 0.8.")
    if not moment and not (changed.headline or rule):
        raise FourwError("Say what happened, with a headline or an action.")
    if changed == entry:
        raise FourwError("Say what to change, such as the headline or the agent.")
    named = _named(changed.headline, moment, story) if moment and changed.headline else ()
    return replace(changed, wording=rule.headline if rule else None, named=tuple(map(finding.who_is, named)))


def as_confirmed(entry: Entry, moment: Moment, story: Story) -> Entry:
    """The entry with what the moment says now, which is what the journalist has checked."""
    people = everyone([story])
    return replace(
        entry,
        headline=vouched(moment.headline),
        patient=finding.who_is(people[moment.patient]) if moment.patient else None,
        places=tuple(finding.who_is(people[place]) for place in moment.places),
        venue=finding.who_is(people[moment.inherited_place]) if moment.inherited_place else None,
        details={detail.name: detail.value for detail in moment.details if detail.name != "held_because"},
        named=tuple(map(finding.who_is, _named(moment.headline, moment, story))),
    )


def _named(headline: str, moment: Moment, story: Story) -> list[Participant]:
    figuring = roles(moment)
    return [
        p for p in story.participants if p.name in headline or (p.iri in figuring and p.name.split()[-1] in headline)
    ]


def _rule(given: str, rules: Mapping[str, Rule]) -> Rule:
    labelled = (rule for rule in rules.values() if fold(rule.action.label) == fold(given))
    return rules.get(given) or next(labelled, None) or rules[asking.one_of(given, rules, "an action")]


def _time(given: str | datetime | None, moment: Moment | None, story: Story, timezone: str | None) -> datetime | None:
    if not given:
        return None
    time = asking.time(str(given), moment.begin if moment else story.begin, timezone)
    if not story.begin <= time <= story.end:
        raise FourwError(f"{time:%Y-%m-%d %H:%M:%S} UTC is outside the story's posts. Check the day and time zone.")
    return time


def _outgrown(moment: Moment | None, had: Rule | None, rule: Rule | None) -> dict[str, str | float]:
    """Removes the details that only the old action has, such as the score of a goal that did not stand."""
    lost = set(had.slots) - set(rule.slots) if had and rule else set()
    return {detail.name: "" for detail in (moment.details if moment else ()) if detail.name in lost}


def _details(given: Mapping[str, str | int], moment: Moment | None, rule: Rule | None) -> dict[str, str | float]:
    known = dict.fromkeys([*(rule.slots if rule else ()), *(d.name for d in (moment.details if moment else ()))])
    texts = {asking.one_of(name, known, "a detail"): asking.line(str(v), "detail") or "" for name, v in given.items()}
    values: dict[str, str | float] = {
        name: int(text) if re.fullmatch(r"[0-9]{1,15}", text) else text for name, text in texts.items()
    }
    if (figure := values.get("figure")) and isinstance(figure, str):
        if not re.fullmatch(r"[0-9]{1,15}\.[0-9]+", figure):
            raise FourwError(f"A figure is a number such as 1200 or 6.5, so {figure!r} will not do.")
        values["figure"] = float(figure)
    return values
