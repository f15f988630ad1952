"""How common each word is: the ICF of TF-ICF, started from ordinary posts and learnt from the story's own."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from fourw_tracking.arrays import Numbers
from fourw_tracking.text.language import Language
from fourw_tracking.text.vocabulary import stem_ids

SLOTS = 1 << 20  # Stems share this many counters, which caps the table. Few of a story's stems collide.
BUNDLED_POSTS = 2000  # How many of the story's posts the bundled counts are worth.


@cache
def bundled_counts(language: Language) -> NDArray[np.float32]:
    counts, usual = np.zeros(SLOTS, np.float32), language.counts.filter(language.counts["per_million"] > 0)
    slots = np.array(stem_ids(usual["word"].to_list(), language), np.int64) % SLOTS
    np.add.at(counts, slots, usual["per_million"].to_numpy() * (BUNDLED_POSTS / 1e6))
    return counts


def slots_of(stems: NDArray[np.uint32]) -> NDArray[np.intp]:
    return np.bitwise_and(stems, SLOTS - 1, dtype=np.intp)


class Background:
    """Stands in for the understanding period, which most files do not have."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.posts = 0
        self.seen = np.zeros(SLOTS, np.int32)
        self.bundled = bundled_counts(language)
        self._slots: dict[str, int] = {}

    def add(self, stems: NDArray[np.uint32], posts: int) -> None:
        self.posts += posts
        np.add.at(self.seen, slots_of(stems), np.int32(1))

    def icf(self, stems: NDArray[np.uint32]) -> NDArray[np.float64]:
        """The logarithm of the posts over one more than the posts with the stem (Mamo, 2023, equation 5.1)."""
        return self.icf_then(stems, self.counts(stems), self.posts)

    def counts(self, stems: NDArray[np.uint32]) -> NDArray[np.int32]:
        return self.seen.take(slots_of(stems))

    def icf_then(
        self, stems: NDArray[np.uint32], counts: NDArray[np.int32], posts: Numbers | int
    ) -> NDArray[np.float64]:
        """What `icf` gave when the stems had these `counts` among so many posts."""
        using = counts + self.bundled.take(slots_of(stems)).astype(np.float64)
        weights: NDArray[np.float64] = np.log(np.maximum((posts + BUNDLED_POSTS) / (using + 1), 1.0))
        return weights

    def uses(self, word: str) -> int:
        """How often the story's posts have used an ordinary word."""
        if word not in self._slots:
            self._slots[word] = stem_ids([word], self.language)[0] % SLOTS
        return int(self.seen[self._slots[word]])
