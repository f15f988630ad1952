"""How the posts so far have written each possible name."""

from collections.abc import Collection, Iterable, Mapping
from itertools import compress
from typing import Generic, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.arrays import Mask, Numbers, places_in
from fourw_tracking.names.index import SpanIndex
from fourw_tracking.names.spans import AFTER_ARTICLE, OPENS, Words

MOST_SPANS = 200_000

Key = TypeVar("Key", bound=str | Words)


class Counts(Generic[Key]):
    """A count for each key of a numbering, and 0 for any other."""

    def __init__(self, numbers: Mapping[Key, int]) -> None:
        self.numbers, self.values = numbers, np.zeros(0, np.int64)
        self.grow()

    def grow(self) -> None:
        """Make room for the keys that have been numbered since."""
        self.values = np.append(self.values, np.zeros(len(self.numbers) - len(self.values), np.int64))
        self._view = self.values.data  # Gives plain integers, and sooner than the array does.

    def __getitem__(self, key: Key) -> int:
        return self._view[self.numbers.get(key, 0)]

    def __len__(self) -> int:
        return int(np.count_nonzero(self.values))

    def add(self, numbers: Numbers, amounts: Numbers) -> None:
        np.add.at(self.values, numbers, amounts)

    def commonest(self, most: int) -> list[Key]:
        """At most this many keys, the commonest first. Those that tie with one left out are left out too."""
        least = np.partition(self.values, -most - 1)[-most - 1] if most < len(self.values) else 0
        is_kept = self.values > least
        keys = compress(self.numbers, is_kept.tolist())
        return [key for _, key in sorted(zip((-self.values[is_kept]).tolist(), keys, strict=True))]


class NameCounts:
    """Counts of name spans, and of the words and runs of words in those that are capitalised."""

    def __init__(self) -> None:
        # The uses not yet counted: their times, their spans, and a row for what they add to each of `_of_spans`.
        self._times, self._spans, self._waiting = np.zeros(0), np.zeros(0, np.int64), np.zeros((4, 0), bool)
        self._clear()

    def _clear(self) -> None:
        index = self.index = SpanIndex()
        self.spans = Counts(index.spans)
        self.reported = Counts(index.spans)  # Uses in posts that describe what happens.
        self._opening, following_article = Counts(index.spans), Counts(index.spans)
        self._of_spans = self.spans, self.reported, self._opening, following_article
        self.capital = Counts(index.words)  # Uses of a word with a capital.
        self.titled = Counts(index.words)  # Those that are not all in capitals.
        self.inner = Counts(index.words)  # Those that do not open a sentence either.
        self.after_article = Counts(index.words)
        self.runs = Counts(index.runs)

    def receive(
        self, spans: pl.Series, uses: Numbers, ways: NDArray[np.uint32], times: NDArray[np.float64], reported: Mask
    ) -> None:
        """Note the next `uses` of the spans, by their places there, to be counted when their time has come."""
        self._spans = np.append(self._spans, self._numbers(spans).take(uses))
        self._waiting = np.hstack(
            [self._waiting, [np.ones_like(reported), reported, ways == OPENS, ways == AFTER_ARTICLE]]
        )
        self._times = np.append(self._times, times)

    def count_before(self, now: float) -> None:
        due = self._times.searchsorted(now)
        self._add(self._spans[:due], *self._waiting[:, :due].astype(np.int64))
        self._times, self._spans, self._waiting = self._times[due:], self._spans[due:], self._waiting[:, due:]

    @property
    def is_full(self) -> bool:
        return len(self.index.spans) > MOST_SPANS and len(self.spans) > MOST_SPANS

    def keep(self, spans: Iterable[str]) -> None:
        """Forget all but these spans."""
        written, kept = pl.Series(self.index.written), [self.index.spans[span] for span in spans]
        amounts = [counts.values[kept] for counts in self._of_spans]
        self._clear()
        self._add(self._numbers(written.gather(kept)), *amounts)
        self._spans = self._numbers(written.gather(self._spans))

    def _numbers(self, spans: pl.Series) -> Numbers:
        numbers = self.index.numbers(spans)
        for counts in (*self._of_spans, self.capital, self.titled, self.inner, self.after_article):
            counts.grow()
        self.runs.grow()
        return numbers

    def _add(self, spans: Numbers, *amounts: Numbers) -> None:
        index, (uses, _, opening, after) = self.index, amounts
        for counts, amount in zip(self._of_spans, amounts, strict=True):
            counts.add(spans, amount)
        self.runs.add(index.run.take(spans), uses)
        self.runs.values[0] = 0
        starts, lengths, is_calm = index.start.take(spans), index.length.take(spans), index.is_calm.take(spans)
        words, titled = index.word_of.take(places_in(starts, lengths)), (uses * is_calm).repeat(lengths)
        self.capital.add(words, uses.repeat(lengths))
        self.titled.add(words, titled)
        self.inner.add(words, titled)
        self.inner.add(index.word_of.take(starts.take(first := (opening * is_calm).nonzero()[0])), -opening.take(first))
        self.after_article.add(words, after.repeat(lengths))

    def holding(self, word: str) -> list[tuple[Words, int, int]]:
        """The runs of several parts that have been used with a word, their uses, and those of their first words."""
        runs, capital = self.runs.values.data, self.capital.values.data
        return [
            (run, n, capital[first]) for run, number, first in self.index.holding.get(word, ()) if (n := runs[number])
        ]

    def opening(self, run: Words) -> int:
        """How often a run of words opened a sentence."""
        return int(self._opening.values[self.index.spelling([run])].sum())

    def spans_of(self, names: Collection[Words]) -> list[str]:
        """The spans that may spell one of these names: with its last word, or as a word or a tag alone."""
        alone = {text for name in names for text in (name[0], name[-1], "".join(name).replace(" ", ""))}
        bare = [sign + text for text in alone for sign in ("", "#", "@")]
        numbers = self.index.spelling([(text,) for text in alone]), self.index.with_words({name[-1] for name in names})
        return [span for span in bare if self.spans[span]] + self._used(np.concatenate(numbers))

    def _used(self, numbers: Numbers) -> list[str]:
        return [self.index.written[number] for number in numbers[self.spans.values[numbers] > 0].tolist()]

    def spelling(self, words: Words) -> str:
        """The best spelling seen: not shouted, and with its accents if a fair share of the posts give them."""
        seen = {span: self.spans[span] for span in self._used(self.index.spelling([words]))}
        if not seen:
            return " ".join(word.replace(" ", "-") for word in words).title()
        most = max(seen.values())

        def merit(text: str) -> tuple[bool, bool, int, str]:
            calm = not any(word.isupper() for word in text.split())
            return calm and seen[text] * 5 >= most, not text.isascii() and seen[text] * 8 >= most, seen[text], text

        best = max(seen, key=merit)
        return best.title() if best.isupper() and len(best) > 4 else best
