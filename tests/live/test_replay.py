"""A replay against a build, and what is shown on the way."""

import subprocess
import time
from dataclasses import replace
from threading import Event

import polars as pl
import pytest

import fourw
from fourw.watching import view
from fourw_kg.archive import Folder
from tests.crowd import START, Crowd, facts
from tests.servers import FOURW
from tests.shapes import assert_conforms

FASTEST = float("inf")


def match():
    """Two goals, and between them one that is first put down to the wrong player."""
    crowd = Crowd(chatter=0)
    crowd.posts = [post for post in Crowd().posts if (post[0] - START).total_seconds() < 30 * 60]
    crowd.goal(8, "Okoreh", "1-0").goal(24, "Tessaly", "3-0")
    return crowd.goal(16, "Sandvoll", "2-0", count=8).goal(16.7, "Brandolin", "2-0", count=60)


def timeless(story):
    return replace(story, run=replace(story.run, time=None))


def test_a_replay_shows_goals_early_takes_back_a_wrong_one_and_ends_as_a_build_does(tmp_path, out, hook):
    built, updates = fourw.build(match().write(tmp_path / "posts.csv"), tmp_path / "built").story, []
    hook.faults += [429, "drop", 500]
    options = {"speed": FASTEST, "on_update": updates.append, "webhook": hook.address}
    story = fourw.watch("replay", tmp_path / "posts.csv", out, **options).story
    assert timeless(story) == timeless(built) == timeless(*Folder(out).stories())
    assert facts(story) == [(8, "goal", "Okoreh"), (16, "goal", "Brandolin"), (24, "goal", "Tessaly")]

    goals = [update for update in updates if update.item.action == "goal" and update.kind != "changed"]
    told = [(update.kind, update.item.agent.split()[-1]) for update in goals]
    assert told == [
        *(("new", "Okoreh"), ("settled", "Okoreh"), ("new", "Sandvoll"), ("withdrawn", "Sandvoll")),
        *(("new", "Brandolin"), ("settled", "Brandolin"), ("new", "Tessaly"), ("settled", "Tessaly")),
    ]
    # The first is found within half a step of the tracker's clock, at one of the five-second checks.
    assert goals[0].item.status == "provisional" and goals[0].time - goals[0].item.begin <= 15
    # They settled while it ran, as the moments that the build has.
    settled = [update for update in goals if update.kind == "settled"]
    assert [update.item.iri for update in settled] == [moment.iri for moment in built.moments if moment.action]
    assert all(update.time < story.end.timestamp() for update in settled)

    sent = [(m["event"], m["moment"]["agent"].split()[-1]) for m in hook.messages if m["moment"]["agent"]]
    assert [each for each in sent if each[0] != "changed"] == told
    assert next(m["text"] for m in hook.messages if m["event"] == "withdrawn").startswith("WITHDRAWN: Goal")


def test_old_moments_are_closed_and_the_tracker_lets_them_go(tmp_path, out, monkeypatch):
    monkeypatch.setattr(view, "OPEN_WINDOWS", 6)
    monkeypatch.setattr("fourw_tracking.live.replay.SLICE", 100)
    saved, updates = [], []

    def look(update):
        updates.append(update)
        if (folder := Folder(out)).names():
            saved.append(folder.stories()[0])

    fourw.watch("replay", match().write(tmp_path / "posts.csv"), out, speed=FASTEST, on_update=look)
    late = [story for story in saved if "watched" in "".join(story.notes)][-1]
    assert_conforms(late)
    assert facts(late)[:2] == [(8, "goal", "Okoreh"), (16, "goal", "Brandolin")]
    assert [u.item.agent.split()[-1] for u in updates if u.kind == "withdrawn" and u.item.action] == ["Sandvoll"]


def test_a_replay_keeps_its_speed_skips_long_silences_and_can_be_stopped(tmp_path, out):
    path = tmp_path / "posts.csv"
    times = ["2020-01-01T10:00:00", "2026-01-01T10:00:00", "2026-01-01T10:00:20", "2026-01-01T10:05:00"]
    path.write_text("time,text\n" + "".join(f"{when},Post {number}\n" for number, when in enumerate(times)))
    stop, began, seen = Event(), time.monotonic(), []

    def follow(self, posts, clock, follow=fourw.watching.session.Session.follow):
        follow(self, posts, clock)
        seen.extend(time.monotonic() - began for _ in range(posts.height))
        if len(seen) >= 3:
            stop.set()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fourw.watching.session.Session, "follow", follow)
        story = fourw.watch("replay", path, out, speed=10, stop=stop).story
    assert seen[2] - seen[0] >= 1
    assert (story.post_count, story.notes) == (3, ("The replay was stopped after 3 of 4 posts.",))
    assert Folder(out).posts(story.name).select(pl.len()).collect().item() == 3


def test_the_command_prints_moments_as_they_happen(tmp_path, out):
    path = Crowd(chatter=0).say(0, 20, "I like Tomas Okoreh {}").goal(3, "Tomas Okoreh", "1-0")
    command = [*FOURW, "watch", "replay", path.write(tmp_path / "p.csv"), "--speed", "inf", "--out", out]
    done = subprocess.run([*command, "--domain", "football"], capture_output=True, text=True, check=True)
    goals = [line for line in done.stdout.splitlines() if "Goal" in line and "(changed)" not in line]
    assert [line[:29].rstrip() for line in goals] == ["15:03:00 UTC * [provisional]", "15:03:00 UTC * [reported] Goa"]
    assert done.stdout.splitlines()[-1].startswith("p-2026-03-07: 50 posts")
