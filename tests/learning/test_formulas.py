"""EVATE's formulas, against values worked out by hand and against the published concepts."""

import json
from math import log, log2, log10

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_tracking.text.language import language
from fourw_understanding.evate import Event
from fourw_understanding.evate.association import chi_square, llr, pmi, shared_texts
from fourw_understanding.evate.bootstrap import bootstrap
from fourw_understanding.evate.concepts import clusters, term_graph
from fourw_understanding.evate.termhood import evate, statistics, with_followers
from tests.shared import DATA, needs_data


def event(topical=True, followers=(), **texts):
    terms = pl.DataFrame({"term": list(texts), "texts": list(map(list, texts.values())), "felt": 0, "topical": topical})
    followers = pl.DataFrame(list(followers), ["term", "next", "uses"], orient="row")
    return Event(100, 100, 0, 1, 60, False, terms, pl.DataFrame(), followers)


def test_evate_multiplies_event_frequency_icf_and_entropy():
    events = [event(zorb=range(10), once=range(50)), event(zorb=range(10)), event(False, zorb=range(20))]
    scores = dict(statistics(events, language()).select("term", evate()).rows())
    # Topical in 2 events; unseen in 20,000 ordinary posts; spread as a quarter, a quarter and a half.
    assert scores == {"zorb": pytest.approx(log2(2) * log10(20_000) * 1.5)}


def test_variety_is_the_perplexity_of_the_next_word_and_a_subject_comes_before_a_verb():
    first = event(followers=[("jury", "is", 4), ("jury", "of", 4), ("cheat", ".", 90)])
    second = event(followers=[("jury", "is", 4), ("jury", ".", 4), ("cheat", ".", 7)])
    found = with_followers(pl.DataFrame({"term": ["jury", "cheat"]}), [first, second])
    # By the roots of each event's uses, "jury" goes on in three ways, with shares of a half, a quarter and a quarter.
    assert found.rows() == [("jury", pytest.approx(2**1.5), 0.5), ("cheat", 1, 0)]


def test_bootstrapping_takes_first_the_terms_that_go_with_the_seeds_unless_they_are_far_worse():
    association = np.ones((8, 8))
    association[7, :6] = 2
    assert bootstrap(association, np.ones(8))[6:] == [7, 6]
    assert bootstrap(association, np.array([1] * 7 + [0.2]))[6:] == [6, 7]


def test_association_is_counted_within_each_event():
    shared = shared_texts([event(a=range(15), b=range(5, 20)), event(a=range(5), b=range(5, 15))], ["a", "b"])
    assert shared.tolist() == [[20, 10], [10, 25]]
    # The table is 10, 10, 15, 65, and chance would give 5 shared texts of 100.
    assert chi_square(shared, 100)[0, 1] == pytest.approx(100 * (10 * 65 - 10 * 15) ** 2 / (20 * 80 * 25 * 75))
    assert pmi(shared, 100)[0, 1] == pytest.approx(log(2))
    assert llr(shared, 100)[0, 1] == pytest.approx(2 * 0.1 * log(2))


@pytest.mark.parametrize("measure", [chi_square, llr, pmi])
def test_terms_that_avoid_each_other_are_not_associated(measure):
    assert measure(np.array([[50.0, 0.0], [0.0, 50.0]]), 100)[0, 1] == 0


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.integers(2, 40), st.integers(0, 1000))
def test_bootstrapping_loses_no_term_and_clustering_repeats_none(size, seed):
    random = np.random.default_rng(seed)
    association = random.random((size, size)) * random.integers(0, 2, (size, size))
    order = bootstrap(association, random.random(size))
    assert sorted(order) == list(range(size))
    assert order[:6] == list(range(min(size, 6)))
    graph = term_graph(association)
    assert sorted(term for group in clusters(graph, size // 3) for term in group) == sorted(graph)


@needs_data
def test_the_published_matrix_gives_the_published_concepts():
    matrix = json.loads((DATA / "thesis/football-chi-square.json").read_text("utf-8"))
    terms = list(matrix)
    graph = term_graph(np.array([[matrix[row][column] for column in terms] for row in terms]))
    groups = clusters(graph, 15)
    published = (DATA / "thesis/football-15.csv").read_text("utf-8").replace("EXCLUDED-", "").split()
    assert graph.number_of_edges() == 121
    assert {frozenset(terms[place] for place in group) for group in groups} == {
        frozenset(line.split(",")) for line in published
    }
    assert nx.community.modularity(graph, groups) == pytest.approx(0.7034, abs=5e-5)
