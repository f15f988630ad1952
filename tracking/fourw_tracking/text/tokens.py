"""Split texts into tokens, and number each distinct one."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from fourw_tracking.arrays import Mask, Numbers, changed, counted, expanded, flattened, numbered, picked
from fourw_tracking.text.language import Language
from fourw_tracking.text.vocabulary import describe

LINK = r"https?://(?: ?[\w.\-]+/)?\S*|pic\.twitter\.com/\S+|www\.\S+"
REPOST = r"^(?:RT @(?:[\w.@\-]+:?|:) )+"
TOKEN = "|".join(
    [
        r"[#@][\p{L}\p{N}_]+",
        r"[0-9]+(?:[-–:.,][0-9]+)+",
        r"[0-9][ \xa0][-–:][ \xa0][0-9](?-u:\b)",
        r"[0-9]+(?:st|nd|rd|th)?",
        r"\p{L}[\p{L}\p{Mn}&&[^\x{FE0F}]]*(?:['’\-]\p{L}+)*",
        r"[.!?…|\n]+",
        r"[,;:()\[\]/&+'’′´`=>\-–—\p{So}]",
        r"\b\B",  # Never matches. It keeps Polars from building an automaton for all of Unicode, which is far slower.
    ]
)
SPACED = "([0-9]) ([-–:]) "  # The only spaces inside a token are those of a score.
LONGEST_TEXT = 2000  # Characters read of each post. What a long post reports, it reports early.


def without_extras(text: pl.Expr) -> pl.Expr:
    """The post's own words: no repost mark and no links."""
    return text.str.head(LONGEST_TEXT).str.replace(REPOST, "").str.replace_all(LINK, " ").str.strip_chars()


class Tokens:
    """The tokens of some texts, end to end, as `numbers` in a `vocabulary`. Every text ends with a stop.

    Reserved words are never names. A token's `stem` is the number of its readable `word`, if it has a subject.

    >>> from fourw_tracking.text.language import language
    >>> tokens = Tokens(pl.Series(["GOOOAL! Inês van Dam's header, 2 - 1 #Cup"]), language(), frozenset(["goal"]))
    >>> tokens.lists("word")[0].to_list()
    ['goal', 'inês', 'van', 'dam', 'header', '2-1', 'cup']
    """

    def __init__(self, texts: pl.Series, language: Language, reserved: frozenset[str]) -> None:
        # Splitting at spaces is much quicker than matching, and leaves few distinct pieces to match.
        texts = changed(texts, texts.str.contains(" [-–:] "), lambda text: text.str.replace_all(SPACED, "$1\xa0$2\xa0"))
        pieces, counts = flattened((texts + "\n").str.split(" "))
        which, pieces = numbered(pieces)
        tokens, sizes = flattened(pieces.str.extract_all(TOKEN))
        numbers, distinct = numbered(tokens)
        self.numbers, sizes = expanded(numbers, sizes, which)
        self.bounds = np.append(0, sizes.cumsum().take(counts.cumsum() - 1))
        self.language, self.vocabulary = language, describe(distinct, language, reserved)

    def are(self, test: pl.Expr) -> Mask:
        """For each token, whether its entry in the vocabulary passes a test."""
        return self.vocabulary.select(test.fill_null(False)).to_series().to_numpy().take(self.numbers)

    def count(self, test: pl.Expr) -> Numbers:
        """How many of each text's tokens pass a test."""
        return counted(self.are(test), self.bounds)

    def lists(self, column: str) -> pl.Series:
        """Each text's values of a column of the vocabulary, where it has them."""
        has_value = self.vocabulary[column].is_not_null().to_numpy()
        is_kept, ranks = has_value.take(self.numbers), has_value.cumsum(dtype=np.uint32) - 1
        numbers = ranks.take(self.numbers.compress(is_kept))
        return picked(self.vocabulary[column].drop_nulls(), numbers, counted(is_kept, self.bounds))


def spellings(texts: Sequence[str], language: Language, reserved: frozenset[str]) -> dict[int, str]:
    """How some posts most often write each stem."""
    if not texts:
        return {}
    tokens = Tokens(pl.select(without_extras(pl.lit(pl.Series(texts)))).to_series(), language, reserved)
    counts = tokens.vocabulary.select("stem", "word")[tokens.numbers].drop_nulls().group_by("stem", "word").len()
    return dict(counts.sort("len", "word").select("stem", "word").iter_rows())
