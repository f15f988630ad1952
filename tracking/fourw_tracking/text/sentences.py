"""Regroup tokens into the words that patterns read: a name is one word, and an "'s" or a compound's parts are apart."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import polars as pl

from fourw_tracking.arrays import Mask, Numbers, counted, distinct, flattened, picked, places_in
from fourw_tracking.text.tokens import Tokens
from fourw_tracking.text.vocabulary import CAPITAL, PLAIN

EDGE, STOP, OWNER = " ", ".", "'s"
MOST_PARTICLES = 2  # In a row, inside a name.


class Sentences:
    """The words of some texts, end to end, as `numbers` in a `vocabulary` that gives each one's `kind` and `core`.

    Each text opens with an edge, which no pattern can cross, and a stop. `bounds` are the places of the edges.

    >>> from fourw_tracking.text.language import language
    >>> text = pl.Series(["GOOOAL! Inês van Dam's header, 2 - 1 #Cup"])
    >>> sentences = Sentences(Tokens(text, language(), frozenset(["goal"])))
    >>> sentences.at(np.arange(1, 11)).to_list()
    ['.', 'goal', '.', 'Inês van Dam', "'s", 'header', ',', '2-1', '#cup', '.']
    """

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.language, goes_on = tokens, tokens.language, joins(tokens)
        self._firsts = np.flatnonzero(~goes_on)  # The tokens that begin a word.
        entries, numbers = with_runs(tokens, goes_on)
        numbers = numbers.take(self._firsts)
        is_split, self._owns = entries["is_split"].to_numpy(), entries["owns"].to_numpy()
        parts = entries["core"].filter(is_split).str.split("-")
        later, counts = flattened(parts.list.slice(1))
        cores = entries["core"].scatter(np.flatnonzero(is_split), parts.list.first())
        added = pl.concat([pl.Series([EDGE, STOP, OWNER]), later])
        kinds = entries["kind"].extend_constant(PLAIN, len(added))
        self.vocabulary = pl.DataFrame({"kind": kinds, "core": pl.concat([cores, added], rechunk=True)})
        # Few entries are more than one word, so the words that follow them are put in afterwards.
        edge, stop, owner = range(entries.height, entries.height + 3)
        more, following = self._owns.astype(np.int64), np.full(entries.height, owner)
        more[is_split], following[is_split] = counts, owner + 1 + counts.cumsum() - counts
        longer = np.flatnonzero((more > 0).take(numbers))
        more, following = more.take(numbers.take(longer)), following.take(numbers.take(longer))
        opens = self._firsts.searchsorted(tokens.bounds)
        self._added = np.concatenate([longer.repeat(more) + 1, opens.repeat(2)[:-1]])
        words = np.concatenate([places_in(following, more), np.tile([edge, stop], len(opens))[:-1]])
        self.numbers = np.insert(numbers, self._added, words)
        self.bounds = np.flatnonzero(self.numbers == edge)

    def at(self, places: Numbers) -> pl.Series:
        return self.vocabulary["core"].gather(self.numbers.take(places))

    def are(self, test: pl.Expr) -> Mask:
        """For each word, whether its entry in the vocabulary passes a test."""
        return self.vocabulary.select(test).to_series().to_numpy().take(self.numbers)

    def count(self, test: pl.Expr) -> Numbers:
        """How many of each text's words pass a test."""
        return counted(self.are(test), self.bounds)

    def offsets(self, texts: Sequence[str]) -> tuple[list[int], list[int]]:
        """Where each word starts and ends in its text. A compound's parts all have the whole compound's."""
        written = self.tokens.vocabulary["token"].str.replace_all("\xa0", " ").gather(self.tokens.numbers).to_list()
        found = []
        for text, (first, last) in zip(texts, pairwise(self.tokens.bounds), strict=True):
            text, end = text.replace("\xa0", " ") + "\n", 0
            for token in written[first:last]:
                start = text.index(token, end)
                found.append((start, end := start + len(token)))
        lasts = np.append(self._firsts[1:], len(found)) - 1
        starts, ends = np.array(found)[self._firsts, 0], np.array(found)[lasts, 1]
        own_ends = ends - len(OWNER) * self._owns.take(self.tokens.numbers.take(lasts))
        return (
            np.insert(starts, self._added, starts.take(self._added - 1)).tolist(),
            np.insert(own_ends, self._added, ends.take(self._added - 1)).tolist(),
        )


def joins(tokens: Tokens) -> Mask:
    """For each token, whether it goes on with a run of capitalised words, which may hold particles."""
    is_capital, is_open = pl.col("kind") == CAPITAL, ~pl.col("owns")
    is_particle = ~is_capital & is_open & pl.col("core").is_in(tokens.language.particles)
    capitals, particles = (tokens.vocabulary.select(test).to_series().to_numpy() for test in (is_capital, is_particle))
    found, ends = np.zeros(len(tokens.numbers), bool), tokens.are(is_capital & is_open).nonzero()[0]
    for step in range(1, MOST_PARTICLES + 2):
        following = tokens.numbers.take(ends + step)  # There is one, since every text ends with a stop.
        joined = ends.compress(capitals.take(following))
        for each in range(1, step + 1):
            found[joined + each] = True
        ends = ends.compress(particles.take(following))
    return found


def with_runs(tokens: Tokens, goes_on: Mask) -> tuple[pl.DataFrame, Numbers]:
    """The vocabulary with an entry for each distinct run of words, and the tokens with its number at a run's start."""
    words, numbers = tokens.vocabulary.select("kind", "core", "owns", "is_split"), tokens.numbers.copy()
    if not len(later := np.flatnonzero(goes_on)):
        return words, numbers
    starts = later.compress(~goes_on.take(later - 1)) - 1
    sizes = later.compress(~goes_on.take(later + 1)) - starts + 1
    places = places_in(starts, sizes)
    each = pl.Series(numbers.take(places) << 16 | places - starts.repeat(sizes)).hash().to_numpy()
    which, firsts = distinct(pl.Series(np.add.reduceat(each, sizes.cumsum() - sizes)))
    numbers[starts] = words.height + which
    starts, sizes = starts.take(firsts), sizes.take(firsts)
    cores = picked(words["core"], tokens.numbers.take(places_in(starts, sizes)), sizes).list.join(" ")
    return pl.concat([words, words[tokens.numbers.take(starts + sizes - 1)].with_columns(core=cores)]), numbers
