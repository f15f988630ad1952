"""Corrections to a moment."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from fourw_kg.corrections import finding, participants
from fourw_kg.corrections.entry import Entry, Misfit, Which, Who
from fourw_kg.names import everyone
from fourw_kg.publishing import keeping, still_named
from fourw_ontology.headlines import can_fill, values_of, vouched, worded
from fourw_ontology.iris import fold, moment_iri, participant_iri
from fourw_ontology.moment import Detail, Moment
from fourw_ontology.participant import Kind, Participant
from fourw_ontology.post import Post
from fourw_ontology.rewording import renamed, reworded
from fourw_ontology.story import Story

_PLAIN = "{label}[: {agent}]"
_ONE_VOICE = 0.2  # The confidence that a build gives to a report by one account.


def corrected(story: Story, entry: Entry, which: Which) -> tuple[Story, str]:
    """The story, and the moment's IRI."""
    action = entry.action.notation if entry.action else which.action
    before = finding.moment(which, story, replace(which, action=action, agent=entry.agent or which.agent))
    if entry.kind in ("hold", "retract"):
        return _with(story, replace(before, status="held" if entry.kind == "hold" else "retracted")), before.iri
    if entry.kind == "confirm":
        story, after = _as_checked(story, before, replace(entry, time=which.time))
    else:
        story, after = _changed(story, before, entry)
    story = _with(story, _headlined(before, after, entry, story))
    if before.status == "held":  # Someone whom only this moment named would otherwise be listed in public.
        story = keeping(story, story.moments, still_named(story, [before], story.moments))
    return story, before.iri


def added(story: Story, entry: Entry, post: Post | None) -> tuple[Story, str]:
    if not post:
        raise Misfit("Its post is no longer in the story.")
    taken = {moment.iri for moment in story.moments}
    blank = Moment(
        iri=next(iri for ordinal in count(1) if (iri := moment_iri(story.name, post.time, ordinal)) not in taken),
        begin=post.time,
        last_posted=post.time,
        headline="",
        summary=f"@{post.author}: {post.text}" if post.author else post.text,
        evidence=(post,),
        quoted=(post.key,),
        confidence=_ONE_VOICE,
        importance=0.5,
        post_count=1,
        account_count=1 if post.author else None,
        inherited_place=next((m.inherited_place for m in story.moments if m.inherited_place), None),
    )
    story, moment = _changed(story, blank, entry)
    which = finding.which_is(moment, story)
    for same in finding.near(which, finding.alike(which, story), story):
        if same.status != "retracted" and not entry.headline:
            raise Misfit(f"The story already has {same.headline!r}. Correct that, or give this one its own headline.")
    return _with(story, _headlined(blank, moment, entry, story)), moment.iri


def _headlined(before: Moment, after: Moment, entry: Entry, story: Story) -> Moment:
    """With the journalist's headline, or the usual one for a new action, or else the old one worded again."""
    people = everyone([story])
    if entry.headline:
        template = vouched(before.template) if entry.headline == vouched(before.headline) else ""
        return replace(after, headline=_typed(entry.headline, entry, story), template=template)
    if after.action == before.action:
        return reworded(before, after, people, people, entry.wording or "")
    if not after.action:
        names = " and ".join(people[iri].name for iri in (before.agent, before.patient) if iri)
        return replace(after, headline=f"Talk of {names or 'the story'}", template="")
    values = values_of(after, {iri: who.name for iri, who in people.items()})
    template = entry.wording if entry.wording and can_fill(entry.wording, values) else _PLAIN
    return replace(after, headline=worded(template, values), template=template)


def _as_checked(story: Story, moment: Moment, entry: Entry) -> tuple[Story, Moment]:
    """What was checked is what stays confirmed, whatever a later build makes of the posts."""
    moment = replace(moment, status="confirmed", patient=None, details=())
    if entry.places is not None:
        places = []
        for who in entry.places:
            story, place = _cast(story, who, "place")
            places.append(place)
        story, venue = _cast(story, entry.venue, "place")
        moment = replace(moment, places=tuple(dict.fromkeys(filter(None, places))), inherited_place=venue)
    return _changed(story, moment, entry)


