"""The posts of some whole steps of the story's clock, in the form that detectors read."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fourw_tracking.arrays import Numbers, runs

STEPS = 2  # Steps in a window, by which the window slides.


@dataclass(frozen=True)
class Steps:
    """`row` numbers the first post within the story. The word arrays have an entry for each word of an active post."""

    row: int
    numbers: Numbers  # Each post's step since 1970.
    times: NDArray[np.float64]
    activity: NDArray[np.float64]  # 0 for a filtered post, decayed for a repost, and otherwise 1.
    word_posts: Numbers  # Counted from the first post.
    word_stems: NDArray[np.uint32]
    word_weights: NDArray[np.float64]  # TF-ICF, scaled so that each post has length 1.

    def each(self) -> Iterator[tuple[int, "Steps"]]:
        """Each step's number, and that step alone."""
        for number, posts in runs(self.numbers):
            words = slice(*self.word_posts.searchsorted((posts.start, posts.stop)))
            of_posts = self.numbers[posts], self.times[posts], self.activity[posts]
            of_words = self.word_posts[words] - posts.start, self.word_stems[words], self.word_weights[words]
            yield number, Steps(self.row + posts.start, *of_posts, *of_words)
