"""The summarisers that `--summariser` chooses between."""

from collections.abc import Callable, Mapping, Sequence

from fourw_tracking.summaries.mmr import mmr

Summariser = Callable[[Sequence[float], Sequence[Mapping[int, float]], int], list[int]]
"""Given each text's relevance and vector, chooses at most so many texts, the best first."""

SUMMARISERS: dict[str, Summariser] = {"mmr": mmr}
DEFAULT_SUMMARISER = "mmr"
