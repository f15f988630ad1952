"""What a build asks of DEPICT: names to look for before tracking, and the finished participants after it."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from fourw_ontology.domain import Domain
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.participant import KnownName, Participant
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Story
from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.depict.ranking import Tier, find_sides, ranked
from fourw_understanding.depict.renaming import with_participants
from fourw_understanding.places import placing
from fourw_understanding.places.landmarks import with_landmarks
from fourw_understanding.places.usage import Usage
from fourw_understanding.sources import Source

EXTRAPOLATORS = ("attributes", "communities", "none")
NAMES_IN_NOTE = 10


def known_names(
    spotted: Sequence[Participant],
    sample: pl.DataFrame,
    domain: Domain,
    source: Source,
    *,
    extrapolator: str = "attributes",
) -> list[KnownName]:
    """The resolved and extrapolated participants, with the aliases, titles and sides that hold in this story."""
    from fourw_understanding.depict.linking import link

    _check(extrapolator)
    names: dict[str, KnownName] = {}
    for one in (
        link([one for one in spotted if one.is_named], Corpus(sample), domain.cast, source, extrapolator)
        if len(sample)
        else ()
    ):
        if one.entry and not one.outsider:
            name, kind = one.participant.name, one.participant.kind
            earlier = names[name].aliases if name in names else ()
            names[name] = KnownName(name, kind, tuple(dict.fromkeys([*earlier, *one.participant.aliases])), one.side)
    return list(names.values())


def understand(
    story: Story,
    sample: pl.DataFrame,
    domain: Domain,
    source: Source | None = None,
    *,
    extrapolator: str = "attributes",
    report: Report = silent,
) -> Story:
    """The story with its participants linked, typed, described, placed and ranked, and its moments placed."""
    _check(extrapolator)
    corpus, cast = Corpus(sample), domain.cast
    actors = {iri for moment in story.moments for iri in (moment.agent, moment.patient) if iri}
    sites = {iri for moment in story.moments for iri in moment.places}
    usage = Usage(corpus.texts)
    sides = {side.iri for side in find_sides([one for one in story.participants if one.is_named], cast)}
    participants = placing.without_nationalities(story.participants, actors, sides)
    venue = placing.named_venue(usage, cast) if cast.one_place and cast.venues else None
    if venue and not any(_goes_by(one, venue) for one in participants):
        participants.append(Participant(venue, venue, "place", post_count=usage.count(venue)))
    participants = [
        replace(one, kind="place")
        if venue and _goes_by(one, venue)
        else placing.typed(one, one.iri in sides, one.iri in sites, usage, cast)
        for one in participants
    ]
    unnamed = [one for one in participants if not one.is_named]
    participants = [one for one in participants if one.is_named]
    settled: dict[str, Tier] = {}
    if source and len(sample):
        from fourw_understanding.depict.describing import describe
        from fourw_understanding.depict.linking import link

        links = link(participants, corpus, cast, source, extrapolator)
        participants = describe(links, cast, source)
        settled |= {one.participant.iri: Tier.TALKED_ABOUT for one in links if one.outsider}
        settled |= {one.participant.iri: Tier.TAKES_PART for one in links if one.side}
    participants = placing.with_locations([placing.under_english_name(one) for one in participants])
    settled |= dict.fromkeys(sides, Tier.SIDE)
    settled |= {one.iri: Tier.TAKES_PART for one in participants if venue and _goes_by(one, venue)}
    participants = ranked(participants, settled, actors, corpus.texts) + unnamed
    if not cast.venues and any(one.kind == "place" for one in participants):
        participants = with_landmarks(participants, corpus.folded)
    story = with_participants(story, participants)
    if cast.one_place and not cast.venues:
        venue_iri = placing.main_place(story.moments, story.participants)
    else:
        venue_iri = next((one.iri for one in story.participants if venue and _goes_by(one, venue)), None)
    story = replace(story, moments=tuple(placing.with_venue(story.moments, story.participants, venue_iri, cast)))
    return _reported(story, source, report) if source else story


def _check(extrapolator: str) -> None:
    if extrapolator not in EXTRAPOLATORS:
        raise FourwError(f"There is no extrapolator called {extrapolator!r}. Choose from {', '.join(EXTRAPOLATORS)}.")


def _goes_by(participant: Participant, name: str) -> bool:
    return fold(name) in map(fold, (participant.name, *participant.aliases))


def _reported(story: Story, source: Source, report: Report) -> Story:
    named = [one for one in story.participants if one.is_named]
    unlinked = [one.name for one in named if not one.article]
    names = ", ".join(unlinked[:NAMES_IN_NOTE]) + (
        f" and {len(unlinked) - NAMES_IN_NOTE} more" if unlinked[NAMES_IN_NOTE:] else ""
    )
    left = f" Unlinked: {names}." if unlinked else ""
    if source.failure is None:
        report(f"Linked {len(named) - len(unlinked)} of {len(named)} participants.{left}")
        return story
    report(f"The knowledge source failed: {source.failure}.{left} Build again to go on from where it stopped.")
    return replace(
        story, notes=(*story.notes, "The knowledge source failed during the build, so links may be missing.")
    )
