"""Read the words and phrases of posts, and how each is written. A term is a stem, or a phrase's stems with spaces."""

import numpy as np
import polars as pl
import Stemmer

from fourw_tracking.text.language import Language
from fourw_tracking.text.sentences import EDGE, Sentences
from fourw_tracking.text.tokens import Tokens
from fourw_tracking.text.vocabulary import UNKNOWN

LONGEST_PHRASE = 3
DETERMINERS = ("the", "a", "an", "another", "this", "that", "his", "her", "their")
HELPERS = ("has", "just", "finally")  # They may stand between a name and its verb.


def words_of(texts: pl.Series, language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Each word as `written`, by its `post`, of the texts that are in the language. Any tag is a "#"."""
    sentences = Sentences(Tokens(texts, language, reserved))
    core, is_unknown = pl.col("core"), pl.col("kind") == UNKNOWN
    is_word = core.str.contains(r"^\p{L}")
    in_language = 3 * sentences.count(is_word & is_unknown) < sentences.count(is_word & ~is_unknown)
    posts = np.arange(len(texts)).repeat(np.diff(sentences.bounds))
    words = (
        sentences.vocabulary[sentences.numbers[:-1]]
        .with_columns(post=posts)
        .filter(in_language.take(posts), core != EDGE)
    )
    return words.select("post", written=core.str.replace("^[#@].*", "#").str.split(" ")).explode("written")


def usage(written_words: pl.DataFrame, language: Language) -> pl.DataFrame:
    """A row for each use of a term, with its `post`, its `words`, the `case` of its last word, and the `next` word.

    >>> from fourw_tracking.text.language import language
    >>> words = words_of(pl.Series(["the Red Flags"]), language(), frozenset())
    >>> usage(words, language()).select("term", "words", "case", "determined").rows()
    [('red', 'red', 'capital', True), ('flag', 'flags', 'capital', False), ('red flag', 'red flags', 'capital', True)]
    """
    written, word = pl.col("written"), pl.col("word")
    tokens = written_words.with_columns(word=written.str.to_lowercase().str.replace_all("-", " ", literal=True))
    words = tokens["word"].unique()
    words = words.filter(words.str.contains(r"^\p{L}[\p{L} ]+$"))
    stemmer = Stemmer.Stemmer(language.stemmer)
    is_name = written.str.contains(r"^\p{Lu}") & ~word.is_in(language.common | language.stop_words)
    tokens = tokens.with_columns(
        stem=word.replace_strict(
            words, [" ".join(stemmer.stemWords(each.split())) for each in words], default=None, return_dtype=pl.String
        ),
        has_subject=~word.is_in(language.stop_words),
        case=pl.when(written == written.str.to_lowercase())
        .then(pl.lit("lower"))
        .when(written == written.str.to_uppercase())
        .then(pl.lit("upper"))
        .when(~word.shift().is_in([".", "?", ":"]))  # A sentence's first word has a capital whatever it is.
        .then(pl.lit("capital")),
        determined=word.shift().is_in(DETERMINERS),
        after_name=is_name.shift() | (is_name.shift(2) & word.shift().is_in(HELPERS)),
        before_name=is_name.shift(-1),
        next=word.shift(-1),
    )
    return pl.concat(runs(tokens, length, language) for length in range(1, LONGEST_PHRASE + 1))


def runs(tokens: pl.DataFrame, length: int, language: Language) -> pl.DataFrame:
    """The runs of so many words, with no stop word but an "of" inside. Punctuation has no stem, so it ends a run."""

    def joined(column: str) -> pl.Expr:
        return pl.concat_str([pl.col(column).shift(-place) for place in range(length)], separator=" ")

    has_subject = pl.col("has_subject")
    inside = [(has_subject | pl.col("word").is_in(language.of_words)).shift(-place) for place in range(1, length - 1)]
    return tokens.select(
        *("post", "determined", "after_name"),
        pl.col("case", "before_name", "next").shift(1 - length),
        term=pl.when(has_subject, has_subject.shift(1 - length), *inside).then(joined("stem")),
        words=joined("word"),
    ).drop_nulls("term")
