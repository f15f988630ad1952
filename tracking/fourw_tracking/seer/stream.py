"""One topical stream: the two activity thresholds, then burst."""

from collections.abc import Mapping
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from fourw_tracking.seer.burst import PAST_WINDOWS, burst
from fourw_tracking.step import STEPS, Step

LEAST_BURST = 0.6
KEPT_STEPS = STEPS * (PAST_WINDOWS + 1)

Nutrition = tuple[NDArray[np.uint32], NDArray[np.float64]]
"""A window's stems, sorted, and how much each was used, from 0 to 1."""


class Stream:
    """The posts that use one of a concept's terms. `caution` is how many standard deviations a rise must exceed."""

    def __init__(self, concept: str | None, caution: float) -> None:
        self.concept, self.caution = concept, caution
        self.steps: dict[int, tuple[Step, NDArray[np.float64], float]] = {}
        self.bursting: dict[int, float] = {}
        self._nutrition: dict[int, Nutrition] = {}
        self._windows, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, step: Step, members: NDArray[np.bool_], static: float) -> Mapping[int, float]:
        """Slide the window on, and give the burst of each stem that is bursting at its end."""
        weights = step.activity * members
        self.steps[step.number] = (step, weights, float(weights.sum()))
        for old in [number for number in self.steps if number <= step.number - KEPT_STEPS]:
            del self.steps[old]
            self._nutrition.pop(old, None)
        activity = sum(total for _, _, total in self._window(step.number))
        active = self._windows >= STEPS and activity >= static and activity > self._dynamic()
        self._windows, self._sum, self._squares = self._windows + 1, self._sum + activity, self._squares + activity**2
        if active or self.bursting:
            # The thresholds only gate new keywords: one that is bursting stays topical until its burst falls.
            bursts = self._bursts(step.number)
            self.bursting = {stem: value for stem, value in bursts.items() if active or stem in self.bursting}
        return self.bursting

    def _dynamic(self) -> float:
        mean = self._sum / self._windows
        return mean + self.caution * sqrt(max(self._squares / self._windows - mean**2, 0))

    def _window(self, end: int) -> list[tuple[Step, NDArray[np.float64], float]]:
        return [self.steps[number] for number in range(end - STEPS + 1, end + 1) if number in self.steps]

    def _bursts(self, end: int) -> dict[int, float]:
        stems, now = self._nutrition_at(end)
        high = now >= LEAST_BURST  # Burst cannot exceed nutrition.
        stems, now = stems[high], now[high]
        before = np.zeros((PAST_WINDOWS, len(stems)))
        for age in range(PAST_WINDOWS):
            past_stems, past = self._nutrition_at(end - STEPS * (age + 1))
            if len(past):
                places = past_stems.searchsorted(stems) % len(past)
                before[age] = past[places] * (past_stems[places] == stems)
        bursts = zip(stems.tolist(), map(burst, now.tolist(), before.T.tolist()), strict=True)
        return {stem: value for stem, value in bursts if value >= LEAST_BURST}

    def _nutrition_at(self, end: int) -> Nutrition:
        if end in self._nutrition:
            return self._nutrition[end]
        stems, amounts = [np.empty(0, np.uint32)], [np.empty(0)]
        for step, weights, _ in self._window(end):
            weight = weights[step.word_posts]
            used = weight > 0
            stems.append(step.word_stems[used])
            amounts.append(step.word_weights[used] * weight[used])
        distinct, places = np.unique(np.concatenate(stems), return_inverse=True)
        sums = np.bincount(places, np.concatenate(amounts)).astype(np.float64)
        # A word that the window lacks has no nutrition, so the least is 0 and rescaling only divides.
        found = (distinct, sums / max(sums.max(initial=0.0), 1e-9))
        if end in self.steps:
            self._nutrition[end] = found
        return found

    def posts_with(self, stem: int, end: int) -> list[int]:
        """The rows of the stream's posts that use a stem in the window that ends with a step."""
        rows: list[int] = []
        for step, weights, _ in self._window(end):
            posts = step.word_posts[step.word_stems == stem]
            rows += (posts[weights[posts] > 0] + step.row).tolist()
        return rows
