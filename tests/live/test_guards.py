"""Bad options, held moments, and the properties of keywords and of saved parts."""

from contextlib import closing
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourw
from fourw.journals import journal_of
from fourw.watching import webhook
from fourw.watching.board import items_of
from fourw_kg.archive import Folder
from fourw_ontology.progress import silent
from fourw_tracking.inputs import Row
from fourw_tracking.live.connection import key_for
from fourw_tracking.live.journal import Arrival, Journal
from fourw_tracking.live.keywords import Keywords
from tests.crowd import Crowd
from tests.live.watcher import until
from tests.stories import FINAL, STORIES, posts_of


@pytest.mark.parametrize(
    ("source", "keywords", "options", "message"),
    [
        ("myspace", "ferry", {}, "no live source 'myspace'"),
        ("feed", "ferry", {}, "Give the feed's address"),
        ("feed=news.rss", "ferry", {}, "not an address"),
        ("{x}", "ferry", {}, "--budget 10000"),
        ("{x}", "ferry", {"budget": 0}, "--budget must be more than 0"),
        ("{x}", [], {"budget": 5}, "at least one keyword"),
        ("{x}", "#", {"budget": 5}, "A keyword needs"),
        ("{x}", "a\x1b[2J", {"budget": 5}, "A keyword needs"),
        ("{x}", "ferry", {"budget": 5, "speed": 2}, "for a replay"),
        ("{x}", "ferry", {"budget": 5, "webhook": "hooks"}, "not an address"),
        ("replay", "posts.csv", {"widen": 5}, "--widen is for live sources"),
        ("replay", "posts.csv", {"speed": float("nan")}, "--speed must be more than 0"),
    ],
)
def test_bad_options_are_refused_before_anything_is_done(x_api, out, source, keywords, options, message):
    with pytest.raises(fourw.FourwError, match=message):
        fourw.watch(source.format(x=x_api.source), keywords, out, **options)
    assert not x_api.requests and not out.exists()


def test_a_key_must_be_there_whole_and_is_never_sent_in_the_clear(x_api, out, monkeypatch):
    with pytest.raises(fourw.FourwError, match="unencrypted"):
        key_for("http://proxy.example", "X_BEARER_TOKEN")
    for key, message in (("", "Put your app's bearer token in X_BEARER_TOKEN"), ("se\ncret", "Copy the key again")):
        monkeypatch.setenv("X_BEARER_TOKEN", key)
        with pytest.raises(fourw.FourwError, match=message):
            fourw.watch(x_api.source, "ferry", out, budget=5)


def test_held_moments_never_reach_the_webhook_and_text_stays_text(hook):
    story = next(story for story in STORIES if any(moment.status == "held" for moment in story.moments))
    items = {id: replace(item, importance=1) for id, item in items_of(story, {}, 60, 0).items()}
    held = {item.headline for item in items.values() if item.status in ("held", "retracted")}
    first = next(item for item in items.values() if item.status == "reported")
    with closing(webhook.Webhook(hook.address, "<!channel> @here", Journal(None), silent)) as sender:
        sender.send_while(lambda: True)
        sender.tell(items, 0)
        until(lambda: not sender.outbox)
        sender.tell(items | {first.id: replace(first, status="held", headline="An accusation")}, 5)
    *announced, last = hook.messages
    assert {message["moment"]["headline"] for message in announced} == {i.headline for i in items.values()} - held
    assert (last["event"], last["moment"]["headline"]) == ("withdrawn", first.headline)
    assert last["text"].endswith("in &lt;!channel&gt; @\u200bhere.")


@pytest.mark.parametrize(
    ("service", "field", "inert", "rest"),
    [
        (
            "discord",
            "content",
            "\\<users/all\\> @\u200ball \\*a\\* \\[b\\](http:\u200b//c) R&D",
            {"allowed_mentions": {"parse": []}},
        ),
        ("google", "text", "‹users/all› @\u200ball ∗a∗ [b](http:\u200b//c) R&D", {}),
        ("slack", "text", "&lt;users/all&gt; @\u200ball *a* [b](http:\u200b//c) R&amp;D", {"mrkdwn": False}),
    ],
)
def test_each_chat_service_is_sent_what_it_takes_with_text_inert(hook, service, field, inert, rest):
    item = next(iter(items_of(FINAL, {}, 60, 0).values()))
    item = replace(item, importance=1, headline="<users/all> @all *a* [b](http://c) R&D" + "*" * 3000)
    with closing(webhook.Webhook(getattr(hook, service), "final", Journal(None), silent)) as sender:
        sender.send_while(lambda: True)
        sender.tell({item.id: item}, 0)
    [message] = hook.messages
    assert inert in message.pop(field) and message == rest


