"""Which lines have which words, so that a wording's pattern is tried only on the few lines that could match it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from fourw_tracking.arrays import Mask, Numbers
from fourw_tracking.tokens import Tokens
from fourw_tracking.vocabulary import PLAIN
from fourw_tracking.wording import NUMERALS, PIECE, SIGNS, words_of

UNTOLD = {".", "?", "~"}  # Cutting a line adds these, so that it lacks one tells nothing.


class Concordance:
    """Answers for some wordings. What it rules out for a line it rules out for any part of that line.

    >>> from fourw_tracking.language import language
    >>> tokens = Tokens(pl.Series(["sent off", "off", "red"]), language(), frozenset())
    >>> Concordance(tokens, ["(sent off / red [card])"]).may_match(["(sent off / red [card])"]).tolist()
    [True, False, True]
    """

    def __init__(self, tokens: Tokens, wordings: Iterable[str]) -> None:
        core = pl.col("core")
        plain = tokens.vocabulary.with_row_index().filter(pl.col("kind") == PLAIN)
        words = pl.concat(
            [
                plain.select("index", core.str.split("  ")).explode("core"),
                tokens.vocabulary.with_row_index().filter("owns").select("index", core=pl.lit("'s")),
                *(
                    plain.filter(core.str.contains(f"^{form}$")).select("index", core=pl.lit(blank))
                    for blank, form in NUMERALS.items()
                ),
            ]
        ).filter(core.is_in(words_of(wordings) | NUMERALS.keys()))
        entries, which = np.unique(words["index"].to_numpy(), return_inverse=True)
        ranks = np.zeros(tokens.vocabulary.height, np.min_scalar_type(len(entries)))
        ranks[entries] = np.arange(len(entries)) + 1
        used = ranks.take(tokens.numbers)
        places = (used > 0).nonzero()[0]
        uses = used.take(places).astype(np.int64) << 32 | np.arange(len(tokens.lengths)).repeat(tokens.counted(places))
        uses.sort()
        lines, bounds = uses & (2**32 - 1), uses.searchsorted(np.arange(1, len(entries) + 2) << 32).tolist()
        self._lines: defaultdict[str, list[Numbers]] = defaultdict(list)
        for word, rank in zip(words["core"].to_list(), which.tolist(), strict=True):
            self._lines[word].append(lines[bounds[rank] : bounds[rank + 1]])
        self._all = np.ones(len(tokens.lengths), bool)
        self.asks = tokens.counted(tokens.are(core == "?").nonzero()[0]) > 0
        self._particles = tokens.language.particles  # A line may have one inside a name.
        self._masks: dict[str, Mask] = {}
        self._pieces: dict[str, Mask] = {}

    def may_match(self, wordings: Iterable[str]) -> Mask:
        """For each line, whether it has all the words that one of the wordings needs, in any order."""
        found = ~self._all
        for wording in wordings:
            if wording not in self._masks:
                self._masks[wording] = self._group(iter(PIECE.findall(wording)))
            found |= self._masks[wording]
        return found

    def is_sure(self, wording: str) -> bool:
        """Whether every line that may match the wording does, as when it is one word."""
        pieces = PIECE.findall(wording)
        return (
            len(pieces) == 1
            and self._having(pieces[0]) is not self._all
            and self._particles.isdisjoint(words_of(pieces))
        )

    def _group(self, pieces: Iterator[str]) -> Mask:
        """Read up to the bracket that closes a group."""
        earlier, phrase = ~self._all, self._all
        for piece in pieces:
            if piece in (")", "]"):
                break
            if piece == "/":
                earlier, phrase = earlier | phrase, self._all
            elif piece == "[":
                self._group(pieces)
            else:
                phrase = phrase & (self._group(pieces) if piece == "(" else self._having(piece))
        return earlier | phrase

    def _having(self, piece: str) -> Mask:
        if piece in self._pieces:
            return self._pieces[piece]
        words = piece.lower().split("|")
        if piece in SIGNS or (piece[0] == "{" and piece not in NUMERALS) or not UNTOLD.isdisjoint(words):
            return self._all
        found = self._pieces[piece] = ~self._all
        for word in words:
            for lines in self._lines[word]:
                found[lines] = True
        return found
