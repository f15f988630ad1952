"""What several stories share is described in one way, so that a query gives one row for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fourw_kg.archive.outline import Outline
from fourw_kg.modeller.moments import as_it_stands
from fourw_ontology.moment import Action
from fourw_ontology.participant import Participant, Region
from fourw_ontology.story import Story


def agreed(stories: Sequence[Story], archive: Sequence[Story | Outline]) -> list[Story]:
    """Some of an archive's stories, with one name, kind and position a participant, and one label an action."""
    appearances: dict[str, list[Participant]] = defaultdict(list)
    for story in archive:
        for participant in story.participants:
            appearances[participant.iri].append(participant)
    best = {iri: _best(found) for iri, found in appearances.items()}
    if chosen := _as_corrected(archive, best):
        from fourw_kg.corrections.participants import as_chosen

        stories, best = [as_chosen(story, chosen) for story in stories], best | chosen
    names = {region.iri: region.name for found in appearances.values() for p in found for region in p.within}
    names |= {iri: participant.name for iri, participant in best.items()}
    actions = {(story.domain, m.action.notation): m.action for story in archive for m in story.moments if m.action}
    return [_restated(story, best, names, actions) for story in stories]


def _best(appearances: list[Participant]) -> Participant:
    """The fullest name in its commonest spelling, with a kind and position from any story that knows them."""
    if len(appearances) == 1:
        return appearances[0]
    uses = Counter(p.name for p in appearances)
    ranked = sorted(appearances, key=lambda p: (-len(p.name.split()), -uses[p.name], -p.post_count, p.name))
    kind = next((p.kind for p in ranked if p.kind != "unknown"), ranked[0].kind)
    return replace(ranked[0], kind=kind, coordinates=next((p.coordinates for p in ranked if p.coordinates), None))


def _as_corrected(stories: Sequence[Story | Outline], best: dict[str, Participant]) -> dict[str, Participant]:
    """A name or kind that a journalist gave in one story holds in all. The latest wins."""
    chosen: dict[str, Participant] = {}
    made = ((correction, story) for story in stories for correction in story.corrections)
    for correction, story in sorted(made, key=lambda pair: pair[0].number):
        targets = (own for own in story.participants if own.iri == correction.target)
        if correction.kind in ("rename", "retype") and (own := next(targets, None)):
            now = chosen.get(own.iri, best[own.iri])
            renamed, retyped = replace(now, name=own.name), replace(now, kind=own.kind, coordinates=own.coordinates)
            chosen[own.iri] = renamed if correction.kind == "rename" else retyped
    return chosen


def _restated(
    story: Story, best: dict[str, Participant], names: dict[str, str], actions: dict[tuple[str, str], Action]
) -> Story:
    """The story in the agreed terms. It is the same object when it needs no change."""
    participants = tuple(_renamed(participant, best[participant.iri], names) for participant in story.participants)
    moments = tuple(
        replace(moment, action=action)
        if moment.action and (action := actions[story.domain, moment.action.notation]) != moment.action
        else moment
        for moment in map(as_it_stands, story.moments)
    )
    if (participants, moments) == (story.participants, story.moments):
        return story
    return replace(story, participants=participants, moments=moments)


def _renamed(own: Participant, best: Participant, names: dict[str, str]) -> Participant:
    within = tuple(Region(region.iri, names[region.iri]) for region in own.within)
    if (own.name, own.kind, own.coordinates, own.within) == (best.name, best.kind, best.coordinates, within):
        return own
    aliases = tuple(alias for alias in dict.fromkeys((*own.aliases, own.name)) if alias != best.name)
    return replace(own, name=best.name, kind=best.kind, coordinates=best.coordinates, aliases=aliases, within=within)
