"""What one post says, before any name is resolved or any other post is heard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

Mode = Literal["done", "hedged", "planned", "denied", "background"]
NameKind = Literal["person", "organisation", "place", "thing"]
ROLES = ("agent", "patient", "topic", "figure", "place", "source")


class Span(NamedTuple):
    """Some words of a post, and where they start in its text."""

    start: int
    text: str
    kind: NameKind | None = None  # What they name, if they are a name.
    vector: bytes = b""  # Their meaning in any language, as signed bytes.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Claim:
    """An action with its roles. `topic` is the rest of the news: what was said, the office taken, the charge."""

    action: str  # A plain English verb, whatever the post's language, or the notation of a domain's action.
    trigger: Span  # The words that name the action.
    mode: Mode = "done"
    certainty: float = 1.0  # How sure its extractor is that the post makes it.
    agent: Span | None = None
    patient: Span | None = None
    topic: Span | None = None
    figure: Span | None = None
    place: Span | None = None
    source: Span | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was read in one post."""

    claims: tuple[Claim, ...] = ()
    names: tuple[Span, ...] = ()  # The people whom it names.
    harms: tuple[float, ...] = ()  # For each, the chance that it accuses or exposes them.
    vector: bytes = b""


class Extractor(Protocol):
    """Reads posts one by one: no reading may depend on the other texts."""

    def read(self, texts: Sequence[str]) -> list[Reading]: ...
