"""Name spans: the words of a post that may be a name. Each is a run of capitalised words, a tag or an unknown word."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
import polars as pl
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extract

from fourw_ontology.folding import plain_column
from fourw_ontology.iris import fold
from fourw_tracking.arrays import as_lists, changed, picked, renumbered
from fourw_tracking.text.sentences import Sentences
from fourw_tracking.text.vocabulary import PLAIN

Words = tuple[str, ...]
"""A name's words, folded. A hyphenated word is one word with a space in it."""
Spans = tuple[str, ...]

OPENS, AFTER_ARTICLE, WAYS = 1, 2, 3  # How a span is used: to open a sentence, after the article, or otherwise.
LIKENESS = 78  # The percentage of two spellings' letters that they share, in order.
STRAY_LETTERS = 4  # Two spellings of a word differ by no more than this many.


def name_spans(sentences: Sentences) -> tuple[pl.Series, pl.DataFrame]:
    """The distinct name spans of some texts, and each text's `spans` and `uses`.

    A use is the span's number times `WAYS`, plus the way in which it is used.
    """
    core, is_span = pl.col("core"), (sentences.vocabulary["kind"] != PLAIN).to_numpy()
    way = OPENS * core.is_in([".", "?", ":"]) + AFTER_ARTICLE * (core == sentences.language.article)
    places = np.flatnonzero(is_span.take(sentences.numbers))
    ways = sentences.vocabulary.select(way).to_series().to_numpy().take(sentences.numbers.take(places - 1))
    which, used = renumbered(sentences.numbers.take(places), len(is_span))
    spans, sizes = sentences.vocabulary["core"].gather(used), np.diff(places.searchsorted(sentences.bounds))
    uses = as_lists(pl.Series(which * WAYS + ways, dtype=pl.UInt32), sizes)
    return spans, pl.DataFrame({"uses": uses, "spans": picked(spans, which, sizes)})


def plain_spans(spans: pl.Series) -> pl.Series:
    """Name spans without capitals, accents or apostrophes. They name whom they did.

    >>> plain_spans(pl.Series(["Inês O'Dam", "#cup"])).to_list()
    ['ines odam', '#cup']
    """

    def plainly(text: pl.Expr) -> pl.Expr:
        # A few letters come apart into words, which must stay one word.
        return plain_column(text.str.replace_all(" ", "|")).str.replace_many({"'": "", " ": "-", "|": " "})

    return changed(spans.str.to_lowercase(), spans.str.contains("[^ -&(-~]"), plainly)


def is_tag(span: str) -> bool:
    """Whether it is a hashtag or a handle."""
    return span.startswith(("#", "@"))


@lru_cache(maxsize=20_000)
def words_in(written: str) -> Words:
    """The words of a name as written. A hashtag or handle is one word, less its digits.

    >>> words_in("Inês Silva-Rey"), words_in("@ines_silva9")
    (('ines', 'silva rey'), ('inessilva',))
    """
    if is_tag(written):
        return ("".join(filter(str.isalpha, written.lower() if written.isascii() else fold(written))),)
    if written.isascii() and written.replace(" ", "").isalpha():
        return tuple(written.lower().split())
    return tuple(word for word in map(fold, written.split()) if word)


class Likenesses:
    """Finds the words that may be like another. This costs much less than trying `alike` on each."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.by_opening: defaultdict[str, list[int]] = defaultdict(list)
        self.by_size: defaultdict[int, dict[int, str]] = defaultdict(dict)  # Those that could misspell a word so long.
        for place, word in enumerate(words):
            self.by_opening[word[:4]].append(place)
            for size in range(max(5, len(word) - 2), len(word) + 3) if len(word) >= 5 else ():
                self.by_size[size][place] = word

    def of(self, word: str) -> list[str]:
        near = extract(word, self.by_size[len(word)], scorer=ratio, limit=None, score_cutoff=LIKENESS)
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
