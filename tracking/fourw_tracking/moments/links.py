"""Link each moment to those that its domain says it leads to."""

from collections.abc import Sequence
from dataclasses import replace

from fourw_ontology.domain import Rule
from fourw_ontology.moment import Moment


def linked(moments: Sequence[Moment], rules: Sequence[Rule]) -> tuple[Moment, ...]:
    """Moments are in time order. Each leads to the first of an action in time, and only to its own agent's."""
    leads = {rule.action: rule.leads_to for rule in rules}
    found = list(moments)
    for place, moment in enumerate(moments):
        results = []
        for lead in leads.get(moment.action, ()) if moment.action else ():
            for later in moments[place + 1 :]:
                if (later.begin - moment.begin).total_seconds() > lead.seconds:
                    break
                is_theirs = moment.agent == later.agent or not (moment.agent and later.agent)
                if later.action and later.action.notation == lead.action and is_theirs:
                    results.append(later.iri)
                    break
        found[place] = replace(moment, leads_to=tuple(sorted(results))) if results else moment
    return tuple(found)
