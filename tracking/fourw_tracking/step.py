"""The posts of one step of the story's clock, in the form that detectors read."""

from dataclasses import dataclass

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
