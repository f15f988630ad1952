"""Step 4 of a build: merge spellings, screen, word and rank. It sees all the moments and names, never all the posts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from fourw_ontology.iris import moment_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_tracking.bursts.topics import explained, merged
from fourw_tracking.choices import Choices
from fourw_tracking.contest.following import discrepancies
from fourw_tracking.contest.sequence import consistent
from fourw_tracking.moments.drafts import Drafter
from fourw_tracking.moments.links import linked
from fourw_tracking.moments.participants import Participants
from fourw_tracking.moments.recent import Backing
from fourw_tracking.moments.reported import Reporter, backing_of
from fourw_tracking.moments.roles import roles_in
from fourw_tracking.moments.rush.moments import roles_of, typed_moments
from fourw_tracking.moments.screen import Screen
from fourw_tracking.moments.unexplained import unexplained_moments
from fourw_tracking.moments.worth import worth_telling
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.people import People
from fourw_tracking.names.roster import Roster
from fourw_tracking.text.language import ENGLISH, MEASURED
from fourw_tracking.tracker import Tracked


@dataclass(frozen=True)
class Finished:
    """What the posts alone say of a story."""

    moments: tuple[Moment, ...]
    participants: tuple[Participant, ...]
    notes: tuple[str, ...]


def finish(tracked: Tracked, choices: Choices, story: str) -> Finished:
    """Make the moments and participants of what was tracked."""
    has_sides = bool(tracked.happenings or choices.domain.contest or not choices.reader)
    people = (name for text in tracked.texts for name in text.reading.names if name.kind == "person")
    screen = Screen(choices, People(people, choices.language.given_names), tracked.texts)
    found = worth_telling(tracked.findings, tracked.happenings, choices)
    if not choices.plain:
        # No post has words for these, so they are worded in English.
        for each in list(screen.untold(found, tracked.texts)):
            found[each] = replace(roles_in(each, choices), language=ENGLISH)
    cast = Participants(found, screen, choices, story)
    resolver = tracked.resolver.knowing(cast.known(tracked.resolver, has_sides))
    identities = Identities(resolver, {happening.key for happening in tracked.happenings if happening.key})
    happenings = consistent(tracked.happenings, identities.voted)
    roles = {happening: roles_of(happening, identities) for happening in happenings}
    roles = {happening: who for happening, who in roles.items() if who.agent or not happening.key}
    actors = {who for pair in roles.values() for who in pair if who}
    cast.join(roster := Roster(identities, tracked.mentions, actors, story, choices.domain.name))

    drafter = Drafter(choices, roster, screen)
    backings: dict[object, Backing] = {each: each.backing for each in roles}
    backings |= {each: backing_of(each, tracked.settled) for each in found}
    causes, left = explained(tracked.flares, backings, choices.window)
    topics = merged(left, choices.window, by_content=not choices.plain)
    drafter.learn_words([*causes.values(), *topics])
    moments = typed_moments(roles, causes, drafter) + Reporter(drafter, cast, tracked.settled).moments(found, causes)
    moments += unexplained_moments(topics, moments, drafter)

    labels = {index: roster.participants[who].name for index, who in enumerate(roster.sides)}
    notes = (*discrepancies(list(roles), labels), *notes_on(tracked, choices, moments))
    participants = tuple(cast.listed(moments, has_sides))
    return Finished(linked(numbered(moments, story), choices.domain.rules), participants, notes)


def notes_on(tracked: Tracked, choices: Choices, moments: Sequence[Moment]) -> Iterator[str]:
    if choices.sources and not any(text.source for text in tracked.texts):
        yield "None of the listed sources has a post here. List accounts by handle and feeds by title."
    if choices.language.code not in MEASURED:
        yield "The reader was not measured on this story's language, so whatever may name a person is held."


def numbered(moments: list[Moment], story: str) -> tuple[Moment, ...]:
    """The moments in time order, with their IRIs."""
    ordinals: Counter[datetime] = Counter()
    found: list[Moment] = []
    iris: dict[str | None, str] = {}
    for moment in sorted(moments, key=lambda moment: (moment.begin, -moment.importance, moment.headline)):
        second = moment.begin.replace(microsecond=0)
        ordinals[second] += 1
        iris[moment.iri] = moment_iri(story, second, ordinals[second])
        found.append(replace(moment, iri=iris[moment.iri]))
    return tuple(replace(m, revises=iris.get(m.revises or None), incident=iris.get(m.incident or None)) for m in found)
