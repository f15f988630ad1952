"""What a journalist changed in a story, as its provenance shows it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

CorrectionKind = Literal[
    "merge", "rename", "retype", "relink", "reject", "add", "edit", "reassign", "confirm", "hold", "retract", "retitle"
]


@dataclass(frozen=True, slots=True)
class Correction:
    """A correction that has been applied. It is shown wherever its target is."""

    number: int
    kind: CorrectionKind
    time: datetime
    summary: str
    note: str | None = None
    target: str | None = None  # The IRI of a moment or participant. A rejected participant has none.
