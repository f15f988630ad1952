"""Which moments of a rebuilt story may be a report that a journalist corrected, though they no longer fit it.

A rebuild may give a report another agent, action or time, or split it in two. Publishing it again would undo the
journalist's work, and correcting the wrong moment would be as bad, so such moments are held until they look.
"""

from fourw_kg.corrections import finding
from fourw_kg.corrections.entry import Entry, Which
from fourw_kg.roles import roles
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story

_FAR = 5  # How many times the usual reach a report may move if it keeps its action and agent.


def bystanders(target: Moment, story: Story) -> tuple[Which, ...]:
    """The other moments that are like the target now, so that they are not taken for it later."""
    others = _resembling(finding.which_is(target, story), story)
    return tuple(finding.which_is(moment, story) for moment in others if moment.iri != target.iri)


def suspects(entry: Entry, story: Story, *, is_applied: bool) -> set[str]:
    """The IRIs of the moments that may say what the entry put right or kept back, or differ from what it confirmed."""
    which = None if entry.duplicate else entry.moment
    if not which or (entry.kind not in ("hold", "retract") if is_applied else _only_weighs(entry)):
        return set()
    found = _second_tellings(which, story) if is_applied else _resembling(which, story)
    iris = {moment.iri for moment in found if moment.status != "retracted"}
    for bystander in entry.bystanders:
        same = finding.fitting_moments(bystander, story)
        if len(same) == 1 and finding.shared(bystander, same[0]) >= finding.shared(which, same[0]):
            iris.discard(same[0].iri)
    return iris


def _only_weighs(entry: Entry) -> bool:
    said = (entry.headline, entry.time, entry.action, entry.agent, entry.patient, entry.place, entry.details)
    return entry.kind == "edit" and not any((*said, entry.cleared, entry.lapsed))


def _second_tellings(which: Which, story: Story) -> list[Moment]:
    borrowers = [moment for moment in story.moments if 3 * finding.shared(which, moment) > len(moment.evidence)]
    return [*finding.near(which, finding.alike(which, story), story), *borrowers]


def _resembling(which: Which, story: Story) -> list[Moment]:
    reach, words = finding.reach(story), set(which.keywords)
    agents = {who.iri for who in finding.fitting(which.agent, story, loosely=True)} if which.agent else set()

    def resembles(moment: Moment) -> bool:
        apart = abs(moment.begin - which.time)
        same_action = moment.action is not None and moment.action.notation == which.action
        same_words = 2 * len(words.intersection(keyword.word for keyword in moment.keywords)) >= max(1, len(words))
        return bool(
            finding.shared(which, moment)
            or (apart <= reach and (same_action or same_words or agents.intersection(roles(moment))))
            or (apart <= _FAR * reach and same_action and (moment.agent in agents or not which.agent))
            or (same_words and len(words) > 2 and not which.action)  # A rumour may come round at any time.
        )

    return list(filter(resembles, story.moments))
