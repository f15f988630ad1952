"""The story in the archive while it is watched, beside other commands."""

import time

import httpx
import pytest
from playwright.sync_api import expect

import fourw
from fourw.watching import collecting, session, view
from fourw_kg.archive import Folder
from tests.crowd import START, Crowd
from tests.explorer.conftest import browser, visit  # noqa: F401
from tests.live.watcher import NAME, on_disk, texts, until, watching
from tests.servers import serving
from tests.shapes import assert_conforms

STATUS = "SELECT ?status { ?moment fw:status ?status ; sem:eventType/skos:notation 'goal' }"


def send(jetstream, crowd, since, until, start):
    """Post the crowd's posts from between two of its minutes, as if it had begun at `start`. Return their keys."""
    minutes = (((when - START).total_seconds() / 60, who, text) for when, who, text in sorted(crowd.posts))
    return {
        jetstream.post(f"{text} #NPTvEVL", start + 60 * minute, who): who
        for minute, who, text in minutes
        if since <= minute < until
    }


def is_goal(moment):
    return moment.action and moment.action.notation == "goal"


def heard(hook):
    """Less any message on the idle talk."""
    return [message for message in hook.messages if message["moment"]["action"] == "goal"]


def goals(out):
    folder = Folder(out)
    return [m for m in folder.story(NAME).moments if is_goal(m)] if NAME in folder.names() else []


def test_a_goal_appears_in_the_open_explorer_and_over_sparql_and_then_settles(jetstream, out, hook, visit):  # noqa: F811
    crowd, start = Crowd().goal(8, "Okoreh", "1-0"), time.time() - 3600
    options = {"domain": "football", "webhook": hook.address}
    with watching(jetstream.source, "#NPTvEVL", out, **options):
        until(lambda: jetstream.connected)
        with serving(out) as address:

            def statuses():
                reply = httpx.get(f"{address}/sparql", params={"query": STATUS}, timeout=60)
                return [row["status"]["value"].split(":")[-1] for row in reply.json()["results"]["bindings"]]

            tab = visit(address)
            send(jetstream, crowd, 0, 9, start)
            card = tab.locator("article", has_text="Goal")
            expect(card).to_contain_text("provisional", ignore_case=True, timeout=40_000)
            assert statuses() == ["provisional"]
            assert_conforms(Folder(out))
            send(jetstream, crowd, 9, 14, start)
            expect(card).not_to_contain_text("provisional", ignore_case=True, timeout=40_000)
            assert statuses() == ["reported"]
    events = [message["event"] for message in heard(hook) if message["event"] != "changed"]
    with watching(jetstream.source, "#NPTvEVL", out, **options) as run:
        until(lambda: "watched" in Folder(out).story(NAME).notes[0])
    assert events == ["new", "settled"] == [m["event"] for m in heard(hook) if m["event"] != "changed"]
    assert not run.updates and not on_disk(out, "hook-secret")


@pytest.mark.parametrize("by", ["deletion", "edit"])
def test_a_goal_whose_posts_are_taken_back_is_withdrawn(jetstream, out, by):
    crowd, start = Crowd().goal(8, "Okoreh", "1-0", count=12), time.time() - 3600
    with watching(jetstream.source, "#NPTvEVL", out, domain="football") as run:
        until(lambda: jetstream.connected)
        send(jetstream, crowd, 0, 8, start)
        keys = send(jetstream, crowd, 8, 9, start)
        until(lambda: goals(out))
        for key, author in keys.items():
            jetstream.delete(key, author) if by == "deletion" else jetstream.edit(key, "Sorry, wrong match", author)
        until(lambda: not goals(out) and not on_disk(out, "Okoreh scores"))
    assert [update.kind for update in run.updates if update.item.action == "goal"][-1] == "withdrawn"


@pytest.mark.parametrize("by", ["deletion", "edit"])
def test_a_closed_moment_loses_the_words_that_were_taken_back(jetstream, out, monkeypatch, by):
    for module in (view, session):
        monkeypatch.setattr(module, "OPEN_WINDOWS", 6)
    with watching(jetstream.source, "#NPTvEVL", out, domain="football"):
        until(lambda: jetstream.connected)
        send(jetstream, Crowd().goal(8, "Okoreh", "1-0"), 0, 30, time.time() - 3600)
        until(lambda: goals(out) and Folder(out).story(NAME).post_count == 210)
        quoted = next(post for post in goals(out)[0].evidence if post.key in goals(out)[0].quoted)
        key, author = quoted.key.split("/")[-1], quoted.author.split(":")[-1]
        jetstream.delete(key, author) if by == "deletion" else jetstream.edit(key, "Sorry, wrong match", author)
        until(lambda: not on_disk(out, quoted.text.removesuffix(" #NPTvEVL")))
        assert len(goals(out)) == 1 and Folder(out).story(NAME).post_count == 209 + (by == "edit")
        assert_conforms(Folder(out))


