"""The part of a saved story that can be read in a tenth of the time that all of it takes."""

from dataclasses import dataclass
from datetime import datetime

from fourw_ontology.correction import Correction
from fourw_ontology.moment import Action
from fourw_ontology.participant import Participant
from fourw_ontology.story import Run


@dataclass(slots=True)
class Deed:
    """All that an outline has of a moment."""

    action: Action | None = None


@dataclass(slots=True)
class Outline:
    """Its fields are those of `Story`."""

    name: str
    domain: str
    begin: datetime
    end: datetime
    post_count: int
    run: Run
    moments: tuple[Deed, ...] = ()
    participants: tuple[Participant, ...] = ()
    corrections: tuple[Correction, ...] = ()
