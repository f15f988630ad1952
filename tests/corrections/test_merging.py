"""Making one moment of two."""

from dataclasses import replace

import pytest

import fourw
from fourw_ontology.errors import FourwError
from tests.corrections.looking import headlines, rebuild, run, story
from tests.shapes import assert_conforms
from tests.stories import FINAL, FLOOD

EVACUATION, RUMOUR, HELD, SHELTER = FLOOD.moments


def test_a_merged_moment_has_the_posts_of_both_and_outlives_a_rebuild(folder, correct):
    assert run("correct", "merge-moments", folder.path, "evacuated", "shelter").exit_code == 0
    fourw.correct(folder.path, story="flood").retitle("Wet")
    rebuild(folder, replace(FLOOD, moments=tuple(replace(m, confidence=0.5) for m in FLOOD.moments)))
    flood = story(folder, "flood")
    assert headlines(folder, "flood") == [SHELTER.headline, RUMOUR.headline, HELD.headline]
    both = flood.moments[0]
    assert (both.begin, both.evidence) == (EVACUATION.begin, EVACUATION.evidence + SHELTER.evidence)
    assert (both.revises, both.leads_to, flood.title) == (None, (), "Wet")
    assert_conforms(flood)
    correct.undo(1)
    assert headlines(folder, "flood") == [moment.headline for moment in FLOOD.moments]


def test_a_rebuild_that_has_only_one_of_them_needs_no_merge(folder, correct):
    correct.merge_moments(SHELTER, EVACUATION)
    rebuild(folder, replace(FLOOD, moments=(replace(EVACUATION, leads_to=()), RUMOUR)))
    assert [row.problem for row in correct.history()] == [None]


def test_a_merge_hides_no_dispute_and_releases_nothing_held(folder, correct, tmp_path):
    for moment, into, words in (
        (HELD, SHELTER, "held moment's posts"),
        (FINAL.moments[1], FINAL.moments[0], "retracted"),
        (SHELTER, FINAL.moments[0], "one story"),
        (SHELTER, SHELTER, "different"),
    ):
        with pytest.raises(FourwError, match=words):
            correct.merge_moments(moment, into)
    correct.merge_moments(RUMOUR, EVACUATION)
    correct.merge_moments(SHELTER, HELD)
    assert [moment.status for moment in story(folder, "flood").moments] == ["disputed", "held"]
    fourw.open(folder.path).export(tmp_path / "page.html", story="flood")
    assert not [
        word for word in ("embezzled", "shelter", "Duarte") if word in (tmp_path / "page.html").read_text("utf-8")
    ]


def test_a_duplicate_that_a_rebuild_holds_stays_apart(folder, correct):
    correct.merge_moments(SHELTER, EVACUATION)
    rebuild(folder, replace(FLOOD, moments=(EVACUATION, replace(SHELTER, status="held"))))
    assert [(m.status, m.evidence) for m in story(folder, "flood").moments] == [
        ("reported", EVACUATION.evidence),
        ("held", SHELTER.evidence),
    ]
