"""SEER's formulas, against values worked out by hand from the thesis."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_tracking.bursts.background import Background
from fourw_tracking.bursts.flare import Timeline
from fourw_tracking.bursts.seer.burst import burst
from fourw_tracking.bursts.seer.stream import Streams
from fourw_tracking.bursts.step import Steps
from fourw_tracking.text.copies import decay
from fourw_tracking.text.language import language
from fourw_tracking.text.vocabulary import stem_ids

shares = st.floats(0, 1)


def test_burst():
    # The weights are 0.6065, 0.3679, 0.2231, 0.1353 and 0.0821, which add up to 1.4149.
    expected = (0.7 * 0.6065 + 0.4 * 0.3679 + 0.9 * 0.2231 - 0.1 * 0.1353 + 0.8 * 0.0821) / 1.4149
    assert burst(0.9, [0.2, 0.5, 0.0, 1.0, 0.1]) == pytest.approx(expected, abs=1e-4)


@settings(derandomize=True)
@given(shares, st.lists(shares, min_size=5, max_size=5))
def test_burst_is_bounded_and_no_more_than_the_nutrition(now, before):
    assert -1 - 1e-9 <= burst(now, before) <= now + 1e-9


def test_a_repost_loses_about_two_fifths_a_minute():
    assert decay(np.array([0.0, 60.0, 300.0, -5.0])) == pytest.approx([1, 0.60653, 0.08208, 1], abs=1e-5)


def test_icf_falls_as_the_story_uses_a_word():
    background = Background(language())
    stems = np.array(stem_ids(["okoreh"], language()), np.uint32)
    assert background.icf(stems) == pytest.approx([7.6009], abs=1e-4)  # ln(2000 / 1)
    background.add(stems.repeat(99), 1000)
    assert background.icf(stems) == pytest.approx([3.4012], abs=1e-4)  # ln(3000 / 100)


def bursts(sizes_and_words, elsewhere=0):
    """What bursts in one stream at each step, when this many more posts of each step are in no stream."""
    streams, found = Streams([0]), []
    for number, (size, word) in enumerate(sizes_and_words):
        posts, ones = np.arange(size), np.ones(size + elsewhere)
        steps = Steps(0, np.full(len(ones), number), ones, ones, posts, np.full(size, word, np.uint32), ones[:size])
        found += [{each.stem for each in bursting} for _, bursting in streams.add(steps, posts, 0 * posts)]
    return found


def test_a_word_bursts_only_above_both_thresholds():
    assert bursts([(2, 1)] * 12 + [(20, 2)], elsewhere=1000)[-1] == {2}
    assert bursts([(2, 1)] * 12 + [(20, 2)], elsewhere=1400)[-1] == set()  # 0.45 * sqrt(2 * 1403) is over 22.
    assert bursts([(50, 1)] * 12 + [(1, 1), (20, 2)])[-1] == set()


def test_more_of_the_same_words_is_no_burst():
    assert bursts([(2, 1)] * 12 + [(200, 1)])[-1] == set()


def test_tracking_joins_by_time_and_then_by_keywords():
    timeline = Timeline("goals", window=60)
    first = timeline.flare_for({1: 0.9}, now=0)
    first.keywords = {1: 0.9}
    assert timeline.flare_for({2: 0.9}, now=90) is first
    assert timeline.flare_for({1: 0.7}, now=400) is first
    assert timeline.flare_for({2: 0.9}, now=400) is not first
    assert timeline.expire(601) == [first]
