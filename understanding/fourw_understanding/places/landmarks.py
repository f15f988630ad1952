"""Finding the city or region of a place that the gazetteer does not hold, such as a square or "the cafe"."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant, Region
from fourw_understanding.places import gazetteer
from fourw_understanding.places.usage import openings

ABROAD = ("embassy", "consulate", "ocean", "sea", "border", "road", "street")  # Named after where they are not.
TOGETHER = 0.25  # The share of a landmark's posts that must name the place that it is in.
WITH_MAIN = 0.05  # Posts seldom spell out the story's main city, so that needs less.
LEAD = 2  # How many times as often as any other city the main one is named.
SHORTEST = 4  # A shorter name is not looked for inside a hashtag, nor a shorter alias at all.
_POSSESSIVE = re.compile(r"['’]s\b")


def is_located(place: Participant) -> bool:
    return bool(place.coordinates or place.within or gazetteer.country(place.name))


def with_landmarks(participants: Sequence[Participant], folded: pl.Series) -> list[Participant]:
    """Put each landmark within one of the story's other places. `folded` is the posts as folded words."""
    places = [one for one in participants if one.kind == "place"]
    hosts = [one for one in places if is_located(one)]
    posts = _posts_naming(places, folded)
    cities = [one for one in hosts if one.coordinates and not gazetteer.country(one.name)]
    cities.sort(key=lambda city: -len(posts[city.iri]))
    counts = [len(posts[city.iri]) for city in cities] + [0]
    main = cities[0] if cities and counts[0] >= LEAD * counts[1] else None

    def host_of(landmark: Participant) -> Participant | None:
        own = posts[landmark.iri]
        shared = Counter({one.iri: len(own & posts[one.iri]) for one in hosts})
        # One post that names both is too little to move a landmark out of the main city.
        fits = [one for one in hosts if shared[one.iri] >= max(2, TOGETHER * len(own))]
        fits += [main] if main and shared[main.iri] >= max(1, WITH_MAIN * len(own)) else []
        most = max(fits, key=lambda one: (shared[one.iri], len(one.within)), default=None)
        inside = [one for one in fits if most and fold(most.name) in (fold(outer.name) for outer in one.within)]
        return max(inside, key=lambda one: shared[one.iri], default=most)

    placed = []
    for one in participants:
        is_landmark = one.kind == "place" and not (is_located(one) or gazetteer.named(one.name))
        if is_landmark and (host := _named_after(one.name, hosts) or host_of(one)):
            one = replace(one, within=(Region(host.iri, host.name), *host.within))
        placed.append(one)
    return placed


def _named_after(name: str, hosts: Sequence[Participant]) -> Participant | None:
    """The place that a name begins with, as do "Swiss Alps" and "Leeds Town Hall"."""
    *starts, whole = openings(_POSSESSIVE.sub("", name)) or [""]
    for start in () if whole.endswith(ABROAD) else reversed(starts):
        nation = gazetteer.demonyms().get(start)
        if host := next((one for one in hosts if fold(one.name) in (start, nation and fold(nation.name))), None):
            return host
    return None


def _posts_naming(places: Sequence[Participant], folded: pl.Series) -> defaultdict[str, set[int]]:
    """The posts' row numbers, by IRI. A hashtag counts if it begins with the name."""
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for one in places:
        aliases = (alias for alias in one.aliases if len(alias) >= SHORTEST)
        for name in (fold(_POSSESSIVE.sub("", written)) for written in (one.name, *aliases)):
            forms[f" {name}" if len(name) >= SHORTEST else f" {name} "].add(one.iri)
    posts: defaultdict[str, set[int]] = defaultdict(set)
    for row, found in enumerate(folded.str.extract_many(list(forms), overlapping=True).to_list()):
        for iri in (iri for form in found for iri in forms[form]):
            posts[iri].add(row)
    return posts
