"""Giving participants their final IRIs and names, wherever a story uses them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fourw_ontology.iris import fold, participant_iri
from fourw_ontology.moment import Mention, Moment
from fourw_ontology.participant import Participant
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
    names = {one.iri: (one.name, merged[iris[one.iri]].name) for one in story.participants}
    return replace(story, participants=participants, moments=tuple(_moment(one, iris, names) for one in story.moments))


def _moment(moment: Moment, iris: Mapping[str, str], names: Mapping[str, tuple[str, str]]) -> Moment:
    shares: dict[str, float] = {}
    for mention in moment.mentions:
        shares[iris[mention.participant]] = max(mention.share, shares.get(iris[mention.participant], 0))
    agent, patient = iris.get(moment.agent or ""), iris.get(moment.patient or "")
    involved = (moment.agent, moment.patient, *(mention.participant for mention in moment.mentions))
    renamed = dict(names[iri] for iri in involved if iri and iri in names)
    # New names match too, and so are left alone, or "Ana Reis" would become "Ana Ana Reis".
    written = "|".join(map(re.escape, sorted({*renamed, *renamed.values()}, key=len, reverse=True)))
    headline = moment.headline
    if any(old != new for old, new in renamed.items()):
        headline = re.sub(rf"(?<![\w-])({written})(?![\w-])", lambda found: renamed.get(found[0], found[0]), headline)
    return replace(
        moment,
        headline=headline,
        agent=agent,
        patient=None if patient == agent else patient,
        details=tuple(replace(detail, participant=iris.get(detail.participant or "")) for detail in moment.details),
        mentions=tuple(Mention(iri, share) for iri, share in shares.items()),
        places=tuple(dict.fromkeys(iris[place] for place in moment.places)),
        inherited_place=iris.get(moment.inherited_place or ""),
    )
