"""Tell a text's first appearance from its reposts and copies, and weigh those by their age."""

import numpy as np
from numpy.typing import NDArray

DECAY = 0.5  # For each minute, where the window is a minute long.
REMEMBERED_WINDOWS = 60


def decay(seconds: NDArray[np.float64], window: int = 60) -> NDArray[np.float64]:
    """The weight of a repost that comes this long after its original (Mamo, 2023, equation 5.2).

    >>> decay(np.array([0.0, 60.0])).round(3).tolist()
    [1.0, 0.607]
    """
    return np.exp(-DECAY * np.maximum(seconds, 0) / window)


class Copies:
    """Remembers when each text first appeared, until it has been absent for a long while."""

    def __init__(self, window: int) -> None:
        self.span = window * REMEMBERED_WINDOWS
        self.first: dict[int, tuple[int, float]] = {}
        self.used: set[int] = set()
        self.period = 0.0

    def origins(self, copies: list[int], row: int, times: list[float]) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """For posts from this row on: whether each is the first with its text, and when that text first appeared."""
        if times[0] // self.span != self.period:
            self.period = times[0] // self.span
            self.first, self.used = {copy: self.first[copy] for copy in self.used}, set()
        self.used.update(copies)
        rows, firsts = zip(*map(self.first.setdefault, copies, enumerate(times, row)), strict=True)
        return np.array(rows) == np.arange(row, row + len(copies)), np.array(firsts)
