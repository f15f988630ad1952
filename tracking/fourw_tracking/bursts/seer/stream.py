"""The topical streams: the two activity thresholds, then burst. All the streams and steps are worked out together."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from fourw_tracking.arrays import Numbers, places_in, sorting, starts_of
from fourw_tracking.bursts.seer.burst import PAST_WINDOWS, burst
from fourw_tracking.bursts.step import STEPS, Steps

LEAST_BURST = 0.6
LEAST_ACTIVITY = 3.0
STATIC_SHARE = 0.45  # Of the square root of a window's posts. This fits the thresholds that the thesis set by hand.
KEPT_STEPS = STEPS * (PAST_WINDOWS + 1)
STEM_BITS = 32
UNIT = 2**30  # Amounts are whole numbers of this to 1, so that their sums do not depend on their order.

Floats = NDArray[np.float64]


class Burst(Struct, frozen=True):
    """A stem that is bursting in a stream, and the rows of the window's posts there that use it."""

    stream: int
    stem: int
    value: float
    rows: list[int]


class Streams:
    """For each stream, `cautions` says by how many standard deviations a rise must exceed the mean.

    A key is a tick, then a stream, then a stem. Ticks count steps, less the long silences, and start again each call.
    """

    def __init__(self, cautions: list[float]) -> None:
        self.cautions, self.tick = np.array(cautions), len(cautions) << STEM_BITS
        self._last = -KEPT_STEPS  # The latest step's number.
        self._keys, self._amounts, self._rows = np.zeros((3, 0), np.int64)  # Each use of a word of late, by key.
        self._activity = np.zeros((1, len(cautions)))  # Of that step, which is the first half of the next window.
        self._bursting: set[tuple[int, int]] = set()
        self._windows, self._posts, self._sums = 0, 0.0, np.zeros((2, len(cautions)))

    def add(self, steps: Steps, posts: Numbers, streams: Numbers) -> list[tuple[int, list[Burst]]]:
        """Slide the window on, and give each step's number with what is bursting at its end.

        `posts`, in order, and `streams` say together which streams take which posts.
        """
        firsts = starts_of(steps.numbers)
        numbers, sizes = steps.numbers[firsts], np.diff(firsts, append=len(steps.numbers))
        ticks = np.minimum(np.diff(numbers, prepend=self._last), KEPT_STEPS).cumsum() + KEPT_STEPS
        which = np.arange(len(ticks)).repeat(sizes).take(posts)
        self._take_words(steps, posts, ticks.take(which), streams)
        activity = np.bincount(
            which * len(self.cautions) + streams, steps.activity.take(posts), len(ticks) * len(self.cautions)
        )
        is_active = self._are_active(numbers, activity.reshape(len(ticks), -1), np.add.reduceat(steps.activity, firsts))
        keys, values = self._bursts(ticks)
        places = (keys // self.tick, (keys % self.tick) >> STEM_BITS, keys & (2**STEM_BITS - 1))
        is_new = is_active[ticks.searchsorted(places[0]), places[1]]
        ends = places[0].searchsorted(ticks, "right").tolist()
        found = list(zip(range(len(keys)), *(each.tolist() for each in (*places[1:], values, is_new)), strict=True))
        by_step, chosen = [], []
        for number, start, end in zip(numbers.tolist(), [0, *ends], ends, strict=False):
            bursts = []
            for place, stream, stem, value, may_begin in found[start:end]:
                # The thresholds only gate new keywords: one that is bursting stays topical until its burst falls.
                if may_begin or (stream, stem) in self._bursting:
                    bursts.append(Burst(stream, stem, value, []))
                    chosen.append(place)
            self._bursting = {(each.stream, each.stem) for each in bursts}
            by_step.append((number, bursts))
        self._add_rows([each for _, bursts in by_step for each in bursts], keys.take(np.array(chosen, np.int64)))
        self._last, shift = int(numbers[-1]), (ticks[-1] - KEPT_STEPS) * self.tick
        kept = slice(self._keys.searchsorted(shift + self.tick), None)
        self._keys, self._amounts, self._rows = (
            self._keys[kept] - shift,
            self._amounts[kept].copy(),
            self._rows[kept].copy(),
        )
        return by_step

    def _add_rows(self, bursts: list[Burst], keys: Numbers) -> None:
        uses = (keys[:, None] - np.arange(STEPS) * self.tick).ravel()
        starts = self._keys.searchsorted(uses)
        lengths = self._keys.searchsorted(uses, "right") - starts
        rows, ends = self._rows.take(places_in(starts, lengths)).tolist(), lengths.cumsum()[STEPS - 1 :: STEPS].tolist()
        for each, start, end in zip(bursts, [0, *ends], ends, strict=False):
            each.rows.extend(rows[start:end])

    def _take_words(self, steps: Steps, posts: Numbers, ticks: Numbers, streams: Numbers) -> None:
        lengths = np.bincount(steps.word_posts, minlength=len(steps.times))
        sizes = lengths.take(posts)
        words = places_in((lengths.cumsum() - lengths).take(posts), sizes)
        keys = (streams << STEM_BITS).repeat(sizes) | steps.word_stems.take(words)
        order = sorting(keys, np.append(0, sizes.cumsum()).take(np.append(starts_of(ticks), len(posts))))
        words, keys = words.take(order), keys.take(order) + (ticks * self.tick).repeat(sizes)
        amounts = (steps.word_weights * (UNIT * steps.activity).take(steps.word_posts)).astype(np.int64)
        self._keys = np.append(self._keys, keys)
        self._amounts = np.append(self._amounts, amounts.take(words))
        self._rows = np.append(self._rows, (steps.word_posts + steps.row).take(words))

    def _are_active(self, numbers: Numbers, by_step: NDArray[Any], totals: Floats) -> NDArray[np.bool_]:
        """For each step and stream, whether the window's activity passes the static threshold and the dynamic one."""
        by_step = np.concatenate([self._activity, by_step])
        activity = by_step[1:] + by_step[:-1] * (np.diff(numbers, prepend=self._last) == 1)[:, None]
        before = self._windows + np.arange(len(numbers))[:, None]
        sums = np.concatenate([self._sums[None], np.stack([activity, activity**2], axis=1)]).cumsum(axis=0)
        mean, squares = (sums[:-1, power] / np.maximum(before, 1) for power in range(2))
        dynamic = mean + self.cautions * np.sqrt(np.maximum(squares - mean**2, 0))
        posts = np.append(self._posts, totals).cumsum()[1:, None]
        static = np.maximum(LEAST_ACTIVITY, STATIC_SHARE * np.sqrt(STEPS * posts / (before + 1)))
        self._activity, self._sums, self._posts = by_step[-1:].copy(), sums[-1].copy(), posts[-1, 0]
        self._windows += len(numbers)
        found: NDArray[np.bool_] = (activity >= static) & (activity > dynamic) & (before >= STEPS)
        return found

    def _bursts(self, ticks: Numbers) -> tuple[Numbers, Floats]:
        """The keys that burst in the windows that end with these ticks, in order, and by how much."""
        keys, nutrition = self._nutrition()
        high = (nutrition >= LEAST_BURST).nonzero()[0]  # Burst cannot exceed nutrition.
        high = high[np.isin(keys[high] // self.tick, ticks)]
        before = []
        for age in range(1, PAST_WINDOWS + 1):
            wanted = keys[high] - age * STEPS * self.tick
            places = keys.searchsorted(wanted)
            before.append(nutrition[places] * (keys[places] == wanted))
        values = burst(nutrition[high], before)
        return keys[high][values >= LEAST_BURST], values[values >= LEAST_BURST]

    def _nutrition(self) -> tuple[Numbers, Floats]:
        """The keys of each window, in order, and how much each was used, from 0 to 1 within its stream."""
        keys, sums = summed(self._keys, self._amounts)
        keys = np.concatenate([keys + age * self.tick for age in range(STEPS)])
        order = keys.argsort(kind="stable")  # This only has to merge the steps.
        keys, sums = summed(keys.take(order), np.tile(sums, STEPS).take(order))
        # A word that the window lacks has no nutrition, so the least is 0 and rescaling only divides.
        firsts = starts_of(keys >> STEM_BITS)
        most = np.maximum(np.maximum.reduceat(sums, firsts), 1)
        return keys, sums / most.repeat(np.diff(firsts, append=len(keys)))


def summed(keys: Numbers, amounts: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct keys among sorted ones, and the sum of each one's amounts."""
    firsts = starts_of(keys)
    return keys.take(firsts), np.diff(amounts.cumsum().take(np.append(firsts, len(keys))[1:] - 1), prepend=0)
