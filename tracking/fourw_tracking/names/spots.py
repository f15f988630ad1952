"""Spots: the stretches of a line that may be names, exactly as `tokens` marks them."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np
import polars as pl

from fourw_ontology.iris import fold
from fourw_tracking.arrays import as_lists
from fourw_tracking.tokens import Tokens
from fourw_tracking.vocabulary import CLOSING, OPENING, PLAIN

Words = tuple[str, ...]
"""A name's words, folded. A hyphenated word is one word with a space in it."""

OPENS, AFTER_ARTICLE = ".", "+"
LIKENESS = 0.78
STRAY_LETTERS = 4  # Two spellings of a word differ by no more than this many.


def spots(tokens: Tokens) -> pl.Series:
    """Each text's spots with spaces between, marked where one opens a sentence or follows the article."""
    kind, core, joins = pl.col("kind"), pl.col("core"), tokens.joins
    places = (tokens.are(kind != PLAIN) | joins[:-1]).nonzero()[0]
    numbers, marks = tokens.numbers.take(places), ("", OPENS, AFTER_ARTICLE)
    mark = (kind == PLAIN) * (core.is_in([".", "?", ":"]) + 2 * (core == tokens.language.article).cast(pl.Int32))
    entries = tokens.vocabulary.select(kind, mark=mark)
    # What comes before a text's first token is the stop that ends another.
    kinds, before = (
        entries["kind"].to_numpy().take(numbers),
        entries["mark"].to_numpy().take(tokens.numbers.take(places - 1)),
    )
    signs = pl.Series(["_", "", *(sign + " " for sign in CLOSING), *(m + sign for m in marks for sign in OPENING)])
    opening = np.where(joins.take(places), 0, 2 + len(CLOSING) + before * len(OPENING) + kinds)
    closing = np.where(joins.take(places + 1), 1, 2 + kinds)
    pieces = np.stack([opening, numbers + len(signs), closing], axis=1, dtype=np.uint32, casting="unsafe").ravel()
    written = pl.concat([signs, tokens.vocabulary["core"]]).gather(pieces)
    return as_lists(written, 3 * tokens.counted(places)).list.join("").str.strip_suffix(" ")


def unmarked(spot: str) -> str:
    return spot.lstrip(OPENS + AFTER_ARTICLE)


def as_written(spot: str) -> str:
    """A spot as its post has it.

    >>> as_written(".<Inês_Silva>"), as_written("[@ines_9]")
    ('Inês Silva', '@ines_9')
    """
    spot = unmarked(spot)
    return spot[1:-1].replace("_", " ") if spot[0] == "<" else spot[1:-1]


def is_tag(spot: str) -> bool:
    """Whether an unmarked spot is a hashtag or a handle."""
    return spot[1] in "#@"


def words_in(written: str) -> Words:
    """The words of a name as written. A hashtag or handle is one word, less its digits.

    >>> words_in("Inês Silva-Rey"), words_in("@ines_silva9")
    (('ines', 'silva rey'), ('inessilva',))
    """
    if written[0] in "#@":
        return ("".join(filter(str.isalpha, written.lower() if written.isascii() else fold(written))),)
    if written.isascii() and written.replace(" ", "").isalpha():
        return tuple(written.lower().split())
    return tuple(word for word in map(fold, written.split()) if word)


@lru_cache(maxsize=20_000)
def words_of_spot(spot: str) -> Words:
    return words_in(as_written(spot))


def may_be_alike(word: str, others: Iterable[str]) -> list[str]:
    """The others that are not plainly unlike a word. This costs much less than `alike`."""
    letters, opening, size = set(word), word[:4], len(word)
    lengths = range(max(size - 2, 5), size + 3) if size >= 5 else ()
    return [
        other
        for other in others
        if other[:4] == opening or (len(other) in lengths and len(letters.symmetric_difference(other)) <= STRAY_LETTERS)
    ]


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
    matcher = SequenceMatcher(None, short, long)
    return matcher.quick_ratio() >= LIKENESS and matcher.ratio() >= LIKENESS
