"""What may leave an archive. Every export, saved file, webhook and published server is made from `published`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from fourw_kg.masking import NAME, Mask, may_be_person
from fourw_kg.roles import roles
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment, with_evidence
from fourw_ontology.participant import Participant
from fourw_ontology.post import Post
from fourw_ontology.story import Story

WITHDRAWN = "Withdrawn report"


def published(story: Story) -> Story:
    """The story without its held moments, and with only the time and the note of each retracted one."""
    # Why a moment was held is the newsroom's business, even once it is released.
    story = replace(story, corrections=tuple(c for c in story.corrections if c.kind != "hold"))
    return withheld(story, {m.iri for m in story.moments if m.status in ("held", "retracted")})


def withheld(story: Story, iris: Collection[str]) -> Story:
    """The story without these moments' words and posts, and without the names of people who figure only in them."""
    if not iris:
        return story
    gone = {m.iri: m for m in story.moments if m.iri in iris}
    said = {post.text for moment in gone.values() for post in moment.evidence}
    moments = tuple(
        _withdrawn(m) if m.iri in gone else _apart(m, gone, said)
        for m in story.moments
        if m.iri not in gone or m.status == "retracted"
    )
    left = still_named(story, list(gone.values()), moments)
    hidden = [p for p in story.participants if p.iri not in left and may_be_person(p)]
    # The same person may be listed again, in no moment, under a part of their name.
    mask, figuring = Mask(hidden, ()), attached(moments)
    left -= {p.iri for p in story.participants if p.iri not in figuring and set(mask(p.name).split()) == {NAME}}
    corrections = tuple(c for c in story.corrections if c.target not in gone or c.kind == "retract")
    return unnamed(keeping(replace(story, moments=moments, corrections=corrections), moments, left), hidden)


def _withdrawn(moment: Moment) -> Moment:
    return Moment(moment.iri, moment.begin, moment.begin, WITHDRAWN, "", (), (), 0, 0, 0, status="retracted")


def _apart(moment: Moment, gone: dict[str, Moment], said: set[str]) -> Moment:
    """The moment without the posts that it shares with those that are gone, and revising what they revised."""
    if moment.status == "held":
        return moment
    revises = moment.revises
    for other in reversed(gone.values()):
        revises = other.revises if revises == other.iri else revises
    lost = {post.key for post in moment.evidence if post.text in said}
    moment = replace(
        moment,
        revises=revises,
        leads_to=tuple(later for later in moment.leads_to if later not in gone),
        incident=None if moment.incident in gone else moment.incident,
        history=tuple(replace(turn, source=None) if turn.post in lost else turn for turn in moment.history),
    )
    return with_evidence(moment, (post for post in moment.evidence if post.key not in lost)) if lost else moment


def unnamed(story: Story, hidden: Sequence[Participant]) -> Story:
    """The story with these people's names out of all its text. A held moment stays whole, as it does not leave."""
    if not hidden:
        return story
    # Someone else may share a surname with them, but an alias that is their full name means them.
    full = {fold(who.name) for who in hidden if " " in who.name}
    shown = [replace(p, aliases=tuple(a for a in p.aliases if fold(a) not in full)) for p in story.participants]
    mask = Mask(hidden, (p for p in shown if p.is_named))
    # A description such as "Reyl's driver" gives the name away, in its IRI too.
    gone = {p.iri for p in shown if not p.is_named and mask.finds(p.name)}
    gone -= attached([m for m in story.moments if m.status == "held"])
    return replace(
        story,
        moments=tuple(m if m.status == "held" else _masked(detached(m, gone), mask) for m in story.moments),
        participants=tuple(
            replace(p, attributes=tuple(a for a in p.attributes if not mask.finds(a.value)))
            for p in shown
            if p.iri not in gone
        ),
        title=mask(story.title),
        notes=tuple(map(mask, story.notes)),
        # A retraction's note is the editor's own statement, and may have to say who was wronged.
        corrections=tuple(
            c if c.kind == "retract" else replace(c, summary=mask(c.summary), note=c.note and mask(c.note))
            for c in story.corrections
        ),
    )


def _masked(moment: Moment, mask: Mask) -> Moment:
    def masked(post: Post) -> Post:
        if mask.finds(f"@{post.author or ''}", (post.link or "").split("/", 3)[-1]):  # The host is nobody's name.
            post = replace(post, author=None, link=None)
        return replace(post, text=mask(post.text))

    return replace(
        moment,
        headline=mask(moment.headline),
        template="" if mask.finds(moment.headline, moment.template) else moment.template,
        summary=mask(moment.summary),
        history=tuple(replace(turn, source=turn.source and mask(turn.source)) for turn in moment.history),
        evidence=tuple(map(masked, moment.evidence)),
        keywords=tuple(keyword for keyword in moment.keywords if not mask.finds(keyword.word)),
        concepts=tuple(
            replace(concept, terms=tuple(term for term in concept.terms if not mask.finds(term)))
            for concept in moment.concepts
            if not mask.finds(concept.name)
        ),
        details=tuple(replace(d, value=mask(d.value)) if isinstance(d.value, str) else d for d in moment.details),
    )


def detached(moment: Moment, gone: Collection[str]) -> Moment:
    """The moment without any link to these participants."""
    return replace(
        moment,
        agent=None if moment.agent in gone else moment.agent,
        patient=None if moment.patient in gone else moment.patient,
        details=tuple(detail for detail in moment.details if detail.participant not in gone),
        mentions=tuple(mention for mention in moment.mentions if mention.participant not in gone),
        places=tuple(place for place in moment.places if place not in gone),
        inherited_place=None if moment.inherited_place in gone else moment.inherited_place,
    )


def still_named(story: Story, gone: Sequence[Moment], left: Sequence[Moment]) -> set[str]:
    """The IRIs of the story's participants, less those who figure only in the moments that are gone."""
    hidden = attached(gone) - attached(left)
    shown = [participant for participant in story.participants if participant.iri not in hidden]
    return {iri for who in shown for iri in (who.iri, *(region.iri for region in who.within))}


def attached(moments: Sequence[Moment]) -> set[str]:
    """The IRIs of the participants to whom these moments refer."""
    return {iri for moment in moments for iri in (*roles(moment), moment.inherited_place) if iri}


def keeping(story: Story, moments: tuple[Moment, ...], iris: set[str]) -> Story:
    """The story with only these moments and participants. No link leads out, though a profile keeps its values."""
    left_out = {participant.iri for participant in story.participants} - iris
    participants = tuple(
        replace(
            p, attributes=tuple(replace(a, participant=None) if a.participant in left_out else a for a in p.attributes)
        )
        if any(attribute.participant in left_out for attribute in p.attributes)
        else p
        for p in story.participants
        if p.iri in iris
    )
    shown = {moment.iri for moment in moments}
    outdated = {moment.revises for moment in story.moments if moment.iri not in shown and moment.status != "retracted"}
    moments = tuple(
        replace(
            m,
            revised_elsewhere=m.revised_elsewhere or m.iri in outdated,
            leads_to=tuple(later for later in m.leads_to if later in shown),
            revises=m.revises if m.revises in shown else None,
            incident=m.incident if m.incident in shown else None,
        )
        if m.leads_to or m.revises or m.incident or m.iri in outdated
        else m
        for m in moments
    )
    corrections = tuple(c for c in story.corrections if not c.target or c.target in shown or c.target in iris)
    return replace(story, moments=moments, participants=participants, corrections=corrections)
