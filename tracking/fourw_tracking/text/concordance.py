"""Where lines have which words, so that a wording's pattern is tried only on the few lines that are likely to match."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from fourw_tracking.arrays import Mask, Numbers, starts_of
from fourw_tracking.text.lines import Lines
from fourw_tracking.text.patterns import LONGEST_GAP, NUMERALS, Phrase, Piece, parsed
from fourw_tracking.text.symbols import ANY_WORD, BETWEEN, Symbols

NAMES = ("{agent}", "{patient}")
FORWARDS, BACKWARDS = 1, -1


class Concordance:
    """Answers for some wordings. What it rules out for a line is not looked for once words are cut from it.

    It starts from each use of a wording's rarest word and follows the wording both ways, in all the lines at once.

    >>> import polars as pl
    >>> from fourw_tracking.text.language import language
    >>> from fourw_tracking.text.tokens import Tokens
    >>> tokens = Tokens(pl.Series(["sent off", "off, sent", "red"]), language(), frozenset())
    >>> Concordance(Lines(tokens), ["(sent off / red [card])"]).rows("(sent off / red [card])").tolist()
    [0, 2]
    """

    def __init__(self, lines: Lines, wordings: Iterable[str]) -> None:
        self.symbols, self.size = Symbols(lines, wordings), len(lines.bounds) - 1
        self._rows: dict[str, Numbers] = {}

    def may_match(self, wordings: Iterable[str]) -> Mask:
        """For each line, whether it may match one of the wordings."""
        found = np.zeros(self.size, bool)
        for wording in wordings:
            found[self.rows(wording)] = True
        return found

    def rows(self, wording: str) -> Numbers:
        """The lines that may match, in order."""
        if wording not in self._rows:
            self._rows[wording] = self._likely(wording)
        return self._rows[wording]

    def _likely(self, wording: str) -> Numbers:
        phrase, starts = plan(wording)
        if not starts:
            return np.arange(self.size)
        place = min(starts, key=lambda place: self.symbols.count(starts[place]))
        uses = self.symbols.places(starts[place])
        # Each use is carried in the high bits, so that it is known which of them reach the wording's ends.
        reached = self._follow(phrase[:place], (uses << 32 | uses) - 1, BACKWARDS) >> 32
        reached = self._follow(phrase[place:], reached << 32 | reached, FORWARDS) >> 32
        reached.sort()
        rows = self.symbols.lines_at(reached)
        return rows.take(starts_of(rows))

    def _follow(self, phrase: Phrase, at: Numbers, way: int) -> Numbers:
        """The places that come next, wherever the phrase can be read from these."""
        for piece in phrase[::way]:
            if not len(at):
                break
            if not isinstance(piece, str):
                at = np.concatenate([self._follow(choice, at, way) for choice in piece])
            elif piece in NAMES or piece == "...":
                at = self._stretch(piece, at, way)
            else:
                at = self._step(piece, at, way)
        return at

    def _stretch(self, piece: str, at: Numbers, way: int) -> Numbers:
        """Follow a gap, or a list of names."""
        is_gap = piece == "..."
        reached = [at if is_gap else self._step("{side}" if way == FORWARDS else BETWEEN, at, way)]
        while len(reached[-1]) and not (is_gap and len(reached) > LONGEST_GAP):
            reached.append(self._step(ANY_WORD if is_gap else BETWEEN, reached[-1], way))
        every = np.sort(np.concatenate(reached))
        return every.take(starts_of(every))

    def _step(self, piece: str, at: Numbers, way: int) -> Numbers:
        following: Numbers = at.compress(self.symbols.are(piece, at & (2**32 - 1))) + way
        return following


@cache
def is_sure(wording: str) -> bool:
    """Whether every line that may match the wording does, as when it is only words."""

    def is_plain(piece: Piece) -> bool:
        if isinstance(piece, str):
            return is_word(piece)
        return all(all(map(is_plain, choice)) for choice in piece)

    return all(map(is_plain, parsed(wording))) and bool(plan(wording)[1])


def is_word(piece: str) -> bool:
    """Whether a piece stands for certain words, none of which is a stop."""
    return piece in NUMERALS or not (piece[0] == "{" or piece in ("^", "$", "...") or {".", "?"} & {*piece.split("|")})


@cache
def plan(wording: str) -> tuple[Phrase, dict[int, tuple[str, ...]]]:
    """The pieces to follow, and for each that can be started from, the words that may begin it."""

    def loosely(piece: Piece) -> Piece:
        if not isinstance(piece, str):
            return tuple(tuple(map(loosely, choice)) for choice in piece)
        return "..." if piece[0] == "{" and piece not in (*NUMERALS, *NAMES, "{side}") else piece

    def beginnings(piece: Piece) -> tuple[str, ...]:
        if isinstance(piece, str):
            return (piece,) if is_word(piece) else ()
        found = [beginnings(choice[0]) if choice else () for choice in piece]
        return sum(found, ()) if all(found) else ()

    phrase = tuple(map(loosely, parsed(wording)))
    # At either end, the nearest name of a list is enough.
    phrase = ("{side}", (("'s",), ()), *phrase[1:]) if phrase and phrase[0] in NAMES else phrase
    phrase = (*phrase[:-1], "{side}") if phrase and phrase[-1] in NAMES else phrase
    return phrase, {place: words for place, piece in enumerate(phrase) if (words := beginnings(piece))}
