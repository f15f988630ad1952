"""Some texts as one array of symbols: a number for each word that a pattern can ask for, and one for any name."""

import re

import numpy as np
import polars as pl

from fourw_tracking.arrays import Mask, Numbers, numbered, places_in
from fourw_tracking.text.sentences import EDGE, OWNER, STOP, Sentences
from fourw_tracking.text.vocabulary import PLAIN

NAME, OTHER = "A name", "Another word"  # No word that a pattern asks for has a capital.
MARKS = [EDGE, STOP, "?", ",", ":", "+", "'", OWNER]
SCORE = "[0-9]{1,2}-[0-9]{1,2}"


class Symbols:
    """An index of where the `wanted` words, the marks and the numbers are. A piece is one of a parsed pattern."""

    def __init__(self, sentences: Sentences, wanted: frozenset[str]) -> None:
        core, language = pl.col("core"), sentences.language
        is_kept = core.is_in(wanted.union(MARKS)) | core.str.contains("^[0-9]")
        symbol = pl.when(pl.col("kind") != PLAIN).then(pl.lit(NAME)).when(is_kept).then(core).otherwise(pl.lit(OTHER))
        numbers, words = numbered(sentences.vocabulary.select(symbol).to_series())
        self._numbers = {word: number for number, word in enumerate(words.to_list())}
        # A stable sort of small integers takes linear time.
        self._symbols = numbers.astype(np.min_scalar_type(len(words))).take(sentences.numbers)
        self._places, self._counts = self._symbols.argsort(kind="stable"), np.bincount(self._symbols, None, len(words))
        self._starts = self._counts.cumsum() - self._counts
        self._tables: dict[str, Mask] = {}
        self._classes = {
            "{name}": NAME,
            "{any}": r"[^ .?].*",
            "{word}": r"[^ .?,:].*",
            "{number}": "[0-9]{1,3}(?:st|nd|rd|th)?",
            "{score}": SCORE,
            "{figure}": "|".join([r"[0-9]+(?:[,.\-][0-9]+)*", *language.numbers]),
            "{between}": "|".join([f"[,:+']|{OWNER}|[0-9].*", *language.and_words, *language.of_words]),
        }

    def are(self, piece: str, places: Numbers) -> Mask:
        """Whether the word at each place is one that the piece allows."""
        return self._table(piece).take(self._symbols.take(places))

    def count(self, piece: str) -> int:
        return int(self._counts.compress(self._table(piece)).sum())

    def places(self, piece: str) -> Numbers:
        """Where the words that the piece allows are, in any order."""
        table = self._table(piece)
        return self._places.take(places_in(self._starts.compress(table), self._counts.compress(table)))

    def _table(self, piece: str) -> Mask:
        if piece not in self._tables:
            table = self._tables[piece] = np.zeros(len(self._numbers), bool)
            for word in piece.split("|"):
                if word not in self._classes:
                    table[self._numbers.get(word, [])] = True
                elif word == piece:
                    table[:] = list(map(bool, map(re.compile(self._classes[word]).fullmatch, self._numbers)))
                else:
                    table |= self._table(word)
        return self._tables[piece]
