"""A chunk's lines as one array of symbols: a number for each word that a wording can ask for, and one for any name."""

import re
from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.arrays import Mask, Numbers, flattened, numbered, places_in
from fourw_tracking.text.lines import Lines
from fourw_tracking.text.patterns import NUMERALS, between_names, words_of
from fourw_tracking.text.vocabulary import PLAIN

# The first symbols. No word has a space. The edge is before and after all the lines.
FIRST = [" edge", " other", " name", ".", "?", "'s"]
EDGE, OTHER, NAME, STOP, QUESTION, OWNER = range(len(FIRST))
ANY_WORD, BETWEEN = " word", " between"  # Pieces that stand for what a gap and a list of names may hold.


class Symbols:
    """The stop that ends one line stands for the one that opens the next."""

    def __init__(self, lines: Lines, wordings: Iterable[str]) -> None:
        between = between_names(lines.language)
        words, self._symbols, ends = symbols_of(lines, words_of(wordings), between)
        self._lines = np.arange(len(ends), dtype=np.int32).repeat(np.diff(ends, prepend=0))
        self._numbers = dict(zip(words, range(len(words)), strict=True))
        self._sets = {"^": [STOP, QUESTION], "$": [STOP, QUESTION], "{side}": [NAME]}
        self._sets[ANY_WORD] = [OTHER, NAME, *range(OWNER, len(words))]
        for piece, form in {**NUMERALS, BETWEEN: f"{between}|{FIRST[NAME]}"}.items():
            self._sets[piece] = [self._numbers[word] for word in filter(re.compile(form).fullmatch, words)]
        self._tables: dict[str, Mask] = {}
        uses = (self._symbols > STOP).nonzero()[0]
        uses |= self._symbols.take(uses).astype(np.int64) << 32
        uses.sort()
        self._starts = uses.searchsorted(np.arange(len(words) + 1) << 32)
        self._places, self._counts = uses & (2**32 - 1), np.diff(self._starts).tolist()

    def are(self, piece: str, places: Numbers) -> Mask:
        """Whether the symbol at each place is one that the piece allows."""
        if piece not in self._tables:
            table = self._tables[piece] = np.zeros(len(self._numbers), bool)
            table[self._set(piece)] = True
        return self._tables[piece].take(self._symbols.take(places))

    def count(self, pieces: Iterable[str]) -> int:
        return sum(sum(map(self._counts.__getitem__, self._set(piece))) for piece in pieces)

    def places(self, pieces: Iterable[str]) -> Numbers:
        """Where the words of these pieces are, in any order."""
        numbers = np.array(list({number for piece in pieces for number in self._set(piece)}), np.int64)
        starts = self._starts.take(numbers)
        return self._places.take(places_in(starts, self._starts.take(numbers + 1) - starts))

    def lines_at(self, places: Numbers) -> Numbers:
        return self._lines.take(places).astype(np.int64)

    def questions(self) -> Numbers:
        """The line of each question mark."""
        return self.lines_at(self._places[self._starts[QUESTION] : self._starts[QUESTION + 1]])

    def _set(self, piece: str) -> list[int]:
        if piece not in self._sets:
            found = [number for word in piece.split("|") if (number := self._numbers.get(word))]
            # Cutting a question from a line leaves a stop.
            self._sets[piece] = [*found, STOP, QUESTION] if STOP in found or QUESTION in found else found
        return self._sets[piece]


def symbols_of(lines: Lines, wanted: frozenset[str], between: str) -> tuple[list[str], NDArray[np.int32], Numbers]:
    """Each symbol's word, the symbols of all the lines, and where each line ends."""
    vocabulary = lines.vocabulary
    is_plain, owns = (vocabulary["kind"] == PLAIN).to_numpy(), vocabulary["owns"].to_numpy()
    words, counts = flattened(vocabulary["core"].filter(is_plain).str.split("  "))
    is_kept = words.is_in(wanted.union(FIRST)) | words.str.contains(f"^(?:{between})$")
    numbers, kept = numbered(pl.concat([pl.Series(FIRST), words.filter(is_kept)]))
    plain = np.full(len(words), OTHER)
    plain[is_kept.to_numpy()] = numbers[len(FIRST) :]
    sizes = np.ones(len(is_plain), np.int64)
    sizes[is_plain] = counts
    sizes += owns
    starts, listed = sizes.cumsum() - sizes, np.full(sizes.sum(), OWNER, np.int32)  # An "'s" follows what owns.
    listed[starts[~is_plain]] = NAME
    listed[places_in(starts[is_plain], counts)] = plain
    # Few entries have more than one symbol, so the others are put in afterwards.
    longer = (sizes > 1).take(lines.numbers).nonzero()[0]
    entries = lines.numbers.take(longer)
    more = sizes.take(entries) - 1
    places = np.concatenate([[0, 0], longer.repeat(more) + 1, [len(lines.numbers)]])
    added = np.concatenate([[EDGE, STOP], listed.take(places_in(starts.take(entries) + 1, more)), [EDGE]])
    bounds = lines.bounds[1:] + places[:-1].searchsorted(lines.bounds[1:], "right")
    return kept.to_list(), np.insert(listed.take(starts).take(lines.numbers), places, added), bounds
