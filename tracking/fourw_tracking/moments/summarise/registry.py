"""The summarisers that `--summariser` chooses between."""

from collections.abc import Callable, Sequence

from fourw_tracking.moments.summarise.dgs import dgs
from fourw_tracking.moments.summarise.fmmr import fmmr
from fourw_tracking.moments.summarise.mmr import Vector, mmr

Summariser = Callable[[Sequence[float], Sequence[Vector], int, Vector], list[int]]
"""Given each text's relevance and vector, a limit and the moment's keywords, chooses texts, the best first."""

SUMMARISERS: dict[str, Summariser] = {"mmr": mmr, "fmmr": fmmr, "dgs": dgs}
DEFAULT_SUMMARISER = "mmr"
