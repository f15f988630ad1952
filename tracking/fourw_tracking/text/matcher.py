"""Match patterns on the words of many texts at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from fourw_tracking.arrays import Mask, Numbers, counted, places_in, starts_of
from fourw_tracking.text.patterns import GAP, Phrase, Piece, Placeholder, Repeat, parsed, placeholders_of
from fourw_tracking.text.sentences import Sentences
from fourw_tracking.text.symbols import Symbols

# A match is a row: its start and end, how many words its gaps skip, and the start and end of each placeholder.
START, END, SKIPPED, FILLED = range(4)


@dataclass(frozen=True)
class Matches:
    """Ways in which patterns fit, by the places of words. A placeholder that was left out is empty."""

    rows: Numbers

    @property
    def starts(self) -> Numbers:
        return self.rows[:, START]

    @property
    def ends(self) -> Numbers:
        return self.rows[:, END]

    def filled(self, placeholder: int) -> tuple[Numbers, Numbers]:
        """Where a placeholder starts and ends in each."""
        return self.rows[:, FILLED + 2 * placeholder], self.rows[:, FILLED + 2 * placeholder + 1]

    def where(self, is_kept: Mask) -> "Matches":
        return Matches(self.rows.compress(is_kept, axis=0))

    def outside(self, cut: Mask) -> "Matches":
        """Those with no word that is cut."""
        if not len(self.rows):
            return self
        lengths = self.ends - self.starts
        return self.where(counted(cut.take(places_in(self.starts, lengths)), np.append(0, lengths.cumsum())) == 0)

    def best(self) -> "Matches":
        """Those that do not overlap, in order: the earliest, then the one that skips least, then the longest."""
        if len(self.rows) < 2:
            return self
        rows = self.rows[np.lexsort((*-self.rows.T[FILLED:], -self.ends, self.rows[:, SKIPPED], self.starts))]
        rows, kept, reached = rows[starts_of(rows[:, START])], [], 0
        for place, (start, end) in enumerate(zip(rows[:, START].tolist(), rows[:, END].tolist(), strict=True)):
            if start >= reached:
                kept.append(place)
                reached = end
        return Matches(rows[kept])


class Matcher:
    """Starts from each use of a pattern's rarest word, and follows the pattern both ways. It knows the `wanted` words.

    >>> import polars as pl
    >>> from fourw_tracking.text.language import language
    >>> from fourw_tracking.text.tokens import Tokens
    >>> words = frozenset(["sent", "off"])
    >>> matcher = Matcher(Sentences(Tokens(pl.Series(["off, sent", "Ana Roy sent off"]), language(), words)), words)
    >>> found = matcher.find("{agent} sent off")
    >>> matcher.texts(found).tolist(), matcher.sentences.at(found.filled(0)[0]).to_list()
    ([1], ['Ana Roy'])
    """

    def __init__(self, sentences: Sentences, wanted: frozenset[str]) -> None:
        self.sentences, self.symbols, self.size = sentences, Symbols(sentences, wanted), len(sentences.bounds) - 1
        self._found: dict[str, Matches] = {}

    @cached_property
    def stops(self) -> Numbers:
        """The places between sentences, in order."""
        return np.sort(self.symbols.places(".|?"))

    def find(self, pattern: str) -> Matches:
        """Every way in which a pattern fits."""
        if pattern not in self._found:
            phrase, openings = parsed(pattern), openings_of(pattern)
            place = min(openings, key=lambda place: self.symbols.count(openings[place]))
            uses = self.symbols.places(openings[place])
            rows = np.zeros((len(uses), FILLED + 2 * len(placeholders_of(pattern))), np.int64)
            rows[:, START] = rows[:, END] = uses
            rows = self._follow(phrase[:place], self._follow(phrase[place:], rows, END), START)
            self._found[pattern] = Matches(rows.compress(rows[:, END] > rows[:, START], axis=0))
        return self._found[pattern]

    def any_of(self, patterns: Iterable[str]) -> Matches:
        """The matches of all the patterns, without their placeholders."""
        found = (self.find(pattern).rows[:, :FILLED] for pattern in patterns)
        return Matches(np.concatenate([np.zeros((0, FILLED), np.int64), *found]))

    def texts(self, matches: Matches) -> Numbers:
        """The number of each match's text."""
        return self.sentences.bounds.searchsorted(matches.starts, "right") - 1

    def has(self, matches: Matches) -> Mask:
        """For each text, whether one of the matches is in it."""
        return np.bincount(self.texts(matches), minlength=self.size) > 0

    def firsts(self, matches: Matches) -> Matches:
        """The best match of each text that has any."""
        best = matches.best()
        return Matches(best.rows[starts_of(self.texts(best))])

    def _follow(self, phrase: Phrase, rows: Numbers, side: int) -> Numbers:
        """Each way in which the rows go on with the phrase, before their `START` or after their `END`."""
        for piece in phrase if side == END else reversed(phrase):
            if not len(rows):
                break
            if isinstance(piece, str):
                rows = rows.compress(self.symbols.are(piece, rows[:, side] - (side == START)), axis=0)
                rows[:, side] += 1 if side == END else -1
            elif isinstance(piece, Placeholder):
                rows, column = rows.copy(), FILLED + 2 * piece.number
                rows[:, column + 1 - side] = rows[:, side]
                rows = self._follow(piece.phrase, rows, side)
                rows[:, column + side] = rows[:, side]
            elif isinstance(piece, Repeat):
                ways = [rows]
                while len(ways[-1]) and len(ways) <= piece.most:
                    ways.append(self._follow(piece.phrase, ways[-1], side))
                    if piece is GAP:
                        ways[-1][:, SKIPPED] += 1
                rows = np.concatenate(ways)
            else:
                rows = np.concatenate([self._follow(choice, rows, side) for choice in piece])
        return rows


@cache
def openings_of(pattern: str) -> dict[int, str]:
    """For each piece that a match must have, the words that may open it."""

    def words(piece: Piece) -> str:
        if isinstance(piece, Placeholder):
            return words(piece.phrase[0])
        if isinstance(piece, tuple):
            found = [words(choice[0]) if choice else "" for choice in piece]
            return "|".join(found) if all(found) else ""
        return piece if isinstance(piece, str) else ""

    return {place: found for place, found in enumerate(map(words, parsed(pattern))) if found} or {0: "{any}|.|?"}
