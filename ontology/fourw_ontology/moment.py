"""What and When: one thing that happened in a story."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from fourw_ontology.post import Post

TurnKind = Literal["reported", "denied", "reported afresh"]
Status = Literal["provisional", "reported", "disputed", "held", "confirmed", "retracted"]


@dataclass(frozen=True, slots=True)
class Action:
    """A kind of happening that a domain lists, such as the notation `yellow-card` with the label `Yellow card`."""

    notation: str
    label: str


@dataclass(frozen=True, slots=True)
class Concept:
    """A named group of terms that SEER watches as one stream."""

    name: str
    terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Keyword:
    """A word that burst, and how strongly, from 0 to 1."""

    word: str
    score: float


@dataclass(frozen=True, slots=True)
class Mention:
    """A participant's IRI, and the share of a moment's posts that name them. Being named is not acting."""

    participant: str
    share: float


@dataclass(frozen=True, slots=True)
class Detail:
    """The value of a slot that the action declares, such as the score."""

    name: str
    value: str | int | float
    participant: str | None = None  # The value's IRI, when the value is a participant.


@dataclass(frozen=True, slots=True)
class Turn:
    """A step in what became of a report. `post` is the key of the first post to take it, if that is in the evidence."""

    time: datetime
    kind: TurnKind
    voices: int
    post: str | None = None
    source: str | None = None  # The name of whoever those voices cite.


@dataclass(frozen=True, slots=True)
class Moment:
    """One thing that happened. Participants are given by IRI, and each is among the story's participants."""

    iri: str
    begin: datetime  # First reported.
    last_posted: datetime
    headline: str
    summary: str  # Quoted from the posts, with their authors. It is the only field, with evidence, in their words.
    evidence: tuple[Post, ...]  # A bounded sample, in time order.
    quoted: tuple[str, ...]  # The keys of the evidence that the summary quotes.
    confidence: float  # Agreement among posts, not truth, from 0 to 1.
    importance: float  # From 0 to 1.
    post_count: int
    account_count: int | None = None  # None when authors are unknown.
    status: Status = "reported"
    action: Action | None = None
    agent: str | None = None
    patient: str | None = None
    details: tuple[Detail, ...] = ()
    concepts: tuple[Concept, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    mentions: tuple[Mention, ...] = ()
    places: tuple[str, ...] = ()  # Where it is reported to have happened.
    inherited_place: str | None = None  # The story's venue, when no place is reported.
    leads_to: tuple[str, ...] = ()  # Later moments of the story that its domain says follow from this one.
    revises: str | None = None  # The earlier moment whose figure this one changes, or which it corrects.
    incident: str | None = None  # For a figure, the moment that it is a figure of, such as the crash for a toll.
    history: tuple[Turn, ...] = ()  # In time order, if anyone denied it.
    template: str = ""  # What the headline was worded from, with a blank for each role and detail.
    denials: tuple[str, ...] = ()  # The keys of the evidence that disputes it.
    revised_elsewhere: bool = False  # Whether a filter has left out a moment that revises this one.


def with_evidence(moment: Moment, posts: Iterable[Post]) -> Moment:
    """The moment with only these of its posts, and with nothing that quotes or points to any other."""
    keys = {post.key for post in posts}
    return replace(
        moment,
        evidence=tuple(post for post in moment.evidence if post.key in keys),
        summary=moment.summary if keys and keys.issuperset(moment.quoted) else "",
        quoted=tuple(key for key in moment.quoted if key in keys),
        denials=tuple(key for key in moment.denials if key in keys),
        history=tuple(turn if turn.post in keys else replace(turn, post=None) for turn in moment.history),
    )


KEY_IMPORTANCE = 0.6
"""Moments of at least this importance are the key moments."""
