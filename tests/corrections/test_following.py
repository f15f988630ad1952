"""Corrections keep their numbers, and follow their moments through a change of time zone."""

import csv
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

import fourw
from fourw.demonstration import write_posts
from tests.servers import serving

SLOW = 120_000


@pytest.fixture
def file(tmp_path):
    """The demo's posts, with times that name no zone."""
    write_posts(path := tmp_path / "match.csv")
    with path.open(encoding="utf-8", newline="") as opened:
        table = [[re.sub(r"(?<=:\d\d)(Z|\+00:00)$", "", cell) for cell in row] for row in csv.reader(opened)]
    with path.open("w", encoding="utf-8", newline="") as opened:
        csv.writer(opened).writerows(table)
    return path


def test_the_number_of_a_removed_storys_correction_is_not_used_again(folder, correct):
    [gone] = correct.confirm("14:12")
    fourw.open(folder.path).remove("semi-final")
    assert correct.hold("substitution")[0].number == gone.number + 1


def test_every_kind_of_correction_follows_its_moment(file, tmp_path):
    archive = fourw.build(file, tmp_path / "archive", name="match")
    correct, goals = fourw.correct(archive.path), archive.moments(what="goal")
    correct.retract(goals[0])
    correct.confirm(goals[1])
    correct.edit(goals[2], time=goals[2].begin - timedelta(seconds=20))
    correct.hold(archive.moments(what="red-card")[0])
    correct.add(archive.posts()["key"][40], headline="A flare is thrown")
    before = [(m.begin - timedelta(hours=5.5), m.headline, m.status) for m in archive.moments()]
    fourw.build(file, archive.path, name="match", timezone="Asia/Kolkata")
    assert [row.problem for row in correct.history()] == [None] * 5
    assert [(m.begin, m.headline, m.status) for m in archive.moments()] == before


def test_the_page_asks_before_a_file_replaces_its_story(visit, file, tmp_path):
    archive = fourw.build(file, tmp_path / "archive")
    goal = archive.moments(what="goal")[0]
    fourw.correct(archive.path).retract(goal)
    revision = archive.folder.revision()
    with serving(archive.path, allow_write=True) as address:
        tab = visit(address)
        tab.locator("#file").set_input_files(file)
        tab.get_by_label("Zone of bare times").fill("Asia/Tokyo", timeout=SLOW)
        tab.keyboard.press("Tab")
        expect(tab.locator("#preview")).to_contain_text("Asia/Tokyo", timeout=SLOW)
        tab.get_by_role("button", name="Build from").click()
        expect(tab.locator("#upload-error")).to_contain_text("agree to replace it", timeout=SLOW)
        assert archive.folder.revision() == revision
        tab.get_by_label(f"Replace “{archive.story.name}”").check()
        tab.get_by_role("button", name="Build from").click()
        expect(tab.locator("#upload")).to_be_hidden(timeout=SLOW)
    [retracted] = archive.moments(status="retracted")
    assert (retracted.headline, retracted.begin) == (goal.headline, goal.begin - timedelta(hours=9))
    assert archive.folder.names() == [archive.story.name]
