"""The posts of one step of the story's clock, in the form that detectors read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

STEPS = 2  # Steps in a window, by which the window slides.


@dataclass(frozen=True)
class Step:
    """`row` numbers the first post within the story. The word arrays have an entry for each word of each post."""

    number: int  # Steps since 1970.
    row: int
    times: NDArray[np.float64]
    activity: NDArray[np.float64]  # 0 for a filtered post, decayed for a repost, and otherwise 1.
    word_posts: NDArray[np.int64]  # Counted from the step's first post.
    word_stems: NDArray[np.uint32]
    word_weights: NDArray[np.float64]  # TF-ICF, scaled so that each post has length 1.


def runs(numbers: NDArray[Any]) -> Iterator[tuple[int, slice]]:
    """Each run of equal numbers, and where it is.

    >>> list(runs(np.array([4, 4, 7])))
    [(4, slice(0, 2, None)), (7, slice(2, 3, None))]
    """
    for start, end in pairwise([0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(numbers)]):
        yield int(numbers[start]), slice(start, end)
