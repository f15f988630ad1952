"""Describing a correction's target, and finding it again in a story that may have been rebuilt."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from fourw_kg.corrections.entry import Misfit, Which, Who
from fourw_kg.names import everyone
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story

_LEAST_REACH = 120  # Seconds by which a rebuild may move a moment, or two windows if that is more.


def who_is(participant: Participant) -> Who:
    return Who(participant.name, participant.aliases, participant.wikidata)


def fitting(who: Who, story: Story, *, loosely: bool = False) -> list[Participant]:
    """Those with the same item, or else name, or else alias. Only `loosely` can a single name be another's alias."""
    name, aliases = fold(who.name), set(map(fold, who.aliases))
    people = [p for p in story.participants if not (p.wikidata and who.wikidata) or p.wikidata == who.wikidata]
    return (
        [p for p in people if who.wikidata and p.wikidata]
        or [p for p in people if p.name == who.name]
        or [p for p in people if name and fold(p.name) == name]
        or [p for p in people if fold(p.name) in aliases or ((loosely or " " in name) and name in map(fold, p.aliases))]
    )


def participant(who: Who, story: Story, *, loosely: bool = False) -> Participant:
    found = fitting(who, story, loosely=loosely)
    if len(found) != 1:
        raise Misfit(f"{len(found)} participants fit {who.name!r}." if found else f"No participant fits {who.name!r}.")
    return found[0]


def which_is(target: Moment, story: Story) -> Which:
    which = Which(
        target.begin,
        target.action.notation if target.action else None,
        who_is(everyone([story])[target.agent]) if target.agent else None,
        tuple(keyword.word for keyword in target.keywords),
        tuple(post.key for post in target.evidence),
        was_held=target.status == "held",
    )
    return replace(which, has_twin=len(near(which, alike(which, story), story)) > 1)


def alike(which: Which, story: Story) -> list[Moment]:
    """The moments with this action and agent."""
    found = fitting(which.agent, story, loosely=True) if which.agent else []
    agents: set[str | None] = {p.iri for p in found} if which.agent else {None}
    return [m for m in story.moments if (m.action and m.action.notation) == which.action and m.agent in agents]


def reach(story: Story) -> timedelta:
    return timedelta(seconds=max(_LEAST_REACH, 2 * int(dict(story.run.settings).get("window", 0))))


def shared(which: Which, moment: Moment) -> int:
    """How many evidence posts they have in common."""
    return sum(post.key in which.evidence for post in moment.evidence)


def near(which: Which, moments: Sequence[Moment], story: Story) -> list[Moment]:
    """Those at about this time. Without an action to go by, they must also have most of the keywords."""
    furthest, words = reach(story), set(which.keywords)
    return [
        m
        for m in moments
        if abs(m.begin - which.time) <= furthest
        and (which.action or 2 * len(words.intersection(keyword.word for keyword in m.keywords)) > len(words))
    ]


def moment(which: Which, story: Story, already: Which | None = None) -> Moment:
    """The one moment that fits. It may be described by `already`, if a rebuild has come round to the correction."""
    found = fitting_moments(which, story) or (fitting_moments(already, story) if already else [])
    if len(found) != 1:
        raise Misfit(f"{len(found)} moments fit it." if found else "No moment fits it.")
    return found[0]


def fitting_moments(which: Which, story: Story) -> list[Moment]:
    candidates, whole = alike(which, story), len(which.evidence)
    counted = [(m, shared(which, m)) for m in candidates]
    if same := [m for m, n in counted if m.begin == which.time and n == whole]:
        return same
    # Neighbouring moments borrow a post or two from each other, so the overlap must be more than that.
    most = max((n for _, n in counted), default=0)
    if 3 * most > whole:
        return [m for m, n in counted if 2 * n > most]
    return [] if which.has_twin else near(which, candidates, story)
