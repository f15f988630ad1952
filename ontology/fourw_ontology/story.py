"""A story: everything that one build found, and how."""

from dataclasses import dataclass
from datetime import datetime

from fourw_ontology.correction import Correction
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant


@dataclass(frozen=True, slots=True)
class Input:
    """A file that was read: its name without folders, and the SHA-256 of its bytes."""

    name: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Run:
    """The build that made a story."""

    version: str
    time: datetime
    settings: tuple[tuple[str, str], ...] = ()  # Name and value, sorted by name.
    inputs: tuple[Input, ...] = ()


@dataclass(frozen=True, slots=True)
class Story:
    """The event being followed, with its moments in time order and its participants by rank."""

    name: str
    domain: str
    begin: datetime  # The first post.
    end: datetime  # The last post.
    post_count: int
    run: Run
    moments: tuple[Moment, ...] = ()
    participants: tuple[Participant, ...] = ()
    notes: tuple[str, ...] = ()  # What every reader should be told, such as goals that do not add up.
    corrections: tuple[Correction, ...] = ()  # In the order made.
    title: str = ""  # What readers see in place of the name, if anything.