def test_late_posts_are_taken_in(jetstream, out):
    crowd, start = Crowd(), time.time() - 3600
    with watching(jetstream.source, "#NPTvEVL", out, domain="football") as run:
        until(lambda: jetstream.connected)
        send(jetstream, crowd, 0, 20, start)
        until(lambda: len(texts(out)) == 120)
        send(jetstream, Crowd(chatter=0).goal(8, "Okoreh", "1-0"), 0, 20, start)
        until(lambda: goals(out))
        assert Folder(out).posts(NAME).collect()["time"].is_sorted()
    assert len(list(filter(is_goal, run.story.moments))) == 1


def test_forget_and_remove_work_during_a_watch(jetstream, out):
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        jetstream.post("ferry one")
        jetstream.post("ferry, told by someone at risk", author="bo")
        until(lambda: len(texts(out)) == 2)
        assert fourw.forget(out, authors="did:plc:bo") == {NAME: 1}
        jetstream.post("ferry, told again by someone at risk", author="bo")
        jetstream.post("ferry two")
        until(lambda: texts(out) == ["ferry one", "ferry two"] and not on_disk(out, "at risk"))
        fourw.open(out).remove(NAME)
        jetstream.post("ferry three")
        until(lambda: texts(out) == ["ferry three"])


def test_the_journal_keeps_nothing_that_was_forgotten_or_removed(jetstream, out, hook):
    with watching(jetstream.source, "#NPTvEVL", out, domain="football", webhook=hook.address):
        until(lambda: jetstream.connected)
        send(jetstream, Crowd().goal(8, "Okoreh", "1-0"), 0, 14, time.time() - 3600)
        until(lambda: goals(out))
    quoted = next(post for post in goals(out)[0].evidence if post.key in goals(out)[0].quoted)
    assert on_disk(out, quoted.link)
    fourw.forget(out, posts=quoted.key)
    assert not on_disk(out, quoted.link)
    fourw.open(out).remove(NAME)
    assert not on_disk(out, "Okoreh") and not on_disk(out, "NPTvEVL")


def test_a_story_is_not_watched_twice_nor_written_over_one_from_files(jetstream, out, tmp_path):
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        with pytest.raises(fourw.FourwError, match="already being watched"):
            fourw.watch(jetstream.source, "quay", out, name=NAME)
    fourw.build(Crowd(chatter=5).write(tmp_path / "posts.csv"), out, name="ferry")
    with pytest.raises(fourw.FourwError, match="A story from other files is called 'ferry'"):
        fourw.watch(jetstream.source, "ferry", out)
    assert len(texts(out, "ferry")) == 5


def test_files_never_replace_posts_that_were_collected_live(jetstream, out, tmp_path):
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        jetstream.post("ferry one")
        until(lambda: texts(out))
    file = Crowd(chatter=5).write(tmp_path / "posts.csv")
    with pytest.raises(fourw.FourwError, match="was collected live"):
        fourw.build(file, out, name=NAME)
    with pytest.raises(fourw.FourwError, match="was collected live"):
        fourw.watch("replay", file, out, name=NAME, speed=float("inf"))
    assert texts(out) == ["ferry one"]


def test_widening_adds_people_once_and_their_posts_are_no_burst(jetstream, out, monkeypatch):
    crowd, start = Crowd(), time.time() - 3600
    rush = [f"Okoreh lost his footing by the floodlight pylon {crowd.remark()}" for _ in range(150)]
    monkeypatch.setattr(collecting, "PAUSE", 0.5)
    with watching(jetstream.source, "#NPTvEVL", out, domain="football", plain=True, widen=0.05) as run:
        until(lambda: jetstream.connected)
        jetstream.post("Okoreh, too soon to be wanted", start)
        send(jetstream, crowd, 0, 20, start)
        until(lambda: run.said("also collected by"))
        for number, text in enumerate(rush):
            jetstream.post(f"Foul! {text}", start + 20 * 60 + number / 3, f"other{number}")
        send(jetstream, crowd, 21, 30, start)
        until(lambda: len(texts(out)) == 174 + 150)
    assert not run.story.moments and not run.updates
    assert sum("also collected by" in note and "Okoreh" in note for note in run.story.notes) == 1
    # The same posts would have been one, had the user's own keywords brought them.
    posts = Folder(out).posts(NAME).collect().drop("is_extra")
    assert fourw.pipeline.analyse(posts, NAME, Folder(out).recipe(NAME)).moments

    with watching(jetstream.source, "#NPTvEVL", out, widen=0.05) as run:
        jetstream.post("Halvorn again")
        until(lambda: "Halvorn again" in texts(out))
    assert not run.said("also collected by")
