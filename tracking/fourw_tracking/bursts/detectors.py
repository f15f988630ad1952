"""The detectors that `--detector` chooses between."""

from collections.abc import Callable
from typing import Protocol

from fourw_ontology.domain import Domain
from fourw_tracking.bursts.eld.detector import Eld
from fourw_tracking.bursts.flare import Flare
from fourw_tracking.bursts.seer.detector import Seer
from fourw_tracking.bursts.step import Steps
from fourw_tracking.text.language import Language


class Detector(Protocol):
    """Finds flares in a story's steps, which come in order. Empty steps are skipped."""

    def add(self, steps: Steps) -> None: ...

    def expire(self, now: float) -> list[Flare]:
        """Remove and return the flares that can take in no more posts."""

    def open_flares(self) -> list[Flare]: ...


# Each is made from the domain, the language, the window in seconds, and whether to go beyond the published method.
DETECTORS: dict[str, Callable[[Domain, Language, int, bool], Detector]] = {"seer": Seer, "eld": Eld}
