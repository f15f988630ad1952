"""Corrections to a participant, carried to everything in the story that refers to it."""

from collections.abc import Mapping
from dataclasses import replace

from fourw_kg.corrections import finding
from fourw_kg.corrections.entry import Entry, Misfit, Who
from fourw_kg.names import everyone
from fourw_kg.roles import roles
from fourw_ontology.iris import fold, participant_iri
from fourw_ontology.moment import Detail, Mention, Moment
from fourw_ontology.participant import Participant, Region
from fourw_ontology.rewording import People, reworded
from fourw_ontology.story import Story


def corrected(story: Story, entry: Entry, who: Who) -> tuple[Story, str | None]:
    """The story, and the IRI that the participant now has."""
    if entry.into:
        into = finding.participant(entry.into, story)
        others = replace(story, participants=tuple(p for p in story.participants if p != into))
        if not finding.fitting(who, others) and fold(who.name) in map(fold, (into.name, *into.aliases)):
            return story, into.iri  # The build has joined them itself.
        old = finding.participant(who, others)
        return replaced(story, old, _also_called(replace(into, post_count=0), old)), into.iri
    old = finding.participant(who, story)
    if entry.kind == "reject":
        return replaced(story, old, None), None
    new = _changed(old, entry, story)
    if entry.kind == "rename" and new.iri != old.iri and new.iri in everyone([story]):
        raise Misfit(f"{story.name!r} already has a participant called {new.name!r}. Merge the two instead.")
    return replaced(story, old, new), new.iri


def _changed(old: Participant, entry: Entry, story: Story) -> Participant:
    if entry.name:
        iri = old.iri if old.wikidata or old.article else entry.iri or old.iri
        return _also_called(replace(old, name=entry.name, iri=iri, is_named=not entry.name.islower()), old)
    if entry.type:
        return replace(old, kind="place") if entry.type == "place" else _unplaced(replace(old, kind=entry.type))
    if not entry.becomes:
        iri = participant_iri(old.name, story.name, story.domain)
        return _unplaced(replace(old, iri=iri, wikidata=None, article=None, attributes=()))
    here = everyone([story])
    profile = (a if a.participant in here else replace(a, participant=None) for a in entry.becomes.attributes)
    new = replace(entry.becomes, attributes=tuple(profile), expected=old.expected)
    if entry.kind == "relink" and (old.wikidata or old.article):  # Its other names came from the wrong article.
        words = set(fold(new.name).split())
        aliases = tuple(alias for alias in old.aliases if words.issuperset(fold(alias).split()))
        old = replace(old, name=new.name, aliases=aliases)
    return _also_called(new, old)


def as_chosen(story: Story, chosen: Mapping[str, Participant]) -> Story:
    """The story with the names and kinds that were given to its participants in other stories."""
    for old in story.participants:
        if (new := chosen.get(old.iri)) and (new.name, new.kind) != (old.name, old.kind):
            old = everyone([story])[old.iri]
            now = replace(old if new.kind in ("place", old.kind) else _unplaced(old), name=new.name, kind=new.kind)
            story = replaced(story, old, _also_called(now, old))
    return story


def _unplaced(who: Participant) -> Participant:
    return replace(who, coordinates=None, within=())


def _also_called(new: Participant, old: Participant) -> Participant:
    aliases = dict.fromkeys((*new.aliases, old.name, *old.aliases))
    is_named = new.is_named or old.is_named  # Only a name is masked when its moments are withheld.
    return replace(new, aliases=tuple(alias for alias in aliases if alias != new.name), is_named=is_named)


def replaced(story: Story, old: Participant, new: Participant | None) -> Story:
    """The story with `new`, or nobody, wherever it had `old`. If `new` is there already, the two become one."""
    people = everyone([story])
    if new:
        twin = people.get(new.iri, old)
        new = new if twin == old else _also_called(new, twin)
        # Not the sum: a post may hold both names.
        new = replace(new, post_count=max(old.post_count, twin.post_count), expected=old.expected or twin.expected)
    kept: dict[str, Participant] = {}
    for one in story.participants:
        if now := new if one.iri in (old.iri, new and new.iri) else one:
            kept.setdefault(now.iri, _referring(now, old, new))
    iri = new.iri if new else None
    current = kept | ({old.iri: kept[iri]} if iri else {})
    return replace(
        story,
        participants=tuple(p if p.rank == rank else replace(p, rank=rank) for rank, p in enumerate(kept.values(), 1)),
        moments=tuple(_moment(moment, old, new, people, current) for moment in story.moments),
        # A rejected participant's earlier corrections go too, since they give the name.
        corrections=tuple(
            replace(c, target=iri) if c.target == old.iri else c
            for c in story.corrections
            if new or c.target != old.iri
        ),
    )


def _is_place(old: Participant, new: Participant | None) -> bool:
    return new is not None and new.kind in ("place", old.kind)


def _referring(one: Participant, old: Participant, new: Participant | None) -> Participant:
    regions = [Region(new.iri, new.name)] if new and _is_place(old, new) else []
    within = (now for region in one.within for now in (regions if region.iri == old.iri else [region]))
    attributes = (
        replace(a, participant=new.iri if new else None) if a.participant == old.iri else a for a in one.attributes
    )
    return replace(
        one, within=tuple(r for r in dict.fromkeys(within) if r.iri != one.iri), attributes=tuple(attributes)
    )


def _moment(moment: Moment, old: Participant, new: Participant | None, was: People, current: People) -> Moment:
    if not (old.iri in roles(moment) or old.iri == moment.inherited_place or old.name in moment.headline):
        return moment

    def now(iri: str | None) -> str | None:
        return (new.iri if new else None) if iri == old.iri else iri

    def place(iri: str | None) -> str | None:
        return now(iri) if iri != old.iri or _is_place(old, new) else None

    if (agent := now(moment.agent)) and agent == now(moment.patient):
        raise Misfit(f"They are the agent and the patient of {moment.headline!r}. Reassign that moment first.")
    shares: dict[str, float] = {}
    for mention in moment.mentions:
        if iri := now(mention.participant):
            shares[iri] = max(mention.share, shares.get(iri, 0))
    after = replace(
        moment,
        agent=agent,
        patient=now(moment.patient),
        details=tuple(
            Detail(d.name, new.name, new.iri) if new and d.participant == old.iri else d
            for d in moment.details
            if new or d.participant != old.iri
        ),
        mentions=tuple(Mention(iri, share) for iri, share in shares.items()),
        places=tuple(dict.fromkeys(filter(None, map(place, moment.places)))),
        inherited_place=place(moment.inherited_place),
        history=tuple(
            replace(t, source=new.name if new else None) if t.source == old.name else t for t in moment.history
        ),
    )
    return reworded(moment, after, was, current)
