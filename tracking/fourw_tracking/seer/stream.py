"""The topical streams: the two activity thresholds, then burst. All the streams are worked out together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourw_tracking.seer.burst import PAST_WINDOWS, burst
from fourw_tracking.step import STEPS, Step

LEAST_BURST = 0.6
KEPT_STEPS = STEPS * (PAST_WINDOWS + 1)
STEM_BITS = 32

Keys = NDArray[np.int64]  # Each is a stream's number followed by a stem's.
Floats = NDArray[np.float64]


class Uses(NamedTuple):
    """One step: the key, amount and post's row of each use of a word, in order of key, and each stream's activity."""

    keys: Keys
    amounts: Floats
    rows: NDArray[np.int64]
    activity: Floats


class Streams:
    """For each stream, `cautions` says by how many standard deviations a rise must exceed the mean."""

    def __init__(self, cautions: list[float]) -> None:
        self.cautions = np.array(cautions)
        self._steps: dict[int, Uses] = {}
        self._nutrition: dict[int, tuple[Keys, Floats]] = {}
        self._bursting: set[int] = set()
        self._windows, self._sum, self._squares = 0, np.zeros(len(cautions)), np.zeros(len(cautions))

    def add(self, step: Step, members: NDArray[np.bool_], static: float) -> dict[int, dict[int, float]]:
        """Slide the window on, and give the burst of each stem that is bursting at its end, by stream.

        `members` has a row for each stream, which says which of the step's posts it takes.
        """
        streams, words = np.divmod(
            np.flatnonzero((members & (step.activity > 0)).take(step.word_posts, axis=1)), max(len(step.word_posts), 1)
        )
        keys = streams << STEM_BITS | step.word_stems[words]
        order = keys.argsort()
        posts = step.word_posts[words := words[order]]
        amounts = step.word_weights[words] * step.activity[posts]
        self._steps[step.number] = Uses(keys[order], amounts, posts + step.row, (members * step.activity).sum(axis=1))
        for kept in (self._steps, self._nutrition):
            for old in [number for number in kept if number <= step.number - KEPT_STEPS]:
                del kept[old]
        is_active = self._are_active(np.sum([uses.activity for uses in self._window(step.number)], axis=0), static)
        # The thresholds only gate new keywords: one that is bursting stays topical until its burst falls.
        bursts = self._bursts(step.number) if self._bursting or any(is_active) else {}
        self._bursting = {key for key in bursts if is_active[key >> STEM_BITS] or key in self._bursting}
        found: dict[int, dict[int, float]] = {}
        for key in sorted(self._bursting):
            stream, stem = divmod(key, 1 << STEM_BITS)
            found.setdefault(stream, {})[stem] = bursts[key]
        return found

    def posts_with(self, stream: int, stem: int, end: int) -> list[int]:
        """The rows of a stream's posts that use a stem in the window that ends with a step."""
        key = stream << STEM_BITS | stem
        spans = (uses.rows[slice(*uses.keys.searchsorted((key, key + 1)))] for uses in self._window(end))
        return [row for rows in spans for row in rows.tolist()]

    def _are_active(self, activity: Floats, static: float) -> list[bool]:
        """Whether each stream's activity passes the static threshold and its own dynamic one, which then learns it."""
        mean, squares = self._sum / max(self._windows, 1), self._squares / max(self._windows, 1)
        dynamic = mean + self.cautions * np.sqrt(np.maximum(squares - mean**2, 0))
        found: list[bool] = ((activity >= static) & (activity > dynamic) & (self._windows >= STEPS)).tolist()
        self._windows, self._sum, self._squares = self._windows + 1, self._sum + activity, self._squares + activity**2
        return found

    def _window(self, end: int) -> list[Uses]:
        return [self._steps[number] for number in range(end - STEPS + 1, end + 1) if number in self._steps]

    def _bursts(self, end: int) -> dict[int, float]:
        keys, now = self._nutrition_at(end)
        high = now >= LEAST_BURST  # Burst cannot exceed nutrition.
        keys, now = keys[high], now[high]
        before = np.zeros((PAST_WINDOWS, len(keys)))
        for age in range(PAST_WINDOWS):
            past_keys, past = self._nutrition_at(end - STEPS * (age + 1))
            if len(past):
                places = past_keys.searchsorted(keys) % len(past)
                before[age] = past[places] * (past_keys[places] == keys)
        values = burst(now, list(before))
        return {key: value for key, value in zip(keys.tolist(), values.tolist(), strict=True) if value >= LEAST_BURST}

    def _nutrition_at(self, end: int) -> tuple[Keys, Floats]:
        """A window's keys, sorted, and how much each was used, from 0 to 1 within its stream."""
        if end not in self._nutrition:
            window = self._window(end)
            keys = np.concatenate([np.empty(0, np.int64), *(uses.keys for uses in window)])
            order = keys.argsort(kind="stable")  # This only has to merge the steps.
            keys, amounts = keys[order], np.concatenate([np.empty(0), *(uses.amounts for uses in window)])[order]
            firsts = np.flatnonzero(np.diff(keys, prepend=-1))
            keys, sums = keys[firsts], np.add.reduceat(amounts, firsts)
            # A word that the window lacks has no nutrition, so the least is 0 and rescaling only divides.
            most = np.full(len(self.cautions), 1e-9)
            np.maximum.at(most, keys >> STEM_BITS, sums)
            self._nutrition[end] = keys, sums / most[keys >> STEM_BITS]
        return self._nutrition[end]