def test_a_moment_that_is_retracted_while_its_message_waits_is_withdrawn_without_words(hook):
    item = replace(next(iter(items_of(FINAL, {}, 60, 0).values())), importance=1)
    with closing(webhook.Webhook(hook.address, "final", Journal(None), silent)) as sender:
        sender.tell({item.id: item}, 0)
        sender.tell({item.id: replace(item, status="retracted")}, 5)
        sender.send_while(lambda: True)
    assert [(message["event"], message["moment"]["id"]) for message in hook.messages] == [("withdrawn", item.id)]
    assert "Lindqvist" in item.headline and "Lindqvist" not in str(hook.messages)


def test_messages_that_the_webhook_has_not_taken_are_sent_by_the_next_watch(hook, monkeypatch):
    monkeypatch.setattr(webhook, "LAST_CHANCE", 0.1)
    journal, lines = Journal(None), []
    items = {id: replace(item, importance=1, status="reported") for id, item in items_of(FINAL, {}, 60, 0).items()}
    hook.faults.append(429)
    with closing(webhook.Webhook(hook.address, "final", journal, lines.append)) as sender:
        sender.send_while(lambda: True)
        sender.tell(items, 0)
        until(lambda: lines)
    assert lines[-1] == f"The webhook has not taken {len(items)} messages."
    with closing(webhook.Webhook(hook.address, "final", journal, silent)) as sender:
        sender.send_while(lambda: True)
        sender.tell(items, 0)
        until(lambda: not sender.outbox)
    assert [message["moment"]["id"] for message in hook.messages] == list(items)


WORDS = st.text("abcé.*(\\+", min_size=1, max_size=4).filter(lambda word: any(map(str.isalpha, word)))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=3), st.lists(WORDS, max_size=5))
def test_a_keyword_matches_where_it_stands_apart_from_other_letters(keywords, words):
    text = " ".join(words).replace("é", "e")
    expected = any(
        text.startswith(word, at)
        and not text[max(at - 1, 0) : at].isalpha()
        and not text[at + len(word) :][:1].isalpha()
        for word in (keyword.replace("é", "e") for keyword in keywords)
        for at in range(len(text))
    )
    assert Keywords(keywords).match(" ".join(words).upper()) == expected


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.data())
def test_posts_saved_in_parts_read_back_as_one_table(tmp_path_factory, data):
    posts, folder = posts_of(FINAL).sample(fraction=1, shuffle=True, seed=1), Folder(tmp_path_factory.mktemp("parts"))
    cuts = sorted(data.draw(st.sets(st.integers(1, posts.height - 1), min_size=1, max_size=5)))
    folder.write(FINAL, posts[: cuts[0]].sort("time", "key"), {})
    gone = []
    for start, end in zip(cuts, [*cuts[1:], posts.height], strict=True):
        gone.append(data.draw(st.sampled_from(posts["key"][:end].to_list())))
        with folder.change() as change:
            change.amend(FINAL, posts[start:end], {}, pl.col("key") == gone[-1])
    assert folder.posts(FINAL.name).collect().equals(posts.filter(~pl.col("key").is_in(gone)).sort("time", "key"))


def test_forgetting_reaches_the_posts_that_a_killed_watch_had_not_saved(tmp_path):
    crowd = Crowd(chatter=5)
    crowd.add(1, "A word from someone at risk", author="bo")
    crowd.story(tmp_path)
    folder = Folder(tmp_path / "archive")
    posts = [("ann", "ferry one"), ("bo", "more from someone at risk"), ("cy", "ferry two")]
    with journal_of(folder, "killed", is_kept=True) as journal:
        rows = (
            Row("bluesky", number, "2026-03-07T16:00:00Z", text, who) for number, (who, text) in enumerate(posts, 1)
        )
        arrivals = list(map(Arrival, rows))
        journal.save({}, arrivals, edits=[arrivals[1].row._replace(text="edited by someone at risk")])
    assert b"at risk" in journal.path.read_bytes()
    fourw.forget(folder.path, authors="bo")
    assert b"at risk" not in journal.path.read_bytes()
    with closing(Journal(journal.path)) as reopened:
        assert sorted(reopened.waiting(0)[0]["text"]) == ["ferry one", "ferry two"]
