"""A forgotten or deleted post leaves what a watch has announced, and is never sent afterwards."""

import json
import time

import pytest

import fourw
from fourw.watching import webhook
from fourw_kg.archive import Folder
from fourw_tracking.live import collector
from tests.crowd import Crowd
from tests.live.test_story import goals, heard, send
from tests.live.watcher import NAME, on_disk, until, watching


@pytest.fixture(autouse=True)
def soon(monkeypatch):
    monkeypatch.setattr(webhook, "LAST_CHANCE", 0.5)
    monkeypatch.setattr(collector, "LONGEST_WAIT", 0.1)


@pytest.fixture
def watch(jetstream, out, hook):
    return lambda: watching(jetstream.source, "#NPTvEVL", out, domain="football", webhook=hook.address)


def report_a_goal(jetstream, out, count=12):
    """Returns the key and author of each post that reports it."""
    start = time.time() - 3600
    until(lambda: jetstream.connected)
    send(jetstream, Crowd(), 0, 8, start)
    posts = send(jetstream, Crowd(chatter=0).goal(8, "Zabriel", "1-0", count=count), 8, 9, start)
    send(jetstream, Crowd(), 9, 14, start)
    until(lambda: goals(out) and goals(out)[0].status == "reported")
    return posts


def forget_the_goal(out):
    fourw.forget(out, posts=list(fourw.open(out).posts("Zabriel")["key"]))


def test_an_announced_headline_goes_and_its_withdrawal_does_not_repeat_it(jetstream, out, hook, watch):
    with watch():
        report_a_goal(jetstream, out)
    announced = heard(hook)
    assert "Zabriel" in announced[0]["text"]
    forget_the_goal(out)
    assert not on_disk(out, "Zabriel")
    with watch():
        [last] = until(lambda: heard(hook)[len(announced) :])
    assert (last["event"], last["moment"]["id"]) == ("withdrawn", announced[0]["moment"]["id"])
    assert last["text"].startswith("WITHDRAWN: A report whose posts were removed.")


def test_unsent_messages_are_not_sent_by_the_next_watch(jetstream, out, hook, watch):
    hook.faults += [503] * 10_000
    with watch() as run:
        report_a_goal(jetstream, out)
    assert run.said("has not taken")
    forget_the_goal(out)
    assert not on_disk(out, "Zabriel")
    hook.faults.clear()
    with watch() as run:
        until(lambda: "watched" in Folder(out).story(NAME).notes[0])
    assert not heard(hook) and not run.said("has not taken")


@pytest.mark.parametrize("by", ["forget", "deletion"])
def test_nor_by_a_watch_that_is_running(jetstream, out, hook, watch, by):
    hook.faults += [503] * 10_000
    with watch() as run:
        posts = report_a_goal(jetstream, out)
        if by == "forget":
            forget_the_goal(out)
        else:
            for key, author in posts.items():
                jetstream.delete(key, author)
        until(lambda: not on_disk(out, "Zabriel"))
        hook.faults.clear()
    assert not heard(hook) and not run.said("has not taken")


def test_a_goal_that_still_stands_is_sent_without_the_forgotten_link(jetstream, out, hook, watch):
    hook.faults += [503] * 10_000
    with watch():
        report_a_goal(jetstream, out, count=40)
    [goal] = goals(out)
    quoted = next(post for post in goal.evidence if post.key in goal.quoted)
    fourw.forget(out, posts=quoted.key)
    assert not on_disk(out, quoted.link) and not on_disk(out, f'{quoted.key}"')
    hook.faults.clear()
    with watch():
        until(lambda: heard(hook))
    assert (heard(hook)[0]["event"], heard(hook)[0]["moment"]["agent"]) == ("new", "Zabriel")
    assert quoted.link not in json.dumps(heard(hook)) and "posts" not in heard(hook)[0]["moment"]
