"""Mastodon and feeds, alone and together."""

import time
from itertools import pairwise

import pytest

from fourw import FourwError, watch
from fourw_kg.archive import Folder
from tests.live.services import Mastodon
from tests.live.watcher import NAME, on_disk, texts, until, watching


def test_mastodon_timelines_are_paged_through_faults_and_restarts(instance, out, impatient):
    instance.post("#Ferry, from last year", time.time() - 3e7)
    wanted = []

    def post(size):
        for _ in range(size):
            instance.post(text := f"#Ferry & #NorthQuay {len(wanted)}")
            wanted.append(text)

    with watching(instance.source, ["ferry", "North Quay"], out) as run:
        until(lambda: instance.polled() > 2)
        instance.faults += [429, "junk", "drop", "stall", 502]
        post(90)
        until(lambda: not instance.faults and texts(out) == sorted(wanted))
    assert run.said("slow down. Trying again in 1 s") and run.said("not JSON") and run.said("went silent")
    assert max(later.time - earlier.time for earlier, later in pairwise(instance.requests)) >= 1
    post(45)
    with watching(instance.source, ["ferry", "North Quay"], out):
        until(lambda: len(texts(out)) >= len(wanted))
    assert texts(out) == sorted(wanted)


def test_with_a_key_mastodon_streams_posts_and_deletions(instance, out, monkeypatch):
    monkeypatch.setenv("MASTODON_TOKEN", instance.KEY)
    with watching(instance.source, "#ferry", out) as run:
        until(lambda: instance.subscribed and instance.polled() == 2)
        instance.faults.append("noise")
        first = instance.post("#ferry regretted")
        until(lambda: texts(out))
        assert instance.polled() == 2
        instance.faults.append("cut")
        until(lambda: not instance.faults)
        instance.post("#ferry while away")
        until(lambda: len(texts(out)) == 2 and len(instance.subscribed) == 2)
        instance.delete(first)
        until(lambda: texts(out) == ["#ferry while away"])
    assert not on_disk(out, instance.KEY) and not run.said(instance.KEY)


def test_a_wrong_mastodon_key_stops_at_once(instance, out, monkeypatch):
    monkeypatch.setenv("MASTODON_TOKEN", "wrong")
    with pytest.raises(FourwError, match="Put a valid key in MASTODON_TOKEN"):
        watch(instance.source, "ferry", out)
    assert not instance.subscribed and instance.polled() <= 1


@pytest.mark.parametrize("key", ["", Mastodon.APP_KEY, Mastodon.KEY])
def test_mastodon_edits_and_backdated_posts_are_taken_with_any_key(instance, out, monkeypatch, key):
    monkeypatch.setenv("MASTODON_TOKEN", key)
    instance.feeds = {}  # A server from before 4.5.
    old = instance.post("#ferry, from last year", time.time() - 3e7)
    with watching(instance.source, ["ferry", "quay"], out) as run:
        until(lambda: instance.polled() > 2)
        began, first = time.time(), instance.post("#ferry pilot is dead at the #quay")
        wanted = [f"#ferry {number}" for number in range(50)]
        for text in wanted:
            instance.post(text)
        until(lambda: len(texts(out)) == 51)
        instance.edit(old, "#ferry, from last year, edited")
        instance.edit(first, edited := "#ferry pilot is hurt at the #quay")
        instance.post(fetched := "#ferry, from another server", began)
        until(lambda: texts(out) == sorted([*wanted, edited, fetched]) and not on_disk(out, "is dead"), 20)
    assert run.said("would not stream") == (key == Mastodon.APP_KEY)
    assert not any("missing" in note for note in run.story.notes)


def test_a_disabled_hashtag_feed_is_reported_and_noted(instance, wire, out):
    instance.feeds["remote"] = "disabled"
    wire.post("ferry")
    with watching([instance.source, wire.source], "ferry", out) as run:
        until(lambda: texts(out) and instance.polled() > 2)
    assert run.said("hides remote posts") == sum("hides remote posts" in note for note in run.story.notes) == 1


def test_a_feed_is_filtered_fetched_politely_and_its_overflow_recorded(wire, out, impatient):
    start = time.time() - 1000
    wire.post("Ferry & tug collide", start)
    wire.post("Council meets in private", start)
    with watching(wire.source, "ferry & tug", out) as run:
        until(lambda: texts(out) and wire.requests[-1].headers["If-None-Match"] == '"2"')
        wire.faults += ["junk", 429, "drop", "stall", 404]
        for number in range(7):
            wire.post(f"Ferry & tug: part {number}", start + 10 + number)
        until(lambda: len(texts(out)) == 6)
    assert not on_disk(out, "in private") and not on_disk(out, "feed-secret") and not run.said("feed-secret")
    assert sum("the feed at 127.0.0.1 may be missing" in note for note in run.story.notes) == 1


@pytest.mark.parametrize(("fault", "message"), [("junk", "not RSS or Atom"), (404, r"HTTP 404\). Check the address")])
def test_an_address_that_is_no_feed_is_refused(wire, out, fault, message):
    wire.faults.append(fault)
    with pytest.raises(FourwError, match=message):
        watch(wire.source, "ferry", out)


def test_all_four_sources_make_one_story(jetstream, x_api, instance, wire, out):
    services = (jetstream, x_api, instance, wire)
    with watching([service.source for service in services], "ferry", out, budget=10):
        until(lambda: jetstream.connected and x_api.connected and instance.polled())
        for service in services:
            service.post("The #ferry is late")
        until(lambda: len(texts(out)) == 4)
    assert sorted(Folder(out).posts(NAME).collect()["platform"]) == ["bluesky", "feed", "mastodon", "x"]
