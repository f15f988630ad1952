"""What each distinct token is: how patterns read it, and the word and stem that it stands for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from operator import add
from zlib import crc32

import numpy as np
import polars as pl
import Stemmer

from fourw_tracking.arrays import changed, numbered
from fourw_tracking.text.language import Language

PUNCTUATION = {
    **dict.fromkeys(",;()[]/", ","),
    **dict.fromkeys(":-–—=>", ":"),
    **dict.fromkeys("'’′´`", "'"),
    "+": "+",
}
STRETCHED = "|".join(letter * 3 for letter in "abcdefghijklmnopqrstuvwxyz")
_STRETCH, _DOUBLE = re.compile(r"(?i)([a-z])\1{2,}"), re.compile(r"(?i)([a-z])\1+")

# A token's kind. A capitalised word, a tag or an unknown lower-case word may be a name.
PLAIN, CAPITAL, UNKNOWN = range(3)


def stem_ids(words: Iterable[str], language: Language) -> list[int]:
    """A number for each lower-case word's stem, the same on every machine."""
    return list(stems_of(list(map(str.encode, words)), language))


def stems_of(words: list[bytes], language: Language) -> Iterator[int]:
    return map(crc32, Stemmer.Stemmer(language.stemmer, 0).stemWords(words))


@cache
def known_words(language: Language, reserved: frozenset[str]) -> frozenset[str]:
    return language.common | language.stop_words | reserved


@cache
def word_kinds(language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Which lists each known word is on."""
    lists = {"stop": language.stop_words, "reserved": reserved, "common": language.common, "name": language.also_names}
    words = list(known_words(language, reserved) | language.also_names)
    flags = {f"is_{kind}": list(map(listed.__contains__, words)) for kind, listed in lists.items()}
    return pl.DataFrame({"word": words, **flags})


def describe(tokens: pl.Series, language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Each token's `kind` and `core`, whether it `owns` or `is_split` at hyphens, and any `word` and `stem`."""
    known = known_words(language, reserved)
    first, owns = tokens.str.head(1), tokens.str.contains(r".['’][sS]$")
    bares = changed(tokens, owns, lambda token: token.str.head(-2)).str.strip_prefix("#")
    stretched = (bares.str.contains(f"(?i-u){STRETCHED}") & (first != "@")).arg_true()
    bares = bares.scatter(
        stretched, pl.Series([shorten(t, known) for t in bares[stretched].to_list()], dtype=pl.String)
    )
    lower = bares.str.to_lowercase()
    words = changed(lower, lower.str.contains("['’ \xa0:–]"), tidy)
    hyphenated = words.filter(words.str.contains("-", literal=True))
    compounds = [text for text in hyphenated.to_list() if known.issuperset(text.split("-"))]
    holding_reserved = [text for text in compounds if not reserved.isdisjoint(text.split("-"))]

    sign, bare, word, is_word = pl.col("first"), pl.col("bare"), pl.col("word"), pl.col("is_word")
    capital, stop, is_reserved = pl.col("capital"), pl.col("is_stop"), pl.col("is_reserved")
    is_hashtag, is_split = (sign == "#") & ~is_reserved, pl.col("is_split")
    is_listed = (stop | is_reserved) & ~(pl.col("is_name") & bare.str.contains(r"^\p{Lu}\p{Ll}"))
    kind = (
        pl.when((sign == "@") | is_hashtag)
        .then(UNKNOWN)
        .when(~is_word | is_listed | is_split)
        .then(PLAIN)
        .when(capital)
        .then(CAPITAL)
        .when("is_common")
        .then(PLAIN)
        .otherwise(UNKNOWN)
    )
    table = (
        pl.DataFrame({"token": tokens, "first": first, "owns": owns, "bare": bares, "word": words})
        .join(word_kinds(language, reserved), on="word", how="left", maintain_order="left")
        .with_columns(
            pl.col("^is_.*$").fill_null(False),
            is_word=pl.col("token").str.contains(r"^#?\p{L}"),
            capital=bare.str.contains(r"^\p{Lu}"),
        )
        .with_columns(is_split=word.is_in(holding_reserved) | (word.is_in(compounds) & ~capital))
        .with_columns(kind=kind, is_split=is_split & ~is_listed & is_word)
        .with_columns(
            core=pl.when(pl.col("kind") == CAPITAL).then(bare).otherwise(word),
            owns=pl.col("owns") & ~is_split,
            is_hashtag=is_hashtag,
            word=pl.when(pl.col("token").str.contains(r"^#?[\p{L}\p{N}]") & ~stop & (word.str.len_chars() > 1)).then(
                word
            ),
        )
    )
    core = changed(table["core"], table["is_hashtag"], lambda word: "#" + word)
    core = changed(core, ~table["is_word"] & (table["kind"] == PLAIN), lambda mark: punctuation(mark, language))
    which, distinct = numbered(table["word"].fill_null(""))
    stems = pl.Series(np.fromiter(stems_of(distinct.cast(pl.Binary).to_list(), language), np.uint32).take(which))
    stem = pl.when(word.is_not_null()).then(stems)
    return table.select("token", "kind", "owns", "is_split", "word", core=core, stem=stem)


def tidy(word: pl.Expr) -> pl.Expr:
    """Without apostrophes, and with one spelling of a score."""
    return word.str.replace_all(r"['’ \xa0]", "").str.replace(r"^([0-9])[:–]([0-9])$", "$1-$2")


def punctuation(mark: pl.Expr, language: Language) -> pl.Expr:
    """One of a few signs for each mark. A number or a symbol stays as it is."""
    return (
        pl.when(mark.str.contains("?", literal=True))
        .then(pl.lit("?"))
        .when(mark.str.contains(r"^[.!…|\n]"))
        .then(pl.lit("."))
        .otherwise(mark.replace({**PUNCTUATION, "": "'", "&": language.and_words[0]}))  # `tidy` empties an apostrophe.
    )


@lru_cache(maxsize=10_000)
def shorten(word: str, known: frozenset[str]) -> str:
    """Undo a stretched word, keeping a double letter only where that makes a known word.

    >>> [shorten(word, frozenset(["good", "goal"])) for word in ["goooood", "GOOOAALLL", "Silvaaaa"]]
    ['good', 'GOAL', 'Silva']
    """
    runs = _STRETCH.split(word)  # The stretched letters are at the odd places.
    single = "".join(runs)
    runs[1::2] = map(add, runs[1::2], runs[1::2])
    for text in ("".join(runs), single, "".join(_DOUBLE.split(single))):
        if text.lower() in known:
            return text
    return single
