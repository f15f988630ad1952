"""Write texts as lines, the form in which names and claims are read.

A line is the text with each token between spaces of its own, so that a pattern needs no word boundaries:

- ordinary words are in lower case, and punctuation is one of `. ? , :`;
- `<Wes_Morgan>` is a run of capitalised words, as written, which may or may not be a name;
- `[#tag]`, `[@handle]` and `[word]` are a hashtag, a handle and an unknown lower-case word, which may be names too.
"""

import numpy as np
import polars as pl

from fourw_tracking.arrays import Mask, Numbers, counted, distinct, picked, places_in
from fourw_tracking.text.tokens import Tokens
from fourw_tracking.text.vocabulary import CAPITAL, CLOSING, OPENING

NAME = r" [<\[][^ ]+ "
OWNS = "  's "
MOST_PARTICLES = 2  # In a row, inside a name.
_UNMARK = str.maketrans("<>[]_#", " " * 6, "'’")


def words_in_line(line: str) -> list[str]:
    """A line's tokens as plain lower-case words.

    >>> words_in_line(" .  <Inês_O'Dam>  scores  [#cup] ")
    ['.', 'inês', 'odam', 'scores', 'cup']
    """
    return line.lower().translate(_UNMARK).split()


class Lines:
    """Some texts' tokens, end to end, as `numbers` in a `vocabulary` where a run of capitalised words is one entry.

    >>> from fourw_tracking.text.language import language
    >>> text = pl.Series(["GOOOAL! Inês van Dam's header, 2 - 1 #Cup"])
    >>> Lines(Tokens(text, language(), frozenset(["goal"]))).written()[0].split()
    ['.', 'goal', '.', '<Inês_van_Dam>', "'s", 'header', ',', '2-1', '[#cup]', '.']
    """

    def __init__(self, tokens: Tokens) -> None:
        words, goes_on = tokens.vocabulary.select("kind", "core", "owns"), joins(tokens)
        later = goes_on.nonzero()[0]
        starts, lasts = later.compress(~goes_on.take(later - 1)) - 1, later.compress(~goes_on.take(later + 1))
        which, runs = runs_of(words, tokens.numbers, starts, lasts - starts + 1)
        numbers = tokens.numbers.copy()
        numbers[starts] = words.height + which
        self.numbers, self.bounds = numbers.compress(~goes_on), np.append(0, counted(~goes_on, tokens.bounds).cumsum())
        kind = pl.col("kind")
        opening, closing = (pl.lit(pl.Series(signs)).gather(kind) for signs in (OPENING, CLOSING))
        self.language = tokens.language
        self.vocabulary = pl.concat([words, runs]).with_columns(form=pl.concat_str(opening, "core", closing))

    def written(self) -> pl.Series:
        after = pl.when("owns").then(pl.lit(OWNS)).otherwise(pl.lit(" "))
        pieces = self.vocabulary.select(pl.concat_str(pl.lit(" "), "form", after)).to_series()
        numbers = np.insert(self.numbers.astype(np.uint32), self.bounds[:-1], len(pieces))
        return picked(pl.concat([pieces, pl.Series([" . "])]), numbers, np.diff(self.bounds) + 1).list.join("")


def joins(tokens: Tokens) -> Mask:
    """For each token, whether it goes on with a run of capitalised words, which may hold particles."""
    is_capital, is_open = pl.col("kind") == CAPITAL, ~pl.col("owns")
    is_particle = ~is_capital & is_open & pl.col("core").is_in(tokens.language.particles)
    capitals, particles = (tokens.vocabulary.select(test).to_series().to_numpy() for test in (is_capital, is_particle))
    found, ends = np.zeros(len(tokens.numbers), bool), tokens.are(is_capital & is_open).nonzero()[0]
    for step in range(1, MOST_PARTICLES + 2):
        following = tokens.numbers.take(ends + step)  # There is one, since every text ends with a stop.
        joined = ends.compress(capitals.take(following))
        for each in range(1, step + 1):
            found[joined + each] = True
        ends = ends.compress(particles.take(following))
    return found


def runs_of(words: pl.DataFrame, numbers: Numbers, starts: Numbers, sizes: Numbers) -> tuple[Numbers, pl.DataFrame]:
    """A number for each run of words, and the vocabulary of the distinct runs."""
    if not len(starts):
        return starts, words.clear()
    places = places_in(starts, sizes)
    each = pl.Series(numbers.take(places) << 16 | places - starts.repeat(sizes)).hash().to_numpy()
    which, firsts = distinct(pl.Series(np.add.reduceat(each, sizes.cumsum() - sizes)))
    starts, sizes = starts.take(firsts), sizes.take(firsts)
    cores = picked(words["core"], numbers.take(places_in(starts, sizes)), sizes).list.join("_")
    return which, words[numbers.take(starts + sizes - 1)].with_columns(core=cores)
