"""Spots: the stretches of a line that may be names, exactly as `tokens` marks them."""

from functools import lru_cache

import numpy as np
import polars as pl
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extract

from fourw_ontology.folding import plain_column
from fourw_ontology.iris import fold
from fourw_tracking.arrays import changed, written_out
from fourw_tracking.tokens import Tokens
from fourw_tracking.vocabulary import CLOSING, OPENING, PLAIN

Words = tuple[str, ...]
"""A name's words, folded. A hyphenated word is one word with a space in it."""

OPENS, AFTER_ARTICLE = ".", "+"
MARKS = OPENS + AFTER_ARTICLE
LIKENESS = 78  # The percentage of two spellings' letters that they share, in order.
STRAY_LETTERS = 4  # Two spellings of a word differ by no more than this many.


def spots(tokens: Tokens) -> pl.Series:
    """Each text's spots with spaces between, marked where one opens a sentence or follows the article."""
    kind, core, joins = pl.col("kind"), pl.col("core"), tokens.joins
    mark = (kind == PLAIN) * (core.is_in([".", "?", ":"]) + 2 * (core == tokens.language.article).cast(pl.Int32))
    entries = tokens.vocabulary.select(kind, mark=mark)
    is_written = tokens.are(kind != PLAIN) | joins[:-1]
    is_written[tokens.bounds[1:] - 1] = True  # The stop that ends a text, and so comes before the next one's start.
    places = is_written.nonzero()[0]
    numbers, goes_on = tokens.numbers.take(places), joins.take(places)
    kinds = entries["kind"].to_numpy().take(numbers)
    # Before each core comes what closes the last spot and opens this one.
    starts = [*(mark + sign for mark in ("", OPENS, AFTER_ARTICLE) for sign in OPENING), ""]
    gaps = [closing + " " * bool(closing and start) + start for closing in CLOSING for start in starts]
    start = entries["mark"].to_numpy().take(tokens.numbers.take(places - 1)) * len(OPENING) + kinds
    is_end = (kinds == PLAIN) & ~goes_on
    start[is_end] = len(starts) - 1
    pieces = pl.concat([pl.Series([*gaps, "_", ""]), tokens.vocabulary["core"]])
    order = np.empty((len(places), 2), np.uint32)
    order[:, 0] = np.where(goes_on, len(gaps), np.roll(kinds, 1) * len(starts) + start)
    order[:, 1] = np.where(is_end, len(gaps) + 1, numbers + len(gaps) + 2)
    return written_out(pieces, order.ravel(), 2 * tokens.counted(places))


def plain_spots(lists: pl.Series) -> pl.Series:
    """Lists of spots without marks, capitals, accents or apostrophes. They name whom they did.

    >>> plain_spots(pl.Series([".<Inês_O'Dam> +[#cup]"]))[0]
    '<ines_odam> [#cup]'
    """

    def plainly(text: pl.Expr) -> pl.Expr:
        # A few letters come apart into words, which must stay one spot.
        return plain_column(text.str.replace_all(" ", "|")).str.replace_many({"'": "", " ": "-", "|": " "})

    lists = lists.str.to_lowercase().str.replace_many(dict.fromkeys(MARKS, ""))
    is_unusual = (lists.str.len_bytes() > lists.str.len_chars()) | lists.str.contains("'", literal=True)
    return changed(lists, is_unusual, plainly)


def unmarked(spot: str) -> str:
    return spot.lstrip(MARKS)


def as_written(spot: str) -> str:
    """A spot as its post has it.

    >>> as_written(".<Inês_Silva>"), as_written("[@ines_9]")
    ('Inês Silva', '@ines_9')
    """
    spot = spot.lstrip(MARKS)
    return spot[1:-1].replace("_", " ") if spot[0] == "<" else spot[1:-1]


def is_tag(spot: str) -> bool:
    """Whether an unmarked spot is a hashtag or a handle."""
    return spot[1] in "#@"


def words_in(written: str) -> Words:
    """The words of a name as written. A hashtag or handle is one word, less its digits.

    >>> words_in("Inês Silva-Rey"), words_in("@ines_silva9")
    (('ines', 'silva rey'), ('inessilva',))
    """
    if written.startswith(("#", "@")):
        return ("".join(filter(str.isalpha, written.lower() if written.isascii() else fold(written))),)
    if written.isascii() and written.replace(" ", "").isalpha():
        return tuple(written.lower().split())
    return tuple(word for word in map(fold, written.split()) if word)


@lru_cache(maxsize=20_000)
def words_of_spot(spot: str) -> Words:
    return words_in(as_written(spot))


class Likenesses:
    """Finds the words that may be like another. This costs much less than trying `alike` on each."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.by_opening: dict[str, list[int]] = {}
        for place, word in enumerate(words):
            self.by_opening.setdefault(word[:4], []).append(place)

    def of(self, word: str) -> list[str]:
        near = extract(word, self.words, scorer=ratio, limit=None, score_cutoff=LIKENESS) if len(word) > 4 else ()
        places = self.by_opening.get(word[:4], ())
        if not (near or places):
            return []
        return [self.words[place] for place in sorted({*places, *(place for _, _, place in near)})]


@lru_cache(maxsize=10_000)
def alike(first: str, second: str) -> bool:
    """Whether one word looks like a misspelling or a short form of the other.

    >>> alike("kowalski", "kowalsky"), alike("kowal", "kowalski"), alike("lee", "lea")
    (True, True, False)
    """
    short, long = sorted((first, second), key=len)
    if len(short) >= 4 and long.startswith(short):
        return True
    if len(short) < 5 or len(long) - len(short) > 2 or len(set(short) ^ set(long)) > STRAY_LETTERS:
        return False
    return ratio(short, long) >= LIKENESS
