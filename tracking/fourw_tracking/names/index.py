"""Number a story's spans, and the words and runs of words in the capitalised ones, so that arrays can count them."""

from collections import defaultdict
from collections.abc import Collection
from itertools import count, islice, pairwise

import numpy as np
import polars as pl

from fourw_ontology.iris import fold
from fourw_tracking.arrays import Numbers, flattened, numbered
from fourw_tracking.names.spans import Words

LONGEST_NAME = 4


def numbering() -> defaultdict[str, int]:
    """Gives each new key the next number. The first, 0, stands for all that has no number."""
    return defaultdict(count(1).__next__, {" ": 0})


class SpanIndex:
    """The numbers depend on how the posts were chunked, so no result may."""

    def __init__(self) -> None:
        self.spans, self.words = numbering(), numbering()
        self.written = [" "]  # The spans by number.
        self.runs: dict[Words, int] = {(): 0}
        # The runs of several parts that have a part, each with its number and its first word's.
        self.holding: defaultdict[str, list[tuple[Words, int, int]]] = defaultdict(list)
        self.word_of = np.zeros(0, np.int64)  # The words of every span, end to end.
        # For each span: where its words start, how many they are, its run, and whether it has a lower-case letter.
        self.start, self.length, self.run, self.is_calm = np.zeros((4, 1), np.int64)

    def numbers(self, spans: pl.Series) -> Numbers:
        """The number of each span, entering those that are new."""
        known = len(self.spans)
        numbers = np.fromiter(map(self.spans.__getitem__, spans.to_list()), np.int64, len(spans))
        if added := len(self.spans) - known:
            self.written += [*islice(reversed(self.spans), added)][::-1]
            places, is_new = np.empty(added, np.int64), numbers >= known
            places[numbers.compress(is_new) - known] = is_new.nonzero()[0]
            self._enter(spans[places])
        return numbers

    def with_words(self, words: Collection[str]) -> Numbers:
        """The capitalised spans that have one of the words, if only as part of one with a hyphen."""
        wholes = (
            whole
            for word in words
            for run, _, _ in self.holding.get(word, ())
            for whole in run
            if " " in whole and word in whole.split()
        )
        is_wanted = np.zeros(len(self.words), bool)
        is_wanted[[number for word in {*words, *wholes} if (number := self.words.get(word))]] = True
        return np.arange(len(self.length)).repeat(self.length)[is_wanted.take(self.word_of)]

    def spelling(self, runs: Collection[Words]) -> Numbers:
        """The spans that spell one of the runs."""
        is_wanted = np.zeros(len(self.runs), bool)
        is_wanted[[number for run in runs if (number := self.runs.get(run))]] = True
        return is_wanted.take(self.run).nonzero()[0]

    def _enter(self, spans: pl.Series) -> None:
        places = np.flatnonzero(spans.str.contains(r"^\p{Lu}").to_numpy())
        capitalised = spans[places]
        written, lengths = flattened(capitalised.str.split(" "))
        which, distinct = numbered(written)
        folded = distinct.str.to_lowercase()
        unusual = distinct.str.contains("[^A-Za-z]").arg_true()
        folded = folded.scatter(unusual, pl.Series(map(fold, distinct[unusual].to_list()), dtype=pl.String))
        vocabulary = folded.to_list()
        words = tuple(map(vocabulary.__getitem__, which.tolist()))
        numbers = np.fromiter(map(self.words.__getitem__, vocabulary), np.int64, len(vocabulary)).take(which)
        known, holding, runs = self.runs, self.holding, []
        for start, end in pairwise([0, *lengths.cumsum().tolist()]):
            number = known.get(run := words[start:end], 0)
            if not number and end - start <= LONGEST_NAME and all(run):
                number = known[run] = len(known)
                if (is_compound := " " in "".join(run)) or end - start > 1:
                    entry = run, number, numbers.item(start)
                    for part in {*run, *" ".join(run).split()} if is_compound else set(run):
                        holding[part].append(entry)
            runs.append(number)
        new = np.zeros((4, len(spans)), np.int64)
        new[0, places], new[1, places] = len(self.word_of) + lengths.cumsum() - lengths, lengths
        new[2, places] = runs
        new[3, places] = capitalised.str.contains(r"\p{Ll}").to_numpy()
        old = (self.start, self.length, self.run, self.is_calm)
        self.start, self.length, self.run, self.is_calm = np.hstack([old, new])
        self.word_of = np.append(self.word_of, numbers)
