"""A story that grows, and what it is called."""

from dataclasses import replace

import pytest

import fourw
from fourw_ontology.errors import FourwError
from tests.corrections.looking import run
from tests.crowd import Crowd, facts
from tests.stories import FLOOD, write_archive


@pytest.fixture
def halves(tmp_path):
    """Two files that overlap, and one with all their posts."""
    crowd = Crowd().goal(20, "Okoreh", "1-0").goal(70, "Halvorn", "1-1")
    crowd.say(97, 30, "FT: Northport 1-1 Eastvale {}", "Full time: Northport 1-1 Eastvale {}")
    posts, whole = sorted(crowd.posts), crowd.write(tmp_path / "whole.csv")
    crowd.posts = posts[:340]
    first = crowd.write(tmp_path / "first.csv")
    crowd.posts = posts[300:]
    return first, crowd.write(tmp_path / "second.csv"), whole


def test_a_story_grows_without_its_first_file_and_keeps_its_corrections(halves, tmp_path):
    first, second, whole = halves
    name = fourw.build(first, tmp_path / "a", domain="football").story.name
    fourw.correct(tmp_path / "a").confirm("goal Okoreh")
    first.unlink()
    printed = run("add", tmp_path / "a", second).stdout.splitlines()
    assert printed[0].startswith("Northport v Eastvale: 350 new posts.")
    assert (
        [line for line in printed if "Goal" in line]
        == [line for line in printed if "New: Goal" in line and "Halvorn" in line]
        != []
    )
    [grown] = fourw.open(tmp_path / "a").stories()
    assert facts(grown) == facts(fourw.build(whole, tmp_path / "b", domain="football").story)
    assert (grown.name, [given.name for given in grown.run.inputs]) == (name, ["first.csv", "second.csv"])
    assert [moment.status for moment in grown.moments if "Goal: Okoreh" in moment.headline] == ["confirmed"]
    again = fourw.add(tmp_path / "a", second)
    assert (again.new_posts, again.new, again.changed, again.gone) == (0, [], [], [])
    with pytest.raises(FourwError, match="was built from"):
        again.export(second, "csv")


def test_more_posts_change_a_moment_and_bring_back_nothing_forgotten(tmp_path):
    crowd = Crowd().say(20, 20, "GOAL! Okoreh scores {}", "Okoreh scores {}")
    crowd.add(5, "Something that I regret", "shy")
    fourw.build(crowd.write(tmp_path / "posts.csv"), tmp_path / "a", domain="football")
    fourw.forget(tmp_path / "a", authors="shy")
    added = fourw.add(tmp_path / "a", crowd.goal(20, "Okoreh", "1-0").write(tmp_path / "more.csv"))
    assert ("Goal: Okoreh", True) in [(old.headline[:12], "1-0" in now.headline) for old, now in added.changed]
    assert added.posts("regret").is_empty()


def test_posts_go_to_no_story_by_guesswork(halves, tmp_path):
    live = replace(FLOOD, name="live", run=replace(FLOOD.run, inputs=()))
    folder = write_archive(tmp_path / "a", [FLOOD, live])
    before = folder.revision()
    for story, words in ((None, "which story"), ("flod", "Did you mean 'flood'"), ("live", "collected live")):
        with pytest.raises(FourwError, match=words):
            fourw.add(folder.path, halves[0], story=story)
    assert folder.revision() == before


def test_a_title_comes_from_what_may_be_published_unless_the_story_was_named(tmp_path):
    archive = fourw.open(write_archive(tmp_path / "a", [FLOOD, replace(FLOOD, name="posts-2026-05-20")]).path)
    assert [story.title for story in archive.stories()] == ["", "Mill Bridge: Inês Duarte"]
    assert archive.query("SELECT ?title { ?story dcterms:title ?title }").rows() == [("Mill Bridge: Inês Duarte",)]
    assert run("correct", "retitle", archive.path, "Inês Duarte in the flood", "--story", "flood").exit_code == 0
    fourw.correct(archive.path, story="flood").hold("shelter")
    archive.export(tmp_path / "blog.md", story="flood")
    assert "Duarte" not in (blog := (tmp_path / "blog.md").read_text("utf-8"))
    assert "in the flood" in blog
