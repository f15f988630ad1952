"""Turn findings into moments, worded as reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log1p

from msgspec import structs

from fourw_ontology.claim import Span
from fourw_ontology.domain import Rule
from fourw_ontology.headlines import can_fill, filled
from fourw_ontology.iris import fold
from fourw_ontology.moment import KEY_IMPORTANCE, Action, Detail, Moment
from fourw_tracking.bursts.topics import Topic
from fourw_tracking.moments.drafts import Drafter
from fourw_tracking.moments.participants import Participants
from fourw_tracking.moments.recent import Backing
from fourw_tracking.moments.report import Report
from fourw_tracking.moments.roles import Roles
from fourw_tracking.moments.support import confidence, independent
from fourw_tracking.moments.trickle import Finding
from fourw_tracking.moments.wording import as_posted, in_english, is_many
from fourw_tracking.text.language import ENGLISH
from fourw_tracking.text.lexicon import listed

HEDGED = 1 / 3  # The share of the voices that makes a moment unconfirmed.
SAMPLED = 30
MOST_DENIALS = 5
RECAP = 12  # Key moments.


def backing_of(finding: Finding, settled: float) -> Backing:
    """Only posts that state the moment are sampled: the first, and those that the reader is surest of."""
    texts = {report.text: None for report in (*finding.reports, *finding.echoes)}
    best = sorted(finding.voices, key=lambda report: -report.claim.certainty / len(report.text.reading.claims))
    sampled = sorted({report.text for report in (finding.reports[0], *best[:SAMPLED])}, key=lambda text: text.row)
    return Backing(
        finding.begin,
        max(text.last for text in texts),
        {text.row: text.seen.spots for text in texts},
        {account for text in texts for account in text.accounts},
        [structs.replace(text.seen, is_report=True) for text in sampled],
        is_settled=finding.begin <= settled,
    )


def reported_moments(
    found: Mapping[Finding, Roles], topics: Mapping[object, Topic], drafter: Drafter, cast: Participants, settled: float
) -> list[Moment]:
    """Their IRIs are only their places in the list. One that began after `settled` is provisional."""
    iris = {finding: f"report {place}" for place, finding in enumerate(found)}
    importance = dict(ranked(found))
    return [
        replace(
            reported(finding, roles, topics[finding], drafter, cast, settled),
            iri=iris[finding],
            importance=rule.importance if (rule := rule_of(roles, drafter)) else importance[finding],
            revises=iris[finding.revises] if finding.revises in iris else None,
        )
        for finding, roles in found.items()
    ]


def ranked(found: Mapping[Finding, Roles]) -> Iterator[tuple[Finding, float]]:
    """Importance by rank, so that the key moments are a recap: the loudest, less repeats of a verb and old figures."""
    revised = {finding.revises for finding in found}

    def weight(finding: Finding) -> float:
        action = found[finding].action
        kind = 1.5 if action in listed("verbs", "major") else 0.8 if action in listed("verbs", "speech") else 1
        is_current = finding.mode == "done" and not (finding in revised or finding.is_stale)
        before, voices = finding, len(finding.voices) + len(finding.echoes)
        while before.revises:
            before, voices = before.revises, voices + len(before.revises.voices)
        return log1p(voices / finding.needed) * kind * (1 if is_current else 0.4)

    weights, told = {finding: weight(finding) for finding in found}, []
    for finding in sorted(found, key=lambda finding: -weights[finding]):
        weights[finding] *= 0.8 ** told.count(found[finding].action)
        told.append(found[finding].action)
    recap = min(RECAP, (len(found) + 1) // 2 + 2)
    for place, finding in enumerate(sorted(found, key=lambda finding: -weights[finding])):
        key = 1 - (1 - KEY_IMPORTANCE) * (place + 1) / recap
        yield finding, round(key if place < recap else (KEY_IMPORTANCE - 0.05) * (recap / place) ** 0.5, 2)


def rule_of(roles: Roles, drafter: Drafter) -> Rule | None:
    rules = drafter.choices.domain.rules
    return next((rule for rule in rules if roles.action in (rule.action.notation, *rule.verbs)), None)


def reported(
    finding: Finding, roles: Roles, topic: Topic, drafter: Drafter, cast: Participants, settled: float
) -> Moment:
    backing, rule, voices = backing_of(finding, settled), rule_of(roles, drafter), finding.voices
    reasons = {r.text.seen.post.key: drafter.screen.reason(r.text.words, r.text.reading) for r in finding.reports}
    reason = reason_to_hold(roles, voices, reasons, drafter)
    clear = [seen for seen in backing.sample if not reasons[seen.post.key]]
    summary = drafter.summary(backing.sample if reason or not clear else clear, topic)
    moment = drafter.draft(finding.begin, backing, topic, summary, reason)
    denials = independent(finding.denials) if finding.is_disputed else []
    shown = [r.text for r in denials if reason or not drafter.screen.reason(r.text.words, r.text.reading)]
    posts = [text.seen.post for text in shown[:MOST_DENIALS]]
    agent, patient, place, source = (cast.of(roles, role) for role in ("agent", "patient", "place", "source"))
    details = [*moment.details, *details_of(finding, roles, rule)]
    if listed_source := next((report.text.source for report in finding.reports if report.text.source), None):
        details.append(Detail("source", listed_source))
    elif source and source != agent:
        details.append(Detail("source", source.name, source.iri))
    parts = {"agent": agent, "patient": patient, "place": place}
    values = {detail.name: str(detail.value) for detail in details}
    values |= {role: who.name for role, who in parts.items() if who}
    agreement = roles.agreement * len(voices) / (len(voices) + len(denials) + finding.doubts)
    return replace(
        moment,
        headline=headline(finding, roles, rule, values, drafter.choices.language.code),
        action=action_of(finding, roles, rule),
        agent=agent.iri if agent else None,
        patient=patient.iri if patient and patient != agent else None,
        places=(place.iri,) if place else (),
        details=tuple(sorted(details, key=lambda detail: detail.name)),
        status="held" if reason else "disputed" if denials else moment.status,
        evidence=tuple(sorted({*moment.evidence, *posts}, key=lambda post: (post.time, post.key))),
        denials=tuple(sorted(post.key for post in posts)),
        post_count=sum(text.posts for text in {report.text for report in (*finding.reports, *finding.echoes)}),
        confidence=confidence(finding.support, finding.needed, agreement),
    )


def reason_to_hold(
    roles: Roles, voices: Sequence[Report], reasons: Mapping[str, str | None], drafter: Drafter
) -> str | None:
    """Hold the name, not the news: a moment that names nobody is published if two of its voices can be."""
    given = [reason for report in voices if (reason := reasons[report.text.seen.post.key])]
    spans = [span for span in (roles.agent, roles.patient, roles.topic, roles.place, roles.source) if span]
    said = {word for span in spans for word in fold(span.text).split()}
    named = {who for report in voices for who in drafter.screen.people(report.text.reading.names)}
    named = {who for who in named if not said.isdisjoint(who)}
    if exposed := drafter.screen.reason_for(named):
        return given[0] if given else exposed
    is_cleared = len(given) < len(voices) / 2 if named else len(voices) - len(given) >= min(2, len(voices))
    return None if is_cleared and not drafter.screen.is_private(" ".join(said)) else (given or [None])[0]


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
        yield Detail("tally", "more" if figure.is_further else "total")
        if figure.bound:
            yield Detail("bound", figure.bound)
    # A domain's first slot is its name for the figure, or else for the topic.
    for name in rule.slots[:1] if rule and rule.slots[:1] not in (("side",), ("score",), ("minute",)) else ():
        if figure or roles.topic:
            yield Detail(name, figure.value if figure else plainly(roles.topic))


def plainly(span: Span | None) -> str:
    text = " ".join(span.text.replace("#", "").split()) if span else ""
    return text.lower() if text.isupper() and len(text) > 5 else text


def headline(finding: Finding, roles: Roles, rule: Rule | None, values: dict[str, str], language: str) -> str:
    """The parts, after whose word they rest on."""
    voices, figure = finding.voices, finding.figure
    if language == ENGLISH:
        template = in_english(roles, voices, finding.mode, bool(figure))
    else:
        template = as_posted(roles, voices, bool(figure))
    if figure:
        number = f"{figure.value:,}" if language == ENGLISH else str(figure.value)
        is_worded = language == ENGLISH
        values["figure"] = (
            f"{figure.bound or ''} {number}{' more' * figure.is_further}".strip() if is_worded else number
        )
    words = filled(template, values)
    values |= {"gist": words, "label": rule.action.label if rule else ""}
    if rule and finding.mode == "done" and can_fill(rule.headline, values):
        words = filled(rule.headline, values)
    is_hedged = sum(report.claim.mode == "hedged" for report in voices) >= HEDGED * len(voices)
    if source := values.get("source"):
        opening = f"{source} {'say' if roles.source and is_many(roles.source) else 'says'}{', unconfirmed' * is_hedged}"
    else:
        opening = "Unconfirmed" if is_hedged else "Reported"
    return f"{opening[0].upper()}{opening[1:]}: {words[:1].upper()}{words[1:]}"
