"""The plainest detector, for comparison: a flare wherever the volume of posts jumps (after Zhao et al., 2011)."""

from collections import Counter

import numpy as np

from fourw_tracking.bursts.flare import Flare, Timeline
from fourw_tracking.bursts.step import STEPS, Steps

RISE = 1.7  # Of one half of a window over the half before.
LEAST_POSTS = 10
KEYWORDS = 3


class Peaks:
    def __init__(self, domain, language, window: int, catch_all: bool) -> None:
        self.window, self.timeline = window, Timeline(None, window)
        self.last: Steps | None = None

    def add(self, steps: Steps) -> None:
        for number, step in steps.each():
            self._add_step(number, step)

    def _add_step(self, number: int, step: Steps) -> None:
        last, self.last = self.last, step
        before = len(last.times) if last and last.numbers[0] == number - 1 else 0
        weights = Counter()
        if last and len(step.times) >= max(RISE * before, LEAST_POSTS):
            for stem, weight in zip(step.word_stems.tolist(), step.word_weights.tolist(), strict=True):
                weights[stem] += weight
        if top := weights.most_common(KEYWORDS):
            keywords = {stem: weight / top[0][1] for stem, weight in top}
            flare = self.timeline.flare_for(keywords, (number + 1) * self.window / STEPS)
            flare.keywords |= keywords
            flare.rows.update((step.row + np.flatnonzero(step.activity)).tolist())

    def expire(self, now: float) -> list[Flare]:
        return self.timeline.expire(now)

    def open_flares(self) -> list[Flare]:
        return list(self.timeline.flares)
