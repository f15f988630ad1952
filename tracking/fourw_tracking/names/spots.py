"""Spots: the stretches of a line that may be names, exactly as `lines` marks them."""

from collections import defaultdict
from functools import lru_cache

import polars as pl
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extract

from fourw_ontology.folding import plain_column
from fourw_ontology.iris import fold
from fourw_tracking.arrays import as_lists, changed, counted, picked, renumbered
from fourw_tracking.text.lines import Lines
from fourw_tracking.text.vocabulary import PLAIN

Words = tuple[str, ...]
"""A name's words, folded. A hyphenated word is one word with a space in it."""

OPENS, AFTER_ARTICLE = ".", "+"
MARKS = OPENS + AFTER_ARTICLE
WAYS = 1 + len(MARKS)
LIKENESS = 78  # The percentage of two spellings' letters that they share, in order.
STRAY_LETTERS = 4  # Two spellings of a word differ by no more than this many.


def spots(lines: Lines) -> tuple[pl.Series, pl.DataFrame]:
    """The unmarked spots of some lines, and for each line its `uses` of them and its `spots` with spaces between.

    A spot is marked where it opens a sentence or follows the article. A use is its number times `WAYS` plus its mark's.
    """
    core, is_spot = pl.col("core"), (lines.vocabulary["kind"] != PLAIN).to_numpy()
    mark = core.is_in([".", "?", ":"]) + 2 * (core == lines.language.article).cast(pl.Int32)
    marks = lines.vocabulary.select(mark).to_series().to_numpy() * ~is_spot
    are_spots, forms = is_spot.take(lines.numbers), lines.vocabulary["form"].filter(is_spot)
    places = are_spots.nonzero()[0]
    # The stop that ends one text comes before the next one's start, and the last before the first's.
    uses = ((is_spot.cumsum() - 1) * WAYS).take(lines.numbers.take(places)) + marks.take(lines.numbers.take(places - 1))
    sizes, (which, used) = counted(are_spots, lines.bounds), renumbered(uses, len(forms) * WAYS)
    marked = pl.Series(["", *MARKS])[used % WAYS] + forms[used // WAYS]
    listed = as_lists(pl.Series(uses, dtype=pl.UInt32), sizes)
    return forms, pl.DataFrame({"uses": listed, "spots": picked(marked, which, sizes).list.join(" ")})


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