def _changed(story: Story, moment: Moment, entry: Entry) -> tuple[Story, Moment]:
    """The moment with the entry's values, and the story with any participant whom they bring in."""
    story, agent = _cast(story, entry.agent, "unknown")
    story, patient = _cast(story, entry.patient, "unknown")
    story, place = _cast(story, entry.place, "place")
    if "action" in entry.cleared:
        moment = replace(moment, action=None, agent=None, patient=None, details=(), leads_to=(), incident=None)
    agent = agent or (None if "agent" in entry.cleared else moment.agent)
    patient = patient or (None if "patient" in entry.cleared else moment.patient)
    if agent and agent == patient:
        raise Misfit("The agent and the patient would be the same. Give both.")
    begin = entry.time or moment.begin
    moment = replace(
        moment,
        action=entry.action or moment.action,
        leads_to=moment.leads_to if entry.action in (None, moment.action) else (),
        agent=agent,
        patient=patient,
        details=_details(story, moment, agent, entry),
        begin=begin,
        last_posted=max(begin, moment.last_posted),
        importance=moment.importance if entry.importance is None else entry.importance,
        places=(place,) if place else () if "place" in entry.cleared else moment.places,
        inherited_place=None if place or "place" in entry.cleared else moment.inherited_place,
    )
    return story, moment


def _cast(story: Story, who: Who | None, kind: Kind) -> tuple[Story, str | None]:
    if not who:
        return story, None
    if finding.fitting(who, story, loosely=bool(who.aliases or who.wikidata)):
        found = finding.participant(who, story, loosely=True)
        if kind == "place" != found.kind:  # A later build has taken it for something else.
            story = participants.replaced(story, found, replace(found, kind=kind))
        return story, found.iri
    iri = participant_iri(who.name, story.name, story.domain, who.wikidata)
    new = Participant(iri, who.name, kind, who.aliases, rank=len(story.participants) + 1, wikidata=who.wikidata)
    return (story if iri in everyone([story]) else replace(story, participants=(*story.participants, new))), iri


def _details(story: Story, moment: Moment, agent: str | None, entry: Entry) -> tuple[Detail, ...]:
    details = {detail.name: detail for detail in moment.details}
    if agent != moment.agent and "side" in details:  # The side is the agent's, so it cannot stay behind.
        del details["side"]
        details |= _side(story, agent)
    for name, given in entry.details.items():
        value = _typed(given, entry, story) if isinstance(given, str) else given
        meant = [p for p in story.participants if fold(p.name) == fold(str(value))]
        details[name] = Detail(name, meant[0].name, meant[0].iri) if len(meant) == 1 else Detail(name, value)
    return tuple(detail for _, detail in sorted(details.items()) if detail.value != "")


def _side(story: Story, agent: str | None) -> Mapping[str, Detail]:
    """The side that the agent's other moments agree on."""
    theirs = (m for m in story.moments if agent and m.agent == agent and m.status != "retracted")
    sides = {detail for moment in theirs for detail in moment.details if detail.name == "side"}
    return {"side": sides.pop()} if len(sides) == 1 else {}


def _typed(text: str, entry: Entry, story: Story) -> str:
    """The entry's text, with the names that its participants have now."""
    fits = [(who, found[0]) for who in entry.named if len(found := finding.fitting(who, story)) == 1]
    was = {now.iri: replace(now, name=who.name, aliases=()) for who, now in fits}
    return renamed(text, was, everyone([story]))


def _with(story: Story, moment: Moment) -> Story:
    moments = {other.iri: other for other in story.moments} | {moment.iri: moment}
    return replace(story, moments=tuple(sorted(moments.values(), key=lambda other: other.begin)))
