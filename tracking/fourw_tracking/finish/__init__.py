"""Step 4 of a build: merge spellings, label and rank. It sees all the moments and names, never all the posts."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime

from fourw_ontology.iris import moment_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_tracking.choices import Choices
from fourw_tracking.claims.contest import discrepancies
from fourw_tracking.claims.sequence import consistent
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.incidents import Sifter, whole
from fourw_tracking.finish.topics import explained, merged
from fourw_tracking.finish.typed import roles_of, typed_moments
from fourw_tracking.finish.untyped import untyped_moments
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.roster import Roster
from fourw_tracking.tracker import Tracked


@dataclass(frozen=True)
class Findings:
    """What the posts alone say of a story."""

    moments: tuple[Moment, ...]
    participants: tuple[Participant, ...]
    notes: tuple[str, ...]


def finish(tracked: Tracked, choices: Choices, story: str) -> Findings:
    """Make the moments and participants of what was tracked."""
    identities = Identities(tracked.resolver, {happening.key for happening in tracked.happenings if happening.key})
    happenings = consistent(tracked.happenings, identities.voted)
    roles = {happening: roles_of(happening, identities) for happening in happenings}
    roles = {happening: who for happening, who in roles.items() if who.agent or not happening.key}
    actors = {who for pair in roles.values() for who in pair if who}
    roster = Roster(identities, tracked.named, actors, story, choices.domain.name)

    causes, left = explained(tracked.flares, list(roles), choices.window)
    topics = merged(left, choices.window, by_content=not choices.plain)
    drafter = Drafter(choices, roster)
    sifter = Sifter(list(roles), drafter, tracked.background)
    incidents = list(map(whole, topics)) if choices.plain else sifter.incidents(topics)
    drafter.learn_words([*causes.values(), *(incident.topic for incident in incidents)])
    typed = typed_moments(roles, causes, drafter)
    untyped = untyped_moments(incidents, drafter, max((moment.post_count for moment in typed), default=0))
    labels = {index: roster.participants[who].name for index, who in enumerate(roster.sides)}
    return Findings(numbered(typed + untyped, story), roster.ranked, tuple(discrepancies(list(roles), labels)))


def numbered(moments: list[Moment], story: str) -> tuple[Moment, ...]:
    """The moments in time order, with their IRIs."""
    ordinals: Counter[datetime] = Counter()
    found = []
    for moment in sorted(moments, key=lambda moment: (moment.begin, -moment.importance, moment.headline)):
        second = moment.begin.replace(microsecond=0)
        ordinals[second] += 1
        found.append(replace(moment, iri=moment_iri(story, second, ordinals[second])))
    return tuple(found)
