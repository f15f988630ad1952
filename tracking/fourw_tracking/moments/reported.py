"""Turn findings into moments, worded as reports."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import get_args

from msgspec import structs

from fourw_ontology.domain import Rule
from fourw_ontology.headlines import spelled, worded
from fourw_ontology.moment import Action, Detail, Moment, Turn, TurnKind
from fourw_tracking.bursts.topics import Topic
from fourw_tracking.moments.drafts import Drafter
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.importance import importances
from fourw_tracking.moments.participants import Participants
from fourw_tracking.moments.recent import Backing
from fourw_tracking.moments.report import Report, Text
from fourw_tracking.moments.revise import afresh, is_denied, is_disputed
from fourw_tracking.moments.roles import Roles, agreed
from fourw_tracking.moments.support import confidence
from fourw_tracking.moments.wording import counted, plainly, template_of
from fourw_tracking.moments.worth import rule_of

SAMPLED = 30
MOST_DENIALS = 5
KINDS: tuple[TurnKind, ...] = get_args(TurnKind)


def backing_of(finding: Finding, settled: float) -> Backing:
    """Only posts that state the moment are sampled: the first, and those that the reader is surest of."""
    texts = {report.text: None for report in (*finding.reports, *finding.echoes)}
    best = sorted(finding.voices, key=lambda report: -report.claim.certainty / (1 + len(report.text.reading.claims)))
    sampled = sorted({report.text for report in (finding.reports[0], *best[:SAMPLED])}, key=lambda text: text.row)
    return Backing(
        finding.begin,
        max(text.last for text in texts),
        {text.row: text.seen.spans for text in texts},
        {account for text in texts for account in text.accounts},
        [structs.replace(text.seen, is_report=True) for text in sampled],
        is_settled=finding.begin <= settled,
    )


@dataclass
class Reporter:
    """A moment that began after `settled` is provisional."""

    drafter: Drafter
    cast: Participants
    settled: float

    def moments(self, found: Mapping[Finding, Roles], topics: Mapping[object, Topic]) -> list[Moment]:
        """Their IRIs are only their places in the list."""
        iris: dict[Finding | None, str] = {finding: f"report {place}" for place, finding in enumerate(found)}
        events = {
            report.text: each for each in found if not each.figure and each.mode == "done" for report in each.reports
        }
        moments = []
        for finding, importance in importances(found):
            rule = rule_of(found[finding], self.drafter.choices)
            moment = self._moment(finding, found[finding], rule, topics[finding])
            incident = iris.get(incident_of(finding, events)) if finding.figure else None
            revises, weight = iris.get(finding.revises), rule.importance if rule else importance
            moments.append(replace(moment, iri=iris[finding], importance=weight, revises=revises, incident=incident))
        return moments

    def _moment(self, finding: Finding, roles: Roles, rule: Rule | None, topic: Topic) -> Moment:
        drafter, backing, voices = self.drafter, backing_of(finding, self.settled), finding.voices
        reason, withheld = drafter.screen.judge(finding, roles)
        clear = [seen for seen in backing.sample if reason or seen.post.key not in withheld]
        # The reader can miss a harm, so posts that name someone else are quoted only for want of others.
        own = {r.text.seen.post.key for r in finding.reports if roles.covers(r.text.reading.names)}
        clear = [seen for seen in clear if seen.post.key in own] or clear
        moment = drafter.draft(finding.begin, backing, topic, drafter.summary(clear or backing.sample, topic), reason)
        denials = finding.denials if is_denied(finding) else []
        denying = [r.text.seen.post for r in denials if reason or r.text.seen.post.key not in withheld][:MOST_DENIALS]
        evidence = {post.key: post for post in (*moment.evidence, *denying)}
        agent, patient, place, source = (self.cast.of(roles, role) for role in ("agent", "patient", "place", "source"))
        details = [*moment.details, *details_of(finding, roles, rule)]
        if listed := next((report.text.source for report in finding.reports if report.text.source), None):
            details.append(Detail("source", listed))
        elif source:
            details.append(Detail("source", source.name, source.iri))
        values = {detail.name: spelled(detail.value) for detail in details}
        values |= {role: who.name for role, who in (("agent", agent), ("patient", patient), ("place", place)) if who}
        template = template_of(finding, roles, rule, values)
        agreement = roles.agreement * len(voices) / (len(voices) + len(denials) + finding.doubts)
        return replace(
            moment,
            headline=worded(template, values),
            template=template,
            action=action_of(finding, roles, rule),
            agent=agent.iri if agent else None,
            patient=patient.iri if patient and patient != agent else None,
            places=(place.iri,) if place else (),
            details=tuple(sorted(details, key=lambda detail: detail.name)),
            status="disputed" if is_disputed(finding) and not reason else moment.status,
            evidence=tuple(sorted(evidence.values(), key=lambda post: (post.time, post.key))),
            denials=tuple(sorted(post.key for post in denying)),
            history=tuple(history_of(finding, evidence.keys(), withheld)) if denials else (),
            post_count=sum(text.posts for text in {report.text for report in (*finding.reports, *finding.echoes)}),
            confidence=confidence(finding.support, finding.needed, agreement),
        )


def incident_of(finding: Finding, events: Mapping[Text, Finding]) -> Finding | None:
    """The earlier moment that the posts most often tell of beside this figure and those that it revised."""
    votes, each = Counter[Finding](), finding
    while True:
        votes.update(events[report.text] for report in each.reports if report.text in events)
        if not each.revises:
            break
        each = each.revises
    return next((other for other, count in votes.most_common() if count > 1 and other.begin <= finding.begin), None)


def history_of(finding: Finding, shown: Collection[str], withheld: Collection[str]) -> list[Turn]:
    def turn(kind: TurnKind, reports: Sequence[Report]) -> Turn:
        cited = agreed((each.claim.source for each in reports if each.text.seen.post.key not in withheld), least=2)
        key, time = reports[0].text.seen.post.key, datetime.fromtimestamp(reports[0].time, UTC)
        return Turn(time, kind, len(reports), key if key in shown else None, plainly(cited) if cited else None)

    later = afresh(finding)
    earlier = [each for each in finding.voices if not later or each.time < later[0].time]
    turns = [
        turn(kind, reports) for kind, reports in zip(KINDS, (earlier, finding.denials, later), strict=True) if reports
    ]
    return sorted(turns, key=lambda turn: turn.time)


def action_of(finding: Finding, roles: Roles, rule: Rule | None) -> Action:
    """What is only planned or is denied has an action of its own, so that no query takes it for done."""
    if rule and finding.mode == "done":
        return rule.action
    before = {"planned": "plan to ", "denied": "deny " if finding.revises else "not "}.get(finding.mode, "")
    return Action((before + roles.action).replace(" ", "-"), (before + roles.action).capitalize())


def details_of(finding: Finding, roles: Roles, rule: Rule | None) -> Iterator[Detail]:
    if roles.topic:
        yield Detail("topic", plainly(roles.topic))
    if figure := finding.figure:
        yield Detail("figure", figure.value)
        yield Detail("counts", counted(roles, finding.voices))
        yield Detail("tally", "more" if figure.is_further else "total")
        if figure.bound:
            yield Detail("bound", figure.bound)
    # A domain's first slot is its name for the figure, or else for the topic.
    for name in rule.slots[:1] if rule and not rule.verbs else ():
        if figure:
            yield Detail(name, figure.value)
        elif roles.topic:
            yield Detail(name, plainly(roles.topic))
