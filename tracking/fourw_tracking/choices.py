"""Step 1 of a build: choose the domain, language and window, once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from fourw_ontology.claim import Extractor
from fourw_ontology.domain import Domain
from fourw_ontology.participant import KnownName
from fourw_tracking.moments.summarise.registry import DEFAULT_SUMMARISER
from fourw_tracking.text.language import ENGLISH, Language
from fourw_tracking.text.tokens import Tokens, without_extras
from fourw_tracking.text.vocabulary import stem_ids

SAMPLE = 2000
LEAST_FIT = 0.1
WINDOWS = (60, 120, 300, 600, 900, 1800, 3600)
COMPANY = 150  # Posts in a typical post's window.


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
    reader: Extractor | None = None
    geography: Callable[[str], str | None] | None = None  # Says whether a name is of a `place` or of its `people`.

    @property
    def is_patterned(self) -> bool:
        """Whether a fast domain's patterns, which are English, can read the posts."""
        return bool(self.domain.rules) and not self.domain.slow and self.language.code == ENGLISH


def fits(sample: pl.DataFrame, domains: Sequence[Domain], language: Language) -> list[float]:
    """For each domain, the share of the posts that use one of the words by which it is recognised."""
    texts = sample.select(without_extras(pl.col("text")).unique()).to_series()
    stems = Tokens(texts, language, frozenset()).lists("stem").alias("stems")
    used = stems.to_frame().with_row_index().explode("stems")
    return [
        used.filter(pl.col("stems").is_in(stem_ids(domain.signs, language)))["index"].n_unique() / len(stems)
        for domain in domains
    ]


def window_for(times: pl.Series, posts: int, domain: Domain) -> int:
    """A fast domain's happenings set its pace. Any other story's is the shortest in which a typical post has company.

    `times` are an even sample of so many `posts`.
    """
    if not domain.slow:
        return domain.window
    seconds, every = times.dt.epoch("s").to_numpy(), posts / len(times)
    for window in WINDOWS:
        near = seconds.searchsorted(seconds + window / 2) - seconds.searchsorted(seconds - window / 2) - 1
        if window >= 2 * domain.window or every * np.median(near) >= COMPANY:
            break
    return window
