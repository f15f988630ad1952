"""Turn happenings into typed moments, with their agents, details and headlines."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fourw_ontology.headlines import filled
from fourw_ontology.moment import Detail, Moment
from fourw_tracking.bursts.topics import Topic
from fourw_tracking.contest.following import sides_of_people
from fourw_tracking.moments.drafts import Drafter
from fourw_tracking.moments.rush.details import Samples, number_details
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.spans import Words


class Actors(NamedTuple):
    """Who did it, and to whom."""

    agent: Words | None
    patient: Words | None


def roles_of(happening: Happening, identities: Identities) -> Actors:
    """A role that the action does not require takes two voices, as the action itself did."""
    agents, patients = happening.agents, happening.patients
    agent = identities.voted(agents) if happening.key or agents.total() >= 2 else None
    patient = identities.voted(patients) if patients.total() >= 2 else None
    return Actors(agent, patient if patient != agent else None)


def typed_moments(roles: Mapping[Happening, Actors], topics: Mapping[object, Topic], drafter: Drafter) -> list[Moment]:
    if not roles:
        return []
    domain, roster = drafter.choices.domain, drafter.roster
    samples = Samples((seen for each in roles for seen in each.backing.sample), domain, drafter.choices.language)
    sides = (
        sides_of_people(list(roles), domain.contest, roster.resolver, samples)
        if domain.contest and roster.sides
        else {}
    )
    return [
        typed(happening, who, sides.get(who.agent[-1]) if who.agent else None, topics[happening], drafter, samples)
        for happening, who in roles.items()
    ]


def typed(
    happening: Happening, roles: Actors, side: int | None, topic: Topic, drafter: Drafter, samples: Samples
) -> Moment:
    rule, backing, roster, choices = happening.rule, happening.backing, drafter.roster, drafter.choices
    values = {"label": rule.action.label} | {
        role: roster.short_name(who) for role, who in roles._asdict().items() if who
    }
    teams = [roster.participants[who] for who in roster.sides]
    details = []
    if "side" in rule.slots and side is not None:
        details.append(Detail("side", teams[side].name, teams[side].iri))
    if "score" in rule.slots and (score := happening.oriented) and teams:
        details.append(Detail("score", f"{score[0]}-{score[1]}"))
        values["result"] = f"{teams[0].name} {score[0]}-{score[1]} {teams[1].name}"
    for slot in choices.domain.slots:
        if slot.name in rule.slots:
            numbers = number_details(slot, backing.sample, samples)
            details += numbers
            values |= {slot.name: "+".join(str(detail.value) for detail in numbers)} if numbers else {}
    moment = drafter.draft(happening.begin, backing, topic, *drafter.screened_summary(backing.sample, topic))
    return replace(
        moment,
        headline=filled(rule.headline, {detail.name: str(detail.value) for detail in details} | values),
        template=rule.headline,
        action=rule.action,
        agent=roster.participants[roles.agent].iri if roles.agent else None,
        patient=roster.participants[roles.patient].iri if roles.patient else None,
        details=tuple(sorted([*details, *moment.details], key=lambda detail: detail.name)),
        confidence=happening.confidence,
        importance=round(min(1.0, rule.importance + 0.05 * (1 - happening.needed / happening.support)), 2),
    )
