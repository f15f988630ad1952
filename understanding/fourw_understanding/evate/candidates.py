"""Which words and phrases can be terms at all: nouns and verbs that are neither names nor exclamations."""

from collections.abc import Sequence

import polars as pl
from textblob.en import lexicon

from fourw_tracking.text.language import Language
from fourw_understanding.evate.event import Event

LEAST_TEXTS = 5
PHRASE_SHARE = 0.25  # Of the uses of its rarest word, that a phrase must account for.
FRAGMENT_SHARE = 0.7  # A term used this much inside one longer phrase is only a piece of it.
# Cheers and oaths that the dictionary takes for nouns or verbs.
EXCLAMATIONS = frozenset(
    ["bravo", "cheers", "congrats", "congratulations", "goodness", "heck", "hell", "lord", "sake", "shame", "thanks"]
)


def all_forms(events: Sequence[Event]) -> pl.DataFrame:
    return pl.concat(event.forms for event in events)


def tag_of(word: str) -> str | None:
    """The word's usual part of speech, as a Penn Treebank tag."""
    tag: str | None = lexicon.get(word, "VBD" if word.endswith("ed") else None)
    return tag


def described(terms: pl.DataFrame, events: Sequence[Event]) -> pl.DataFrame:
    """Add each term's usual `words`, the part of speech of the last, and the shares of its uses of each kind."""
    uses, case, forms = pl.col("uses"), pl.col("case"), all_forms(events)

    def share(kind: pl.Expr, of: pl.Expr) -> pl.Expr:
        return (uses.filter(kind, of).sum() / uses.filter(of).sum()).fill_nan(0)

    shares = forms.group_by("term").agg(
        lower=share(case == "lower", case.is_not_null()),
        capital=share(case == "capital", case.is_in(["capital", "lower"])),
        determined=share(pl.col("determined"), uses > 0),
        lower_determined=share(pl.col("determined"), case == "lower"),
    )
    usual = forms.group_by("term", "words").agg(uses.sum()).sort("uses", "words", descending=[True, False])
    tags = pl.Series([tag_of(words.split()[-1]) for words in usual["words"]], dtype=pl.String)
    by_term = usual.with_columns(tag=tags).group_by("term")
    known = by_term.agg(pl.col("words").first(), pl.col("tag").drop_nulls().first().fill_null(""))
    return terms.join(shares, on="term").join(known, on="term").sort("term")


def is_widespread() -> pl.Expr:
    """Used across the events, unlike a team's nickname or initials."""
    return pl.col("entropy") >= pl.col("entropy").max() / 2


def is_name() -> pl.Expr:
    """Mostly written with a capital, and not a common noun that is honoured with one, as in "the Senate"."""
    lower, determined = pl.col("lower"), pl.col("lower_determined")
    is_common_noun = pl.col("tag").is_in(["NN", "NNS"]) & (determined >= 0.2) & (lower >= 0.1)
    is_common_noun &= is_widespread() | pl.col("term").str.contains(" ")
    return ((pl.col("capital") > 0.6) & ~is_common_noun) | (lower < 0.05)


def is_noise(language: Language) -> pl.Expr:
    words = pl.col("words")
    return (
        words.is_in(language.opinion | language.spam | EXCLAMATIONS)
        | words.str.contains(f"^(?:{'|'.join(language.profanity)})")
        | (words.str.len_chars() < 3)
        # A contraction, which has lost its apostrophe.
        | ((pl.col("tag") == "") & words.str.replace("(?:ve|ll|nt)$", "").is_in(language.stop_words))
    )


def candidates(terms: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The described terms that may go in a domain."""
    texts, tag = pl.col("texts"), pl.col("tag")
    terms = terms.filter(texts >= LEAST_TEXTS).with_columns(is_name=is_name(), is_noise=is_noise(language))
    is_phrase = pl.col("term").str.contains(" ")
    # "Vice" may stand in "vice president", which is nearly all that it does. A person's name may not.
    naming = pl.col("is_name_part") & ((pl.col("tag_part") == "") | (texts < pl.col("texts_part") / 2))
    phrases = (
        terms.filter(is_phrase, ~tag.str.starts_with("VB"))
        .explode("parts")
        .join(terms, left_on="parts", right_on="term", how="left", suffix="_part")
        .group_by("term")
        .agg(texts.first(), fixed=(texts / pl.col("texts_part")).max(), bad=(naming | pl.col("is_noise_part")).any())
        .filter(pl.col("fixed") >= PHRASE_SHARE, ~pl.col("bad"))
    )
    inside: dict[str, int] = {}
    for phrase, count in phrases.select("term", "texts").iter_rows():
        for piece in {*phrase.split(), phrase.split(" ", 1)[1], phrase.rsplit(" ", 1)[0]}:
            inside[piece] = max(count, inside.get(piece, 0))
    return terms.filter(
        ~is_phrase | pl.col("term").is_in(phrases["term"].implode()),
        pl.col("term").replace_strict(inside, default=0, return_dtype=pl.Int64) < FRAGMENT_SHARE * texts,
        ~pl.col("is_name") & ~pl.col("is_noise"),
        # A word that the dictionary lacks is jargon if it is used as a noun, and otherwise a cry or a slip.
        tag.str.contains("^(?:NN|VB)") | ((tag == "") & (pl.col("lower_determined") > 0.03) & is_widespread()),
    )
