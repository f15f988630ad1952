"""What a knowledge source holds, and the little that one must be able to do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from fourw_ontology.participant import Region

SEARCH_PAGE = "Special:Search/"  # A snapshot keeps each search as a page whose title begins so.


@dataclass(frozen=True, slots=True)
class Article:
    """A page's title and opening text."""

    title: str
    text: str
    url: str
    wikidata: str | None = None
    retrieved: date | None = None
    language: str = "en"
    disambiguation: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"https?://[^\s<>\"]+", self.url):  # It becomes a link on a page, and an IRI.
            raise ValueError(f"{self.url!r} is not a web address")


@dataclass(frozen=True, slots=True)
class Location:
    """Where a place is, and the places that contain it, smallest first."""

    coordinates: tuple[float, float] | None
    within: tuple[Region, ...] = ()


class SourceError(Exception):
    """The source could not answer. The message says why, as the end of a sentence."""


class Backend(Protocol):
    """A live wiki or a snapshot. Answers are keyed by what was asked for, and leave out what does not exist."""

    def articles(self, titles: Sequence[str]) -> dict[str, Article]:
        """The articles that the titles lead to, after any redirect."""

    def search(self, query: str) -> list[Article]:
        """Articles that hold every word, best first."""

    def links(self, titles: Sequence[str]) -> dict[str, list[str]]:
        """The titles that each article links to, in the order of the page."""

    def redirects(self, titles: Sequence[str]) -> dict[str, list[str]]:
        """The titles that redirect to each article."""

    def locations(self, items: Sequence[str]) -> dict[str, Location]:
        """Where each Wikidata item is."""


def bare(title: str) -> str:
    """A title without the part that tells namesakes apart.

    >>> bare("Ana Reis (footballer, born 1990)")
    'Ana Reis'
    """
    return re.sub(r" \([^()]*\)$", "", title)


def item_id(value: object) -> str | None:
    """The value if it is a Wikidata item's id. One malformed id would fail a whole request."""
    return value if isinstance(value, str) and re.fullmatch(r"Q[1-9][0-9]*", value) else None
