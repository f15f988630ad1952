"""What a moment is made of, for comparing it with others."""

from collections.abc import Mapping
from typing import NamedTuple

from fourw_kg.roles import roles
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant


class Feature(NamedTuple):
    kind: str
    name: str
    participant: str | None = None  # Keeps namesakes apart.


def features(moment: Moment, people: Mapping[str, Participant]) -> set[Feature]:
    """Its action, its concepts, and those who figure in it."""
    found = {Feature("participant", people[who].name, who) for who in roles(moment)}
    found.update(Feature("concept", concept.name) for concept in moment.concepts)
    return found | {Feature("action", moment.action.label)} if moment.action else found
