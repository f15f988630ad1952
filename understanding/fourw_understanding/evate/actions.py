"""Suggest actions: the domain's verbs that posts put straight after a name."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from fourw_understanding.evate.candidates import all_forms, tag_of
from fourw_understanding.evate.event import Event

MOST = 12
LEAST_USES = 5
LEAST_LIFT = 2


class Suggestion(NamedTuple):
    """`forms` are the ways in which the verb is written, the commonest first."""

    forms: tuple[str, ...]
    has_patient: bool
    uses: int


def suggestions(terms: pl.DataFrame, events: Sequence[Event]) -> list[Suggestion]:
    """The likeliest actions among the candidate terms."""
    uses, words = pl.col("uses"), pl.col("words")
    forms = all_forms(events).filter("after_name", pl.col("case") == "lower", ~words.str.contains(" "))
    forms = forms.group_by("term", "words").agg(uses.sum(), done_to=uses.filter("before_name").sum())
    # A dictionary takes "scores" for a plural, so a verb is known by any of its forms. Reports use two tenses.
    tags = pl.Series([tag_of(word) or "" for word in forms["words"]], dtype=pl.String)
    is_finite = pl.col("tag").is_in(["VBD", "VBN", "VBZ"])
    verbs = (
        forms.with_columns(tag=tags)
        .filter(
            is_finite.any().over("term"), is_finite | (words.str.ends_with("s") & ~words.str.contains("(?:s|er|ion)s$"))
        )
        .sort("uses", "words", descending=[True, False])
        .group_by("term")
        .agg(uses.sum(), pl.col("done_to").sum(), forms=words)
        .join(terms, on="term")
        .filter(uses >= LEAST_USES, pl.col("lift") >= LEAST_LIFT)
        .sort(
            uses * pl.col("entropy") * pl.col("lift").log() * (uses / pl.col("texts")).sqrt(), "term", descending=True
        )
    )
    return [
        Suggestion(tuple(forms), done_to > count / 3, count)
        for forms, done_to, count in verbs.select("forms", "done_to", "uses").head(MOST).iter_rows()
    ]
