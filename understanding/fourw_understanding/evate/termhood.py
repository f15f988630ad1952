"""How much each term belongs to the domain: EVATE's three scores, and TF-ICF for it to re-rank."""

from collections.abc import Sequence

import polars as pl
import Stemmer
from textblob.en import lexicon

from fourw_tracking.text.language import Language
from fourw_understanding.evate.event import Event

UNSEEN = 50  # One post of the general sample, per million: Laplace smoothing.
RARELY = 0.02  # The least share of its uses that a term is credited with, so that no one test rules it out.


def statistics(events: Sequence[Event], language: Language) -> pl.DataFrame:
    """A row for each term that two or more events use, or the only one. Rows are summed in order, so runs agree."""
    texts = pl.col("texts")
    share = texts / texts.sum()
    terms = (
        pl.concat(event.terms.with_columns(texts.list.len()) for event in events)
        .sort("term", "texts")
        .group_by("term", maintain_order=True)
        .agg(
            *(texts.sum(), pl.col("felt").sum(), pl.col("topical").sum()),
            events=pl.len(),
            frequency=texts.sqrt().sum(),  # The root keeps one day's obsession from outweighing steady use.
            # One event cannot show how evenly a term is used, so all its terms count as even.
            entropy=-(share * share.log(2)).sum() + int(len(events) == 1),
        )
        .filter(pl.col("events") >= min(2, len(events)))
        .with_columns(pl.col("frequency", "entropy").round(9))
    )
    stems = Stemmer.Stemmer(language.stemmer).stemWords(language.counts["word"].to_list())
    usual = language.counts.group_by(stem=pl.Series(stems)).agg(pl.col("per_million").sum())
    # The general sample has no phrases. One is taken to be as usual as its words are on average.
    parts = pl.col("term").str.split(" ").list.set_difference(list(language.of_words))
    general = parts.list.eval(pl.element().replace_strict(usual["stem"], usual["per_million"], default=0)).list.mean()
    general = (general + UNSEEN) / 1e6
    return terms.with_columns(
        parts=parts,
        general=general,
        icf=-general.log10(),
        lift=texts / sum(event.texts for event in events) / general,
    )


def evate(smoothing: int = 0) -> pl.Expr:
    """Event frequency, times ICF, times entropy (equations 4.4 to 4.8).

    Unsmoothed, a term scores nothing until it has been a topical keyword in two events.

    >>> pl.DataFrame({"topical": [8, 1], "icf": 2.0, "entropy": 1.5}).select(evate()).to_series().to_list()
    [9.0, 0.0]
    """
    return (pl.col("topical") + smoothing).clip(1).log(2) * pl.col("icf") * pl.col("entropy")


def tf_icf() -> pl.Expr:
    return pl.col("frequency") * pl.col("icf")


def reranked() -> pl.Expr:
    """TF-ICF and EVATE share control (section 4.4), and a term gains by being used as a noun."""
    return tf_icf() * evate(smoothing=2) * pl.col("determined").clip(RARELY, 0.25)


def discussed() -> pl.Expr:
    """The re-ranked score, raised for what posts say many things about: see `with_followers`."""
    return reranked() * pl.col("variety") * (pl.col("subject") + RARELY)


def with_followers(terms: pl.DataFrame, events: Sequence[Event]) -> pl.DataFrame:
    """Add the `variety` of the words that follow each term, as a perplexity, and how often it is a verb's `subject`.

    A taunt ends its sentence, and a word of one much-copied headline always goes on in the same way.
    """
    uses = pl.col("uses")
    followers = pl.concat(event.followers for event in events).join(terms, on="term", how="semi")
    verbs = [word for word in followers["next"].unique() if lexicon.get(word, "").startswith(("VB", "MD"))]
    found = (
        followers.sort("term", "next", "uses")
        .group_by("term", "next", maintain_order=True)
        .agg(uses.sum(), steady=uses.sqrt().sum())
        .group_by("term")
        .agg(
            variety=pl.col("steady").entropy().exp().round(9),
            subject=uses.filter(pl.col("next").is_in(verbs)).sum() / uses.sum(),
        )
    )
    return terms.join(found, on="term", maintain_order="left")
