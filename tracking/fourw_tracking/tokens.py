"""Turn texts into the two forms that detection reads: weighted-word ids for SEER, and lines for names and claims.

A line is the text with each token between spaces of its own, so that a pattern needs no word boundaries:

- ordinary words are in lower case, and punctuation is one of `. ? , :`;
- `<Wes_Morgan>` is a run of capitalised words, as written, which may or may not be a name;
- `[#tag]`, `[@handle]` and `[word]` are a hashtag, a handle and an unknown lower-case word, which may be names too.
"""

import re
from collections.abc import Iterable
from functools import cache
from zlib import crc32

import polars as pl
import Stemmer

from fourw_tracking.language import Language

LINK = r"https?://(?: ?[\w.\-]+/)?\S*|pic\.twitter\.com/\S+|www\.\S+"
REPOST = r"^(?:RT @[\w.@\-]+:? )+"
NAME = r" [<\[][^ ]+ "
TOKEN = "|".join(
    [
        r"[#@][\p{L}\p{N}_]+",
        r"[0-9]+(?:[-–:.,][0-9]+)+",
        r"[0-9] [-–:] [0-9](?-u:\b)",
        r"[0-9]+(?:st|nd|rd|th)?",
        r"\p{L}[\p{L}\p{Mn}&&[^\x{FE0F}]]*(?:['’\-]\p{L}+)*",
        r"[.!?…|\n]+",
        r"[,;:()\[\]/&+'’′´`=>\-–—\p{So}]",
    ]
)
PUNCTUATION = {
    **dict.fromkeys(",;()[]/", ","),
    **dict.fromkeys(":-–—=>", ":"),
    **dict.fromkeys("'’′´`", "'"),
    "+": "+",
}
STRETCHED = "|".join(letter * 3 for letter in "abcdefghijklmnopqrstuvwxyz")
_STRETCH, _DOUBLE = re.compile(r"(?i)([a-z])\1{2,}"), re.compile(r"(?i)([a-z])\1+")
LONGEST_TEXT = 2000  # Characters read of each post. What a long post reports, it reports early.


def stem_ids(words: Iterable[str], language: Language) -> list[int]:
    """A number for each lower-case word's stem, the same on every machine."""
    return [crc32(stem.encode()) for stem in Stemmer.Stemmer(language.stemmer, 0).stemWords(list(words))]


def without_extras(text: pl.Expr) -> pl.Expr:
    """The post's own words: no repost mark and no links."""
    return text.str.head(LONGEST_TEXT).str.replace(REPOST, "").str.replace_all(LINK, " ").str.strip_chars()


def tokenise(texts: pl.Series, language: Language, reserved: frozenset[str], words: bool = True) -> pl.DataFrame:
    """Each text's `line`, its `stems`, and the readable `words` behind them. Reserved words are never names.

    >>> from fourw_tracking.language import language
    >>> found = tokenise(pl.Series(["GOOOAL! Inês van Dam's header, 2 - 1 #Cup"]), language(), frozenset(["goal"]))
    >>> found["line"][0].split()
    ['.', 'goal', '.', '<Inês_van_Dam>', "'s", 'header', ',', '2-1', '[#cup]', '.']
    >>> found["words"][0].to_list()
    ['goal', 'inês', 'van', 'dam', 'header', '2-1', 'cup']
    """
    distinct = pl.Categories.random()
    tokens = (texts + "\n").str.extract_all(TOKEN).cast(pl.List(pl.Categorical(distinct)))
    vocabulary = describe(distinct.to_series(), language, reserved)

    def each(column: str) -> pl.Series:
        values = vocabulary[column]
        return tokens.to_physical().list.eval(
            pl.element().map_batches(values.gather, values.dtype, is_elementwise=True)
        )

    particle = rf"\[?({'|'.join(sorted(language.particles))})\]?"
    lines = (" . " + each("form").list.join("")).str.replace_all(rf">  {particle}  (?:{particle}  )?<", "_${1}_${2}_")
    found = {"line": lines.str.replace_many([">  <", "__"], ["_", "_"]), "stems": each("stem").list.drop_nulls()}
    return pl.DataFrame(found | ({"words": each("word").list.drop_nulls()} if words else {}))


@cache
def known_words(language: Language, reserved: frozenset[str]) -> frozenset[str]:
    return language.common | language.stop_words | reserved


