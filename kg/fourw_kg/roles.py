"""The part that each participant has in a moment."""

from typing import Literal

from fourw_ontology.moment import Moment

Role = Literal["agent", "patient", "place", "named"]


def roles(moment: Moment) -> dict[str, Role]:
    """Each participant's IRI with its strongest role. An inherited place has none, as nobody reported it."""
    found: dict[str, Role] = {mention.participant: "named" for mention in moment.mentions}
    for detail in moment.details:
        if detail.participant:
            found[detail.participant] = "named"
    for place in moment.places:
        found[place] = "place"
    if moment.patient:
        found[moment.patient] = "patient"
    if moment.agent:
        found[moment.agent] = "agent"
    return found
