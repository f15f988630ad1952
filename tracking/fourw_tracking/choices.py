"""Step 1 of a build: choose the domain, language and window, once."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from fourw_ontology.domain import Domain
from fourw_ontology.participant import KnownName
from fourw_tracking.language import Language
from fourw_tracking.summaries.registry import DEFAULT_SUMMARISER
from fourw_tracking.tokens import stem_ids, tokenise, without_extras

SAMPLE = 2000
LEAST_FIT = 0.1


@dataclass(frozen=True)
class Choices:
    """What the other three steps are told. `plain` leaves out claims and all else that goes beyond SEER."""

    domain: Domain
    language: Language
    window: int
    known: tuple[KnownName, ...] = ()
    plain: bool = False
    detector: str = "seer"
    summariser: str = DEFAULT_SUMMARISER
    sources: frozenset[str] = frozenset()  # Authors, in lower case, whose single post makes a moment.


def fits(sample: pl.DataFrame, domains: Sequence[Domain], language: Language) -> list[float]:
    """For each domain, the share of the posts that use one of the words by which it is recognised."""
    stems = tokenise(sample.select(without_extras(pl.col("text")).unique()).to_series(), language, frozenset())["stems"]
    used = stems.to_frame().with_row_index().explode("stems")
    return [
        used.filter(pl.col("stems").is_in(stem_ids(domain.signs, language)))["index"].n_unique() / len(stems)
        for domain in domains
    ]
