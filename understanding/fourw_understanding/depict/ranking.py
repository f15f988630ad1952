"""Ranking those who take part above those who are only talked about. Frequency alone cannot tell them apart."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum, auto

import polars as pl

from fourw_ontology.cast import Cast
from fourw_ontology.participant import Participant
from fourw_understanding.places import gazetteer

COMPANY = 0.1  # The share of a name's posts that must also name someone who acts.
FEWEST_ACTORS = 3


class Tier(IntEnum):
    """Participants keep their order within a tier."""

    SIDE = auto()
    TAKES_PART = auto()
    EXPECTED = auto()
    UNSURE = auto()
    TALKED_ABOUT = auto()


def find_sides(ranked: Sequence[Participant], cast: Cast) -> list[Participant]:
    """The most named organisations. A country counts as one, and does so once under all its names."""
    sides: dict[object, Participant] = {}
    for participant in ranked:
        country = gazetteer.country(participant.name)
        if participant.kind == "organisation" or (country and participant.kind != "person"):
            sides.setdefault(country or participant.iri, participant)
    return list(sides.values())[: cast.sides]


def ranked(
    participants: Sequence[Participant], settled: Mapping[str, Tier], actors: Collection[str], texts: pl.Series
) -> list[Participant]:
    """`settled` holds the tiers that are already known, by IRI. Where no sides meet, anyone named may take part."""
    contest = Tier.SIDE in settled.values()
    apart = _apart(participants, actors, texts) if contest and len(actors) >= FEWEST_ACTORS else set()

    def tier(one: Participant) -> Tier:
        if one.iri in actors:
            return min(Tier.TAKES_PART, settled.get(one.iri, Tier.TAKES_PART))
        if one.expected and not one.post_count:
            return Tier.EXPECTED
        if one.iri in settled:
            return settled[one.iri]
        if one.expected:
            return Tier.TAKES_PART
        if contest and (one.kind in ("organisation", "place") or gazetteer.countries_in(one.name)):
            return Tier.TALKED_ABOUT
        return Tier.UNSURE if one.iri in apart else Tier.TAKES_PART

    return sorted(participants, key=tier)


def _apart(participants: Sequence[Participant], actors: Collection[str], texts: pl.Series) -> set[str]:
    """Those whom posts seldom name beside anyone who acts, as they do in line-ups and accounts of play."""
    people = [one for one in participants if one.kind in ("person", "unknown")]
    surnames = ((name.split()[-1], one.iri) for one in reversed(people) for name in (one.name, *one.aliases))
    iris = {surname: iri for surname, iri in surnames if surname[0].isupper() and len(surname) > 2}
    alone: Counter[str] = Counter()
    accompanied: Counter[str] = Counter()
    companies = texts.str.extract_many(list(iris)).list.join(" ").value_counts().rows() if iris else ()
    for company, posts in companies:
        named = {iris[surname] for surname in company.split()}
        acting = named.intersection(actors)
        for iri in named:
            (accompanied if len(acting) > (iri in acting) else alone)[iri] += posts
    return {one.iri for one in people if accompanied[one.iri] <= COMPANY * (alone[one.iri] + accompanied[one.iri])}
