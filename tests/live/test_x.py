import pytest

from fourw import FourwError, watch
from tests.live.watcher import on_disk, texts, until, watching


def test_search_fills_what_the_stream_missed(x_api, out, impatient):
    x_api.rules["1"] = theirs = {"value": "cricket", "tag": "sports desk"}
    wanted = []
    with watching(x_api.source, ["ferry", "north -quay"], out, budget=5000) as run:
        until(lambda: x_api.connected)
        assert [rule["value"] for rule in x_api.rules.values()] == ["cricket", '"ferry" OR "north -quay"']
        x_api.search_faults += [429, 503]
        for faults, size in ([], 2), (["junk"], 2), (["drop", 429], 130), (["stall"], 2), (["close"], 2):
            x_api.faults += faults
            until(lambda faults=faults: len(x_api.faults) <= max(0, len(faults) - 1))
            x_api.post("cricket, for the other desk")
            for _ in range(size):
                x_api.post(text := f"ferry {len(wanted)}")
                wanted.append(text)
            until(lambda: texts(out) == sorted(wanted))
    assert any("next_token" in request.query for request in x_api.requests)
    assert run.said("it asked us to slow down") and run.said("it closed the stream")
    assert x_api.rules == {"1": theirs}
    assert not on_disk(out, "other desk") and not on_disk(out, x_api.KEY) and not run.said(x_api.KEY)


def test_the_budget_ends_the_watch_and_holds_across_restarts(x_api, out):
    with watching(x_api.source, "ferry", out, budget=7) as run:
        until(lambda: x_api.connected)
        for number in range(9):
            x_api.post(f"ferry {number}")
        until(lambda: not run.thread.is_alive())
    assert len(texts(out)) == 5 and run.said("the budget of 7 posts is spent")  # Their author costs two.
    assert any("may be missing after" in note for note in run.story.notes)
    requests = len(x_api.requests)
    assert watch(x_api.source, "ferry", out, name="live", budget=7).story.post_count == 5
    assert len(x_api.requests) == requests
    with watching(x_api.source, "ferry", out, budget=500) as run:
        until(lambda: len(texts(out)) == 9)
    assert not any("missing" in note for note in run.story.notes)


def test_a_cited_post_and_an_author_are_each_counted_once(x_api, out):
    cited = x_api.post("The ferry has left", author="8")
    with watching(x_api.source, "ferry", out, budget=1 + 2 + 2 + 8) as run:
        until(lambda: x_api.connected)
        for _ in range(12):
            x_api.post("RT @ada8: The ferry has left", repost_of=cited)
        until(lambda: not run.thread.is_alive())
    assert len(texts(out)) == 8


def test_a_429_with_quota_left_is_waited_out_briefly_and_then_for_twice_as_long(x_api, out):
    x_api.faults += ["crowded"] * 2
    with watching(x_api.source, "ferry", out, budget=9) as run:
        until(lambda: x_api.connected, 10)
    assert run.said("Trying again in 1 s") == run.said("Trying again in 2 s") == 1


def test_a_rule_left_by_another_watch_is_no_bar_and_is_not_touched(x_api, out):
    x_api.rules["1"] = left = {"value": '"ferry"', "tag": "fourw-killed"}
    with watching(x_api.source, "ferry", out, budget=9) as run:
        until(lambda: x_api.connected, 10)
        x_api.post("ferry")
        until(lambda: texts(out))
    assert x_api.rules == {"1": left} and run.said("the app has other rules")


@pytest.mark.parametrize("word", ["tweet", "post"])
def test_either_set_of_field_names_serves_for_the_stream_and_for_search(x_api, out, word):
    x_api.word, long = word, "ferry " + "and so on " * 40
    with watching(x_api.source, "ferry", out, budget=500):
        until(lambda: x_api.connected, 10)
        x_api.post(long + "live")
        until(lambda: texts(out))
        x_api.faults += ["drop", 429]
        until(lambda: "drop" not in x_api.faults)
        x_api.post(long + "missed")
        until(lambda: texts(out) == [long + "live", long + "missed"])


@pytest.mark.parametrize(("budget", "status", "why"), [(15, None, "the budget was spent"), (500, 403, "(HTTP 403)")])
def test_a_hole_that_search_cannot_fill_is_recorded(x_api, out, budget, status, why):
    x_api.search_faults += [status] if status else []
    with watching(x_api.source, "ferry", out, budget=budget) as run:
        until(lambda: x_api.connected)
        x_api.post("ferry")
        until(lambda: texts(out))
        x_api.faults.append("drop")
        until(lambda: run.said("may be missing"))
    assert any(note.startswith("Posts from X may be missing") and why in note for note in run.story.notes)


def test_an_edit_takes_the_place_of_its_post(x_api, out):
    with watching(x_api.source, "ferry", out, budget=9):
        until(lambda: x_api.connected)
        x_api.post("The ferry has left", edit_of=x_api.post("The ferry has sunk"))
        until(lambda: texts(out) == ["The ferry has left"])


@pytest.mark.parametrize(
    ("key", "fault", "message"),
    [("wrong-secret", None, "Put a valid key in X_BEARER_TOKEN"), (None, 403, "X knows the key, but its app")],
)
def test_a_refusal_stops_the_watch_at_once(x_api, jetstream, out, monkeypatch, key, fault, message):
    monkeypatch.setenv("X_BEARER_TOKEN", key or x_api.KEY)
    x_api.faults += [fault] * 5 if fault else []
    with pytest.raises(FourwError, match=message) as error:
        watch([x_api.source, jetstream.source], "ferry", out, budget=10)
    assert "secret" not in str(error.value)
    assert len(x_api.faults) == (4 if fault else 0) and not x_api.rules
