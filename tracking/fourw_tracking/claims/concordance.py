"""Which lines have which words, so that a wording's pattern is tried only on the few lines that could match it."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.wording import PIECE, SCORE, SIGNS, words_of

Mask = NDArray[np.bool_]

UNTOLD = {".", "?", "~"}  # Cutting a line adds these, so that it lacks one tells nothing.


class Concordance:
    """Answers for some wordings. What it rules out for a line it rules out for any part of that line.

    >>> lines = pl.Series([" .  sent  off  . ", " .  off  . ", " .  red  . "])
    >>> Concordance(lines, ["(sent off / red [card])"]).may_match(["(sent off / red [card])"]).tolist()
    [True, False, True]
    """

    def __init__(self, lines: pl.Series, wordings: Iterable[str]) -> None:
        tokens = lines.str.split("  ")
        words = tokens.explode().cast(pl.Enum(sorted(words_of(wordings))), strict=False)
        uses = pl.DataFrame({"word": words, "line": np.repeat(np.arange(len(lines)), tokens.list.len().to_numpy())})
        found = uses.drop_nulls().group_by("word").agg("line")
        groups = np.split(found["line"].explode().to_numpy(), found["line"].list.len().cum_sum().to_numpy())
        self._lines = dict(zip(found["word"], groups, strict=False))
        self._lines["{score}"] = lines.str.contains(f" {SCORE} ").arg_true().to_numpy()
        self._all = np.ones(len(lines), bool)
        self._masks: dict[str, Mask] = {}

    def may_match(self, wordings: Iterable[str]) -> Mask:
        """For each line, whether it has all the words that one of the wordings needs, in any order."""
        found = ~self._all
        for wording in wordings:
            if wording not in self._masks:
                self._masks[wording] = self._group(iter(PIECE.findall(wording)))
            found |= self._masks[wording]
        return found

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
        words = piece.lower().split("|")
        if piece in SIGNS or (piece[0] == "{" and piece not in self._lines) or not UNTOLD.isdisjoint(words):
            return self._all
        found = ~self._all
        for word in self._lines.keys() & words:
            found[self._lines[word]] = True
        return found
