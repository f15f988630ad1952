"""From studied events to a domain: score, re-rank, bootstrap and cluster."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np
import polars as pl

from fourw_ontology.domain import Domain
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Concept
from fourw_tracking.text.language import Language
from fourw_understanding.evate.actions import suggestions
from fourw_understanding.evate.association import Measure, chi_square, llr, overlapping, pmi, shared_texts
from fourw_understanding.evate.bootstrap import bootstrap
from fourw_understanding.evate.candidates import candidates, described
from fourw_understanding.evate.concepts import clusters, namers, term_graph
from fourw_understanding.evate.event import Event
from fourw_understanding.evate.termhood import discussed, statistics, with_followers

FEWEST_TERMS, MOST_TERMS = 5, 200
CONCEPT_TERMS, TERMS_A_CONCEPT = 100, 5
LEAST_LIFT = 3  # A term is this many times commoner in the domain than in ordinary posts.
SIGNS, SIGN_LIFT = 25, 15
REPORTS = 60
SLOW_WINDOW = 900  # A build fits a slow story's window to its posts, starting from this.
CALM = 0.9  # A word of factual posts meets opinion at most this often, as a share of the usual rate.


@dataclass(frozen=True)
class Learnt:
    domain: Domain
    events: int
    posts: int


def learn_from(name: str, events: Sequence[Event], language: Language) -> Learnt:
    """The domain that the events have in common."""
    possible = candidates(described(statistics(events, language), events), language)
    scored = possible.filter(pl.col("lift") >= LEAST_LIFT)
    if scored.height < FEWEST_TERMS:
        raise FourwError(
            "These events share too few English words to learn from. Give more, or larger, events of one kind."
        )
    ranked = bootstrapped(best(with_followers(scored, events), discussed()), events, pmi)
    words = ranked.filter(~pl.col("term").str.contains(" "))
    feeling = sum(event.felt for event in events) / sum(event.texts for event in events)
    factual = words.filter(pl.col("felt") <= CALM * feeling * pl.col("texts"))
    is_slow = 2 * sum(event.is_slow for event in events) > len(events)
    domain = Domain(
        name=name,
        window=SLOW_WINDOW if is_slow else median_low(event.window for event in events),
        slow=is_slow,
        signs=tuple(words.filter(pl.col("lift") >= SIGN_LIFT)["words"].head(SIGNS)),
        concepts=concepts(ranked.head(CONCEPT_TERMS), events),
        terms=tuple(ranked["words"]),
        rules=suggestions([event.deeds for event in events]),
        reports=tuple(factual["words"].head(REPORTS)),
    )
    return Learnt(domain, len(events), sum(event.posts for event in events))


def best(terms: pl.DataFrame, score: pl.Expr) -> pl.DataFrame:
    return terms.with_columns(score=score).sort("score", "term", descending=[True, False]).head(MOST_TERMS)


def bootstrapped(ranked: pl.DataFrame, events: Sequence[Event], measure: Measure) -> pl.DataFrame:
    terms = ranked["term"].to_list()
    association = measure(shared_texts(events, terms), sum(event.texts for event in events))
    return ranked[bootstrap(association * ~overlapping(terms), ranked["score"].to_numpy())]


def concepts(ranked: pl.DataFrame, events: Sequence[Event]) -> tuple[Concept, ...]:
    """Group the terms that are used together. A term that goes with no other is in no concept."""
    terms, words = ranked["term"].to_list(), ranked["words"].to_list()
    shared, texts, overlap = shared_texts(events, terms), sum(event.texts for event in events), overlapping(terms)
    association = chi_square(shared, texts)
    # A phrase is tied to its words as tightly as to anything, but no more, or it would have no other ties.
    association = np.where(overlap, (association * ~overlap).max(axis=1, keepdims=True), association)
    groups = clusters(term_graph(association), len(terms) // TERMS_A_CONCEPT)
    # Chi-square's strongest ties are between rare words. A name needs words that are common, and good terms.
    worth = np.sqrt(ranked["score"].to_numpy())
    ties = llr(shared, texts) * ~overlap * np.outer(worth, worth)
    return tuple(
        Concept(" and ".join(words[place] for place in namers(group, ties)), tuple(words[place] for place in group))
        for group in groups
        if len(group) > 1
    )
