"""Turn texts into the two forms that detection reads: weighted-word ids for SEER, and lines for names and claims.

A line is the text with each token between spaces of its own, so that a pattern needs no word boundaries:

- ordinary words are in lower case, and punctuation is one of `. ? , :`;
- `<Wes_Morgan>` is a run of capitalised words, as written, which may or may not be a name;
- `[#tag]`, `[@handle]` and `[word]` are a hashtag, a handle and an unknown lower-case word, which may be names too.
"""

from functools import cached_property

import numpy as np
import polars as pl

from fourw_tracking.arrays import Mask, Numbers, changed, expanded, flattened, numbered, picked, written_out
from fourw_tracking.language import Language
from fourw_tracking.vocabulary import CAPITAL, CLOSING, OPENING, describe

LINK = r"https?://(?: ?[\w.\-]+/)?\S*|pic\.twitter\.com/\S+|www\.\S+"
REPOST = r"^(?:RT @[\w.@\-]+:? )+"
NAME = r" [<\[][^ ]+ "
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
_UNMARK = str.maketrans("<>[]_#", " " * 6, "'’")
OWNS = "  's "


def without_extras(text: pl.Expr) -> pl.Expr:
    """The post's own words: no repost mark and no links."""
    return text.str.head(LONGEST_TEXT).str.replace(REPOST, "").str.replace_all(LINK, " ").str.strip_chars()


def words_in_line(line: str) -> list[str]:
    """A line's tokens as plain lower-case words.

    >>> words_in_line(" .  <Inês_O'Dam>  scores  [#cup] ")
    ['.', 'inês', 'odam', 'scores', 'cup']
    """
    return line.lower().translate(_UNMARK).split()


def tokenise(texts: pl.Series, language: Language, reserved: frozenset[str], words: bool = True) -> pl.DataFrame:
    """Each text's `line`, its `stems`, and the readable `words` behind them. Reserved words are never names.

    >>> from fourw_tracking.language import language
    >>> found = tokenise(pl.Series(["GOOOAL! Inês van Dam's header, 2 - 1 #Cup"]), language(), frozenset(["goal"]))
    >>> found["line"][0].split()
    ['.', 'goal', '.', '<Inês_van_Dam>', "'s", 'header', ',', '2-1', '[#cup]', '.']
    >>> found["words"][0].to_list()
    ['goal', 'inês', 'van', 'dam', 'header', '2-1', 'cup']
    """
    tokens = Tokens(texts, language, reserved)
    found = {"line": tokens.lines(), "stems": tokens.lists("stem")}
    return pl.DataFrame(found | ({"words": tokens.lists("word")} if words else {}))


class Tokens:
    """The tokens of some texts, end to end, as `numbers` in a `vocabulary`. Every text ends with a stop."""

    def __init__(self, texts: pl.Series, language: Language, reserved: frozenset[str]) -> None:
        # Splitting at spaces is much quicker than matching, and leaves few distinct pieces to match.
        texts = changed(texts, texts.str.contains(SPACED), lambda text: text.str.replace_all(SPACED, "$1\xa0$2\xa0"))
        pieces, counts = flattened((texts + "\n").str.split(" "))
        which, pieces = numbered(pieces)
        tokens, sizes = flattened(pieces.str.extract_all(TOKEN))
        numbers, distinct = numbered(tokens)
        self.numbers, sizes = expanded(numbers, sizes, which)
        self.bounds = np.append(0, sizes.cumsum().take(counts.cumsum() - 1))
        self.lengths = np.diff(self.bounds)
        self.language, self.vocabulary = language, describe(distinct, language, reserved)

    def are(self, test: pl.Expr) -> Mask:
        """For each token, whether its entry in the vocabulary passes a test."""
        return self.vocabulary.select(test.fill_null(False)).to_series().to_numpy().take(self.numbers)

    def counted(self, places: Numbers) -> Numbers:
        """How many of the tokens at these places, in order, each text has."""
        return np.diff(places.searchsorted(self.bounds))

    def lists(self, column: str) -> pl.Series:
        """Each text's values of a column of the vocabulary, where it has them."""
        has_value = self.vocabulary[column].is_not_null().to_numpy()
        places, ranks = has_value.take(self.numbers).nonzero()[0], has_value.cumsum(dtype=np.uint32) - 1
        return picked(self.vocabulary[column].drop_nulls(), ranks.take(self.numbers.take(places)), self.counted(places))

    def lines(self) -> pl.Series:
        kind, size = pl.col("kind"), self.vocabulary.height
        opening = pl.lit(pl.Series([" " + sign for sign in OPENING])).gather(kind)
        closing = pl.lit(pl.Series([sign + end for end in (" ", OWNS) for sign in CLOSING]))
        closing = closing.gather(kind + len(CLOSING) * pl.col("owns"))
        forms = self.vocabulary.select("core", opening=opening, closing=closing)
        places = (self.joins[1:] | self.joins[:-1]).nonzero()[0]
        joined = forms[self.numbers.take(places)].with_columns(
            opening=pl.when(pl.Series(self.joins.take(places))).then(pl.lit("_")).otherwise("opening"),
            closing=pl.when(pl.Series(self.joins.take(places + 1))).then(pl.lit("")).otherwise("closing"),
        )
        written = pl.concat([forms, joined]).select(pl.concat_str("opening", "core", "closing")).to_series()
        numbers = self.numbers.astype(np.uint32)
        numbers[places] = size + np.arange(len(places))
        numbers = np.insert(numbers, self.bounds[:-1], len(written))
        return written_out(written.append(pl.Series([" . "])), numbers, self.lengths + 1)

    @cached_property
    def joins(self) -> Mask:
        """For each token and one more, whether it goes on with a run of capitalised words, which may hold particles."""
        kind, core, is_open = pl.col("kind"), pl.col("core"), ~pl.col("owns")
        is_capital = np.append(self.are(kind == CAPITAL), [False] * 3)
        is_particle = self.are((kind != CAPITAL) & is_open & core.is_in(self.language.particles))
        joins = np.zeros(len(self.numbers) + 1, bool)
        ends = self.are((kind == CAPITAL) & is_open).nonzero()[0]
        for between in range(3):
            found = ends[is_capital.take(ends + between + 1)]
            for step in range(between + 1):
                joins[found + step + 1] = True
            ends = ends[is_particle.take(ends + between + 1)]
        return joins
