"""Giving participants their final IRIs and names, wherever a story uses them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fourw_ontology.headlines import blanks_of
from fourw_ontology.iris import fold, participant_iri
from fourw_ontology.moment import Detail, Mention, Moment
from fourw_ontology.participant import Participant
from fourw_ontology.rewording import People, reworded
from fourw_ontology.story import Story


def with_participants(story: Story, ranked: Sequence[Participant]) -> Story:
    """The story with these participants, which still have their old IRIs. Two that turn out to be one are merged."""
    iris = {
        one.iri: participant_iri(
            one.name, story.name, story.domain if one.is_named else None, one.wikidata, one.article
        )
        for one in ranked
    }
    places = {fold(one.name): one for one in ranked if one.kind == "place"}
    merged: dict[str, Participant] = {}
    for one in ranked:
        first = merged.get(iris[one.iri], one)
        regions = ((region, places.get(fold(region.name), one)) for region in first.within)
        merged[iris[one.iri]] = replace(
            first,
            aliases=tuple(
                alias for alias in dict.fromkeys([*first.aliases, one.name, *one.aliases]) if alias != first.name
            ),
            post_count=max(first.post_count, one.post_count),  # Not the sum: a post may hold both names.
            expected=first.expected or one.expected,
            # A region that is also a participant is the same thing in the graph.
            within=tuple(
                region if same is one else replace(region, iri=iris[same.iri], name=same.name)
                for region, same in regions
            ),
        )
    participants = tuple(
        replace(
            one,
            iri=iri,
            rank=rank,
            attributes=tuple(replace(line, participant=iris.get(line.participant or "")) for line in one.attributes),
        )
        for rank, (iri, one) in enumerate(merged.items(), 1)
    )
    was, now = {one.iri: one for one in story.participants}, {one.iri: one for one in participants}
    now |= {old: now[new] for old, new in iris.items()}
    return replace(story, participants=participants, moments=tuple(_moment(m, iris, was, now) for m in story.moments))


def _moment(moment: Moment, iris: Mapping[str, str], was: People, now: People) -> Moment:
    shares: dict[str, float] = {}
    for mention in (mention for mention in moment.mentions if mention.participant in iris):
        shares[iris[mention.participant]] = max(mention.share, shares.get(iris[mention.participant], 0))
    agent, patient = iris.get(moment.agent or ""), iris.get(moment.patient or "")
    after = replace(
        moment,
        agent=agent,
        patient=None if patient == agent else patient,
        details=tuple(
            Detail(d.name, who.name, who.iri) if (who := now.get(d.participant or "")) else Detail(d.name, d.value)
            for d in moment.details
        ),
        mentions=tuple(Mention(iri, share) for iri, share in shares.items()),
        places=tuple(dict.fromkeys(iris[place] for place in moment.places if place in iris)),
        inherited_place=iris.get(moment.inherited_place or ""),
    )
    figuring = (*blanks_of(moment).values(), *(mention.participant for mention in moment.mentions))
    is_renamed = any(was[iri].name != now[iri].name for iri in figuring if iri in was and iri in now)
    return reworded(moment, after, was, now) if is_renamed else after
