"""The bundled gazetteer of countries, major cities and their regions, from GeoNames and countryinfo."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fourw_ontology.iris import fold, iri
from fourw_ontology.participant import Region
from fourw_understanding.sources.article import Location

FILE = Path(__file__).with_name("gazetteer.tsv")
DOMINANT = 5  # A city this many times the size of its namesakes is the one that people mean.


class Place(NamedTuple):
    """A row of the file."""

    id: str
    kind: str  # country, region or city
    name: str
    keys: str  # Its names, folded, between bars.
    demonyms: str
    latitude: str
    longitude: str
    parent: str
    population: str

    @property
    def iri(self) -> str:
        return iri("place", "geonames", self.id)

    @property
    def words(self) -> list[str]:
        """Its names and the words for its people, folded. "Us" is left out, being also a pronoun."""
        return [
            word for word in (*self.keys.split("|"), *map(fold, self.demonyms.split("|"))) if word not in ("", "us")
        ]

    @property
    def containers(self) -> list["Place"]:
        outer = _place(line) if (line := _tables()[0].get(self.parent)) else None
        return [outer, *outer.containers] if outer else []

    @property
    def location(self) -> Location:
        point = (float(self.latitude), float(self.longitude)) if self.latitude else None
        return Location(point, tuple(Region(outer.iri, outer.name) for outer in self.containers))


@cache
def _tables() -> tuple[dict[str, str], dict[str, list[str]]]:
    """The file's lines by id and by name. Few are ever looked at, so a line becomes a `Place` only then."""
    by_id: dict[str, str] = {}
    by_name: dict[str, list[str]] = {}
    for line in FILE.read_text(encoding="utf-8").splitlines()[1:]:
        number, _, _, keys, _ = line.split("\t", 4)
        by_id[number] = line
        for key in keys.split("|"):
            by_name.setdefault(key, []).append(line)
    return by_id, by_name


@cache
def _place(line: str) -> Place:
    return Place._make(line.split("\t"))


def _keyed(key: str) -> list[Place]:
    return [_place(line) for line in _tables()[1].get(key, ())]


def named(name: str) -> list[Place]:
    """Every place with this name."""
    return _keyed(fold(name).removeprefix("the "))


def country(name: str) -> Place | None:
    """
    >>> country("Holland").name
    'Netherlands'
    """
    return next((place for place in named(name) if place.kind == "country"), None)


def countries_in(text: str) -> set[Place]:
    """
    >>> [place.name for place in countries_in("a party in New Zealand")]
    ['New Zealand']
    """
    words = fold(text).split()
    phrases = (" ".join(words[start : start + length]) for start in range(len(words)) for length in (1, 2, 3))
    return {place for phrase in phrases for place in _keyed(phrase) if place.kind == "country"}


@cache
def demonyms() -> dict[str, Place]:
    """The countries, by the folded words for their people."""
    countries = (_place(line) for line in _tables()[0].values() if "\tcountry\t" in line)
    return {fold(word): place for place in countries if place.demonyms for word in place.demonyms.split("|")}


def find(name: str, near: Collection[str] = ()) -> Place | None:
    """The place that a name means in a story about the places whose ids are `near`. None when in doubt.

    >>> [outer.name for outer in find("London").containers]
    ['England', 'United Kingdom']
    >>> find("London", near=[country("Canada").id]), find("Springfield")
    (None, None)
    """
    places = [
        place for place in named(name) if place.kind != "region" or all(p.parent != place.id for p in named(name))
    ]
    local = [place for place in places if any(outer.id in near for outer in place.containers)]
    if nation := country(name):
        return None if any(place.kind == "region" for place in local if nation not in place.containers) else nation
    cities = sorted((place for place in places if place.kind == "city"), key=lambda city: -int(city.population))
    if len(cities) > 1 and int(cities[0].population) >= DOMINANT * int(cities[1].population):
        places = [place for place in places if place not in cities[1:] or (place in local and cities[0] not in local)]
    else:
        places = local or places
    return places[0] if len(places) == 1 else None
