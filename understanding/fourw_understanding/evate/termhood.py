"""How much each term belongs to the domain: EVATE's three scores, and TF-ICF for it to re-rank."""

from collections.abc import Sequence

import polars as pl
import Stemmer

from fourw_tracking.language import Language
from fourw_understanding.evate.event import Event

UNSEEN = 50  # One post of the general sample, per million: Laplace smoothing.


def statistics(events: Sequence[Event], language: Language) -> pl.DataFrame:
    """A row for each term that two or more events use. Rows are summed in order, so that every run agrees."""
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
            entropy=-(share * share.log(2)).sum(),
        )
        .filter(pl.col("events") > 1)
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
    return tf_icf() * evate(smoothing=2) * pl.col("determined").clip(0.02, 0.25)
