"""Who and Where: the people, organisations and places of a story."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

Kind = Literal["person", "organisation", "place", "unknown"]


@dataclass(frozen=True, slots=True)
class Attribute:
    """One line of a profile, such as plays_for. It held at its source on the day retrieved, not always in the story."""

    name: str
    value: str
    participant: str | None = None  # The value's IRI, when the value is itself a participant.
    source: str | None = None
    retrieved: date | None = None


@dataclass(frozen=True, slots=True)
class Region:
    """A place that contains another."""

    iri: str
    name: str


@dataclass(frozen=True, slots=True)
class Participant:
    """A person, organisation or place as it appears in one story. The count and the rank belong to that story."""

    iri: str
    name: str
    kind: Kind = "unknown"
    aliases: tuple[str, ...] = ()
    post_count: int = 0
    rank: int = 1
    expected: bool = False  # On the user's list or extrapolated, whether or not the posts name them.
    wikidata: str | None = None  # An id such as Q42.
    article: str | None = None  # The address of a Wikipedia page.
    attributes: tuple[Attribute, ...] = ()
    coordinates: tuple[float, float] | None = None  # Latitude, then longitude.
    within: tuple[Region, ...] = ()  # Every place that contains this one.
    is_named: bool = True  # Police, a gunman or hostages are not, and so belong to their story and link to nothing.


@dataclass(frozen=True, slots=True)
class KnownName:
    """A name to look for in the posts, from the user's list or a knowledge source."""

    name: str
    kind: Kind = "unknown"
    aliases: tuple[str, ...] = ()
    side: str | None = None  # The name of the organisation that they act for.
    listed: bool = True  # Whether it is from the user's list.
    is_read: bool = False  # Whether the reader found it in the posts.
