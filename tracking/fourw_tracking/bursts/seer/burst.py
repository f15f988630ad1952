"""ELD's measure of how much more a word is used now than it was just before."""

from collections.abc import Sequence
from math import exp
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

PAST_WINDOWS = 5

Nutrition = TypeVar("Nutrition", float, NDArray[np.float64])  # Of one word, or of many.


def burst(now: Nutrition, before: Sequence[Nutrition]) -> Nutrition:
    """Compare a word's nutrition with its nutrition in past windows, the latest first (Mamo, 2023, equation 5.6).

    Nutrition runs from 0 to 1 in each window, so burst runs from -1, for a word in decline, to 1, for a new one.

    >>> burst(1.0, [0.0] * 5)
    1.0
    >>> round(burst(1.0, [1.0, 0.0, 0.0, 0.0, 0.0]), 3)
    0.571
    """
    weights = [exp(-age / 2) for age in range(1, len(before) + 1)]
    return now - sum((past * weight for past, weight in zip(before, weights, strict=True)), 0 * now) / sum(weights)
