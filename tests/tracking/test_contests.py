"""One file that holds several contests, one after another."""

from datetime import timedelta

import pytest

from fourw.pipeline import analyse
from fourw_tracking.inputs import read_posts
from tests.crowd import Crowd, facts

OTHERS = {"Northport": "Westholm", "Eastvale": "Southmere", "Tomas Okoreh": "Pavel Dragomir", "Okoreh": "Dragomir"}


def double_bill(renamed):
    """A match, and from minute 100 the same again with other names and a louder crowd."""
    crowd = Crowd().goal(20, "Tomas Okoreh", "1-0").say(50, 12, "Later it is Westholm v Southmere {}")
    for time, author, text in Crowd(900).goal(30, "Tomas Okoreh", "0-1", count=60).posts:
        for old, new in renamed.items():
            text = text.replace(old, new)
        crowd.posts.append((time + timedelta(minutes=100), author, f"{text} tonight"))
    return crowd


@pytest.mark.parametrize("stays", [None, "Northport"])
def test_each_goal_has_its_own_matchs_sides_and_score(tmp_path, stays):
    story = double_bill({old: new for old, new in OTHERS.items() if old != stays}).story(tmp_path)
    assert facts(story) == [(20, "goal", "Okoreh"), (130, "goal", "Dragomir")]
    assert [{detail.name: detail.value for detail in moment.details} for moment in story.moments if moment.action] == [
        {"score": "1-0", "side": "Northport"},
        {"score": "0-1", "side": "Southmere"},
    ]
    assert story.post_count == 600 + 30 + 12 + 900 + 60
    assert [one.rank for one in story.participants] == list(range(1, len(story.participants) + 1))
    assert "2 contests" in story.notes[-1]
    assert "2026-03-07 16:40" in story.notes[-1]


def test_talk_of_another_match_does_not_end_this_one(tmp_path):
    crowd = Crowd().goal(85, "Tomas Okoreh", "1-0").say(80, 60, "Westholm 2-2 Southmere {}")
    assert not any("contests" in note for note in crowd.story(tmp_path).notes)


def test_the_cut_does_not_depend_on_the_chunks(tmp_path):
    posts = read_posts(double_bill(OTHERS).write(tmp_path / "posts.csv")).posts
    small, large = (analyse(posts, "both", {}, chunk_size=size) for size in (70, 5000))
    assert (small.moments, small.participants, small.notes) == (large.moments, large.participants, large.notes)
