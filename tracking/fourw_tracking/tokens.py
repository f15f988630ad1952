"""Turn texts into the two forms that detection reads: weighted-word ids for SEER, and lines for names and claims.

A line is the text with each token between spaces of its own, so that a pattern needs no word boundaries:

- ordinary words are in lower case, and punctuation is one of `. ? , :`;
- `<Wes_Morgan>` is a run of capitalised words, as written, which may or may not be a name;
- `[#tag]`, `[@handle]` and `[word]` are a hashtag, a handle and an unknown lower-case word, which may be names too.
"""

import re
from collections.abc import Iterable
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
LONGEST_TEXT = 2000  # Characters read of each post. What a long post reports, it reports early.


def stem_ids(words: Iterable[str], language: Language) -> list[int]:
    """A number for each lower-case word's stem, the same on every machine."""
    return [crc32(stem.encode()) for stem in Stemmer.Stemmer(language.stemmer, 0).stemWords(list(words))]


def without_extras(text: pl.Expr) -> pl.Expr:
    """The post's own words: no repost mark and no links."""
    return text.str.head(LONGEST_TEXT).str.replace(REPOST, "").str.replace_all(LINK, " ").str.strip_chars()


def tokenise(texts: pl.Series, language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Each text's `line`, its `stems`, and the readable `words` behind them. Reserved words are never names.

    >>> from fourw_tracking.language import language
    >>> found = tokenise(pl.Series(["GOOOAL! Inês van Dam's header, 2 - 1 #Cup"]), language(), frozenset(["goal"]))
    >>> found["line"][0].split()
    ['.', 'goal', '.', '<Inês_van_Dam>', "'s", 'header', ',', '2-1', '[#cup]', '.']
    >>> found["words"][0].to_list()
    ['goal', 'inês', 'van', 'dam', 'header', '2-1', 'cup']
    """
    tokens = (texts + "\n").str.extract_all(TOKEN)
    flat = tokens.explode().to_frame("token")
    vocabulary = describe(flat.unique(), language, reserved)
    rows = flat.join(vocabulary.select("token").with_row_index(), on="token", how="left", maintain_order="left")
    owner = tokens.list.len().to_frame("n").select(pl.int_range(pl.len(), dtype=pl.UInt32).repeat_by("n").explode())
    described = vocabulary.select("form", "word", "stem")[rows["index"]].with_columns(
        text=owner.to_series().set_sorted()
    )
    grouped = described.group_by("text", maintain_order=True).agg("form", words="word", stems="stem")
    particles = "|".join(sorted(language.particles))
    line = (" . " + pl.col("form").list.join("")).str.replace_all(
        rf">  \[?({particles})\]?  (?:\[?({particles})\]?  )?<", "_${1}_${2}_"
    )
    return grouped.select(
        line=line.str.replace_many([">  <", "__"], ["_", "_"]),
        words=pl.col("words").list.drop_nulls(),
        stems=pl.col("stems").list.drop_nulls(),
    )


def describe(tokens: pl.DataFrame, language: Language, reserved: frozenset[str]) -> pl.DataFrame:
    """Work out each distinct token's form in a line, and its readable word and stem if it has a subject."""
    token, bare, word = pl.col("token"), pl.col("bare"), pl.col("word")
    tokens = tokens.with_columns(bare=token.str.replace(r"(?i)['’]s$", "").str.strip_chars_start("#"))
    stretched = tokens.filter(bare.str.to_lowercase().str.contains(STRETCHED), ~token.str.starts_with("@"))["bare"]
    known = language.common | language.stop_words | reserved
    tokens = tokens.with_columns(bare.replace({text: shorten(text, known) for text in stretched}))
    tokens = tokens.with_columns(
        word=bare.str.to_lowercase().str.replace_all(r"['’ ]", "").str.replace(r"^(\d)[:–](\d)$", "$1-$2")
    )

    is_word = token.str.contains(r"^#?\p{L}")
    capital = bare.str.contains(r"^\p{Lu}")
    stop = word.is_in(language.stop_words)
    doubles_as_name = word.is_in(language.also_names) & bare.str.contains(r"^\p{Lu}\p{Ll}")
    compound = (
        word.str.contains("-", literal=True) & word.str.split("-").list.eval(pl.element().is_in(known)).list.all()
    )
    owns = pl.when(token.str.contains(r"(?i).['’]s$")).then(pl.lit("  's")).otherwise(pl.lit(""))
    form = (
        pl.when(token.str.starts_with("@"))
        .then("[" + word + "]")
        .when(token.str.starts_with("#") & ~word.is_in(reserved))
        .then("[#" + word + "]")
        .when(token.str.contains(r"^[.!?…|\n]"))
        .then(pl.when(token.str.contains("?", literal=True)).then(pl.lit("?")).otherwise(pl.lit(".")))
        .when(~is_word)
        .then(token.replace_strict({**PUNCTUATION, "&": language.and_words[0]}, default=word))
        .when((stop | word.is_in(reserved)) & ~doubles_as_name)
        .then(word + owns)
        .when(compound & (~capital | word.str.split("-").list.eval(pl.element().is_in(reserved)).list.any()))
        .then(word.str.replace_all("-", "  ", literal=True))
        .when(capital)
        .then("<" + bare + ">" + owns)
        .when(word.is_in(language.common))
        .then(word + owns)
        .otherwise("[" + word + "]" + owns)
    )
    has_subject = token.str.contains(r"^#?[\p{L}\p{N}]") & ~stop & (word.str.len_chars() > 1)
    tokens = tokens.select("token", form=" " + form + " ", word=pl.when(has_subject).then(word))
    words = tokens["word"].drop_nulls().unique()
    stems = pl.DataFrame({"word": words, "stem": pl.Series(stem_ids(words.to_list(), language), dtype=pl.UInt32)})
    return tokens.join(stems, on="word", how="left")


def shorten(word: str, known: frozenset[str]) -> str:
    """Undo a stretched word, keeping a double letter only where that makes a known word.

    >>> [shorten(word, frozenset(["good", "goal"])) for word in ["goooood", "GOOOAALLL", "Silvaaaa"]]
    ['good', 'GOAL', 'Silva']
    """
    single = re.sub(r"(?i)([a-z])\1{2,}", r"\1", word)
    tries = (single, re.sub(r"(?i)([a-z])\1{2,}", r"\1\1", word), re.sub(r"(?i)([a-z])\1+", r"\1", word))
    return next((text for text in sorted(tries, key=len, reverse=True) if text.lower() in known), single)
