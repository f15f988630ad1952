"""Step 4 of a build: merge spellings, label and rank. It sees all the moments and names, never all the posts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from fourw_ontology.iris import moment_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_tracking.bursts.flare import TRACK_WINDOWS
from fourw_tracking.bursts.topics import explained, merged
from fourw_tracking.choices import Choices
from fourw_tracking.contest.following import discrepancies
from fourw_tracking.contest.sequence import consistent
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.incidents import Sifter, whole
from fourw_tracking.finish.slow import Newsdesk
from fourw_tracking.finish.typed import Roles, roles_of, typed_moments
from fourw_tracking.finish.untyped import untyped_moments
from fourw_tracking.moments.links import linked
from fourw_tracking.moments.rush.happening import Happening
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
    desk = Newsdesk(tracked, choices, identities)
    happenings = consistent(tracked.happenings, identities.voted)
    roles = {happening: roles_of(happening, identities) for happening in happenings}
    roles = {happening: who for happening, who in roles.items() if who.agent or not happening.key}
    actors = {who for pair in roles.values() for who in pair if who}
    roster = Roster(identities, tracked.mentions, actors | desk.actors, story, choices.domain.name)
    drafter = Drafter(choices, roster, desk.screen)

    if choices.domain.slow and not choices.plain:
        desk.settle_kinds(roster, story)
        moments = desk.moments(drafter, story)
    else:
        moments = flared(tracked, roles, drafter)
        moments += unheard(desk.moments(drafter, story), moments, choices.window)
    labels = {index: roster.participants[who].name for index, who in enumerate(roster.sides)}
    notes = (*discrepancies(list(roles), labels), *desk.notes(moments))
    return Findings(linked(numbered(moments, story), choices.domain.rules), desk.participants(roster, moments), notes)


def flared(tracked: Tracked, roles: Mapping[Happening, Roles], drafter: Drafter) -> list[Moment]:
    """The moments of a fast story: its happenings, and the flares that none of them explains."""
    choices = drafter.choices
    causes, left = explained(tracked.flares, list(roles), choices.window)
    topics = merged(left, choices.window, by_content=not choices.plain)
    sifter = Sifter(list(roles), drafter, tracked.background)
    incidents = list(map(whole, topics)) if choices.plain else sifter.incidents(topics)
    drafter.learn_words([*causes.values(), *(incident.topic for incident in incidents)])
    typed = typed_moments(roles, causes, drafter)
    return typed + untyped_moments(incidents, drafter, max((moment.post_count for moment in typed), default=0))


def unheard(reports: list[Moment], moments: list[Moment], window: int) -> list[Moment]:
    """The sources' reports of what the crowd has not also told."""

    def is_same(report: Moment, moment: Moment) -> bool:
        is_near = abs((report.begin - moment.begin).total_seconds()) <= TRACK_WINDOWS / 2 * window
        is_alike = report.action is not None and (report.action, report.agent) == (moment.action, moment.agent)
        return is_near and (is_alike or not set(report.evidence).isdisjoint(moment.evidence))

    return [report for report in reports if not any(is_same(report, moment) for moment in moments)]


def numbered(moments: list[Moment], story: str) -> tuple[Moment, ...]:
    """The moments in time order, with their IRIs."""
    ordinals: Counter[datetime] = Counter()
    found, iris = [], {}
    for moment in sorted(moments, key=lambda moment: (moment.begin, -moment.importance, moment.headline)):
        second = moment.begin.replace(microsecond=0)
        ordinals[second] += 1
        iris[moment.iri] = moment_iri(story, second, ordinals[second])
        found.append(replace(moment, iri=iris[moment.iri]))
    return tuple(replace(moment, revises=iris.get(moment.revises)) if moment.revises else moment for moment in found)
