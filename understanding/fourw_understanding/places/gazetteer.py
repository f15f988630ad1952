"""The bundled gazetteer of countries, regions, cities and towns, from GeoNames and countryinfo."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from fourw_ontology.iris import fold, iri
from fourw_ontology.participant import Region
from fourw_understanding.sources.article import Location

FILE = Path(__file__).with_name("gazetteer.parquet")


class Place(NamedTuple):
    """A row of the file."""

    id: int
    kind: str  # country, region, city, town, or district: a region that has only towns.
    name: str
    keys: str  # Its names, folded, between bars.
    demonyms: str
    latitude: int | None  # In hundredths of a degree.
    longitude: int | None
    parent: int
    population: int

    @property
    def iri(self) -> str:
        return iri("place", "geonames", str(self.id))

    @property
    def words(self) -> list[str]:
        """Its names and the words for its people, folded. "Us" is left out, being also a pronoun."""
        return [
            word for word in (*self.keys.split("|"), *map(fold, self.demonyms.split("|"))) if word not in ("", "us")
        ]

    @property
    def containers(self) -> list["Place"]:
        outer = _outer(self.parent)
        return [outer, *outer.containers] if outer else []

    @property
    def location(self) -> Location:
        point = None if self.latitude is None or self.longitude is None else (self.latitude / 100, self.longitude / 100)
        return Location(point, tuple(Region(outer.iri, outer.name) for outer in self.containers))


@cache
def _major() -> pl.DataFrame:
    """All but the towns, which is the file's first row group."""
    return pl.scan_parquet(FILE).filter(pl.col("kind") < "town").collect()


@cache
def _rows() -> dict[str, list[int]]:
    """Few of the rows are ever looked at, so each becomes a `Place` only then."""
    rows: dict[str, list[int]] = {}
    for row, keys in enumerate(_major()["keys"].to_list()):
        for key in keys.split("|"):
            rows.setdefault(key, []).append(row)
    return rows


@lru_cache(maxsize=10_000)
def _keyed(key: str) -> list[Place]:
    return [Place._make(_major().row(row)) for row in _rows().get(key, ())]


@cache
def _outer(number: int) -> Place | None:
    row = _major()["id"].index_of(number)
    return None if row is None else Place._make(_major().row(row))


def named(name: str) -> list[Place]:
    """The countries, cities and cities' regions with this name. Almost any surname is some small town's."""
    return [place for place in _keyed(fold(name).removeprefix("the ")) if place.kind != "district"]


@lru_cache(maxsize=10_000)
def namesakes(name: str) -> list[Place]:
    """Every place with this name, however small."""
    towns = pl.scan_parquet(FILE).filter(kind="town", keys=fold(name)).collect()
    return [*_keyed(fold(name).removeprefix("the ")), *map(Place._make, towns.rows())]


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
    countries = map(Place._make, _major().filter(pl.col("demonyms") != "").rows())
    return {fold(word): place for place in countries for word in place.demonyms.split("|")}
