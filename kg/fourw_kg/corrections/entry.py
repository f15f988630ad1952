"""What a corrections file holds. Targets are described by content, because IRIs change when the input does."""

from dataclasses import dataclass, field
from datetime import datetime

from fourw_ontology.correction import CorrectionKind
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Action
from fourw_ontology.participant import Kind, Participant


class Misfit(FourwError):
    """A correction cannot be applied to the story as it now is."""


@dataclass(frozen=True, slots=True)
class Who:
    """A participant, as it was known when the correction was made."""

    name: str
    aliases: tuple[str, ...] = ()
    wikidata: str | None = None


@dataclass(frozen=True, slots=True)
class Which:
    """A moment, as it stood when the correction was made."""

    time: datetime
    action: str | None = None  # The notation.
    agent: Who | None = None
    keywords: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()  # The posts' keys, and never their words.
    has_twin: bool = False  # Whether another moment was so like it that only evidence tells them apart.
    was_held: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """One correction to one story. The entries that one command made in several stories share their number."""

    number: int
    kind: CorrectionKind
    made: datetime
    note: str | None = None
    lapsed: bool = False  # It rested on a post that has been forgotten.

    # The target.
    participant: Who | None = None
    moment: Which | None = None
    bystanders: tuple[Which, ...] = ()  # The moments like it that the journalist saw and left alone.
    duplicate: Which | None = None  # The moment that is merged into it.
    post: str | None = None

    # What a participant becomes. The name may also be the story's title.
    name: str | None = None
    iri: str | None = None
    type: Kind | None = None
    into: Who | None = None  # Another of this story's participants.
    becomes: Participant | None = None  # One from another story, or from a knowledge source.

    # What a moment becomes. A confirmation keeps here what was confirmed.
    headline: str | None = None
    time: datetime | None = None
    action: Action | None = None
    agent: Who | None = None
    patient: Who | None = None
    place: Who | None = None
    places: tuple[Who, ...] | None = None  # All that were confirmed.
    venue: Who | None = None  # The inherited place that was confirmed.
    importance: float | None = None
    details: dict[str, str | int | float] = field(default_factory=dict)  # An empty value removes the detail.
    cleared: tuple[str, ...] = ()  # Any of action, agent, patient and place.
    wording: str | None = None  # The domain's headline for the action.
    named: tuple[Who, ...] = ()  # Those whom the headline may name.
