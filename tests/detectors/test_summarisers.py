"""One set of checks for every summariser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_tracking.moments.summarise.registry import SUMMARISERS
from tests.crowd import Crowd

pytestmark = pytest.mark.parametrize("name", SUMMARISERS)
vectors = st.dictionaries(st.integers(0, 8), st.just(1.0), max_size=5)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 2), vectors), max_size=40), st.integers(1, 3), vectors)
def test_it_chooses_some_of_the_texts_once_each_and_always_the_same(name, texts, most, keywords):
    arguments = [relevance for relevance, _ in texts], [vector for _, vector in texts], most, keywords
    chosen = SUMMARISERS[name](*arguments)
    assert bool(texts) <= len(chosen) == len(set(chosen)) <= most
    assert set(chosen) <= set(range(len(texts)))
    assert SUMMARISERS[name](*arguments) == chosen


def test_it_takes_the_best_text_of_each_subject_rather_than_a_repeat(name):
    first, second = {1: 1.0, 2: 1.0}, {3: 1.0, 4: 1.0}
    chosen = SUMMARISERS[name]([0.8, 0.9, 0.8, 0.8, 0.5, 0.7, 0.5], [first] * 4 + [second] * 3, 2, first | second)
    assert chosen == [1, 5]


def test_a_build_quotes_a_post_that_tells_what_happened(name, tmp_path):
    story = Crowd().goal(20, "Tomas Okoreh", "1-0").story(tmp_path, summariser=name, domain="football")
    (goal,) = [moment for moment in story.moments if moment.action]
    assert "Okoreh" in goal.summary
    assert ("summariser", name) in story.run.settings
