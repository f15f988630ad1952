"""Read the words and phrases of posts, and how each is written. A term is a stem, or a phrase's stems with spaces."""

import polars as pl
import Stemmer

from fourw_tracking.text.language import Language

LONGEST_PHRASE = 3
DETERMINERS = ("the", "a", "an", "another", "this", "that", "his", "her", "their")
HELPERS = ("has", "just", "finally")  # They may stand between a name and its verb.


def usage(lines: pl.Series, language: Language) -> pl.DataFrame:
    """A row for each use of a term, with its `post`, its `words`, the `case` of its last word, and the `next` word.

    >>> from fourw_tracking.text.language import language
    >>> usage(pl.Series([" .  the  <Red_Flags>  . "]), language()).select("term", "words", "case", "determined").rows()
    [('red', 'red', 'capital', True), ('flag', 'flags', 'capital', False), ('red flag', 'red flags', 'capital', True)]
    """
    written, word = pl.col("written"), pl.col("word")
    tokens = (
        lines.str.replace_all(r"\[[#@][^ ]+", "#")
        .str.extract_all(r"[^ <>\[\]_]+")
        .to_frame("written")
        .with_row_index("post")
        .explode("written")
        .with_columns(word=written.str.to_lowercase().str.replace_all("-", " ", literal=True))
    )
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
