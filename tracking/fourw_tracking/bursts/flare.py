"""A flare: a run of bursting words with the posts that use them. Detectors find flares and track them here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import repeat
from math import ceil, hypot
from operator import mul

JOIN_WINDOWS = 1.5  # A burst this soon after a flare began is part of it.
TRACK_WINDOWS = 10  # A later burst is part of it if the keywords are alike.
ALIKE = 0.6


@dataclass(eq=False)
class Flare:
    """`concept` is None outside the concepts' streams. Times are in seconds since 1970, and rows number the posts."""

    concept: str | None
    detected: float
    keywords: dict[int, float] = field(default_factory=dict)  # The highest burst of each stem.
    rows: set[int] = field(default_factory=set)


def cosine(first: Mapping[int, float], second: Mapping[int, float]) -> float:
    """The cosine of two sparse vectors.

    >>> cosine({1: 3.0, 2: 4.0}, {1: 1.0})
    0.6
    """
    shared = sum(map(mul, first.values(), map(second.get, first, repeat(0.0))))
    return shared / (hypot(*first.values()) * hypot(*second.values())) if shared else 0.0


class Timeline:
    """One stream's recent flares (Mamo, 2023, section 5.2)."""

    def __init__(self, concept: str | None, window: int) -> None:
        self.concept, self.window = concept, window
        self.flares: list[Flare] = []

    def flare_for(self, keywords: Mapping[int, float], now: float) -> Flare:
        """The flare that newly bursting keywords belong to: the latest, one like them, or a new one."""
        for flare in reversed(self.flares):
            if not self.is_open(flare, now):
                break
            if now - flare.detected <= JOIN_WINDOWS * self.window or cosine(keywords, flare.keywords) > ALIKE:
                return flare
        self.flares.append(Flare(self.concept, now))
        return self.flares[-1]

    def is_open(self, flare: Flare, now: float) -> bool:
        """Whether a flare can take in the step that ends now, because it had not expired when the window began."""
        return (ceil(now / self.window) - 1) * self.window - flare.detected <= TRACK_WINDOWS * self.window

    def expire(self, now: float) -> list[Flare]:
        """Remove and return the flares that can take in no more."""
        old = [flare for flare in self.flares if now - flare.detected > TRACK_WINDOWS * self.window]
        del self.flares[: len(old)]
        return old