@cache
def word_kinds(language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Which lists each known word is on."""
    lists = {"stop": language.stop_words, "reserved": reserved, "common": language.common, "name": language.also_names}
    words = pl.DataFrame({"word": list(known_words(language, reserved) | language.also_names)})
    return words.with_columns(pl.col("word").is_in(listed).alias(f"is_{kind}") for kind, listed in lists.items())


def describe(tokens: pl.Series, language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Work out each distinct token's `form` in a line, and its readable `word` and `stem` if it has a subject."""
    token, bare, word, capital = pl.col("token"), pl.col("bare"), pl.col("word"), pl.col("capital")
    stop, is_reserved, owns = pl.col("is_stop"), pl.col("is_reserved"), pl.col("owns")
    known = known_words(language, reserved)
    bares = tokens.str.replace(r"['’][sS]$", "").str.strip_chars_start("#")
    stretched = bares.filter(bares.str.contains(f"(?i-u){STRETCHED}") & ~tokens.str.starts_with("@"))
    bares = bares.replace({text: shorten(text, known) for text in stretched})
    words = bares.str.to_lowercase().str.replace_all(r"['’ ]", "").str.replace(r"^([0-9])[:–]([0-9])$", "$1-$2")
    compounds = {text: text.split("-") for text in words.filter(words.str.contains("-", literal=True))}
    compounds = {text: parts for text, parts in compounds.items() if known.issuperset(parts)}
    holding_reserved = [text for text, parts in compounds.items() if not reserved.isdisjoint(parts)]
    table = (
        pl.DataFrame({"token": tokens, "bare": bares, "word": words})
        .join(word_kinds(language, reserved), on="word", how="left", maintain_order="left")
        .with_columns(
            pl.col("^is_.*$").fill_null(False),
            capital=bare.str.contains(r"^\p{Lu}"),
            owns=pl.when(token.str.contains(r".['’][sS]$")).then(pl.lit("  's ")).otherwise(pl.lit(" ")),
        )
    )
    doubles_as_name = pl.col("is_name") & bare.str.contains(r"^\p{Lu}\p{Ll}")
    form = (
        pl.when(token.str.starts_with("@"))
        .then(pl.format(" [{}] ", word))
        .when(token.str.starts_with("#") & ~is_reserved)
        .then(pl.format(" [#{}] ", word))
        .when(token.str.contains(r"^[.!?…|\n]"))
        .then(pl.when(token.str.contains("?", literal=True)).then(pl.lit(" ? ")).otherwise(pl.lit(" . ")))
        .when(~token.str.contains(r"^#?\p{L}"))
        .then(pl.format(" {} ", token.replace_strict({**PUNCTUATION, "&": language.and_words[0]}, default=word)))
        .when((stop | is_reserved) & ~doubles_as_name)
        .then(pl.format(" {}{}", word, owns))
        .when(word.is_in(holding_reserved) | (word.is_in(list(compounds)) & ~capital))
        .then(pl.format(" {} ", word.str.replace_all("-", "  ", literal=True)))
        .when(capital)
        .then(pl.format(" <{}>{}", bare, owns))
        .when("is_common")
        .then(pl.format(" {}{}", word, owns))
        .otherwise(pl.format(" [{}]{}", word, owns))
    )
    has_subject = token.str.contains(r"^#?[\p{L}\p{N}]") & ~stop & (word.str.len_chars() > 1)
    table = table.select(form=form, word=pl.when(has_subject).then(word))
    words = table["word"].drop_nulls().unique()
    stems = pl.DataFrame({"word": words, "stem": pl.Series(stem_ids(words.to_list(), language), dtype=pl.UInt32)})
    return table.join(stems, on="word", how="left", maintain_order="left")


def shorten(word: str, known: frozenset[str]) -> str:
    """Undo a stretched word, keeping a double letter only where that makes a known word.

    >>> [shorten(word, frozenset(["good", "goal"])) for word in ["goooood", "GOOOAALLL", "Silvaaaa"]]
    ['good', 'GOAL', 'Silva']
    """
    runs = _STRETCH.split(word)  # The stretched letters are at the odd places.
    single = "".join(runs)
    tries = ("".join(run * (1 + place % 2) for place, run in enumerate(runs)), single, _DOUBLE.sub(r"\1", word))
    return next((text for text in tries if text.lower() in known), single)
