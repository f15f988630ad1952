import signal
import subprocess
import time

import pytest

import fourw
from fourw_kg.archive import Folder
from tests.live.services import Jetstream
from tests.live.watcher import NAME, on_disk, texts, until, watching
from tests.servers import FOURW


@pytest.mark.parametrize("version", [1, 2])
def test_each_matching_post_is_saved_once_whatever_the_connection_does(version, out, impatient):
    wanted = []
    with Jetstream(version) as server, watching(server.source, ["ferry", "Río Azul"], out) as run:
        until(lambda: server.connected)
        for faults in ([], ["junk"], ["drop", 503, 429], ["stall"], ["slow"]):
            server.faults += faults
            for text in ("The FERRY is in", "Flood at rio azul", "A ferryman's private thought"):
                server.post(text := f"{text}, {len(server.events)}")
                wanted.extend([] if "private" in text else [text])
            until(lambda: not server.faults and texts(out) == sorted(wanted))
    assert texts(out) == sorted(wanted)
    assert not on_disk(out, "private thought")
    assert run.said("it asked us to slow down. Trying again in 1 s")
    assert run.said("it went silent") and run.said("we fell behind") and run.said("Passed over 6 unreadable")
    assert not any("missing" in note for note in run.story.notes)
    assert Folder(out).posts(NAME).collect()["link"][0] == "https://bsky.app/profile/did:plc:ada/post/3k00000000000"


def test_a_killed_watch_goes_on_with_no_post_lost_or_doubled(jetstream, out):
    command = [*FOURW, "watch", jetstream.source, "ferry", "--out", out, "--name", NAME]
    wanted = []

    def posting():
        jetstream.post(text := f"ferry {len(wanted)}")
        wanted.append(text)
        return True

    for number, ending in enumerate([signal.SIGKILL, signal.SIGTERM], 1):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        try:
            until(lambda number=number: jetstream.connected == number)
            if ending == signal.SIGKILL:
                until(lambda: posting() and texts(out))
                for _ in range(20):
                    time.sleep(0.03)
                    posting()
            else:
                until(lambda: len(texts(out)) >= len(wanted))
            process.send_signal(ending)
            output, log = process.communicate(timeout=60)
        finally:
            process.kill()
        if ending == signal.SIGKILL:
            assert len(texts(out)) < len(wanted)
            posting()
    assert (process.returncode, texts(out)) == (0, sorted(wanted)), log
    assert f"{NAME}: {len(wanted)} posts" in output


def test_what_the_server_no_longer_has_is_recorded_as_a_gap(jetstream, out):
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        jetstream.post("ferry one", 1_780_000_000)
        until(lambda: texts(out))
    jetstream.post("ferry two, which is lost", 1_780_000_100)
    jetstream.post("ferry three", 1_780_200_000)
    jetstream.floor = 2
    with watching(jetstream.source, "ferry", out) as run:
        until(lambda: len(texts(out)) == 2)
    gap = "Posts from Bluesky may be missing from 2026-05-28 20:26:40 to 2026-05-31 04:00:00 UTC"
    assert texts(out) == ["ferry one", "ferry three"]
    assert any(note.startswith(gap) for note in run.story.notes)
    assert any(note.startswith(gap) for note in Folder(out).recipe(NAME)["notes"])


def test_a_cursor_that_is_refused_as_too_old_gives_way_to_a_later_one(jetstream, out):
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        jetstream.post("ferry one", time.time() - 200_000)
        until(lambda: texts(out))
    jetstream.post("ferry two, which is lost", time.time() - 190_000)
    jetstream.post("ferry three", time.time() - 60_000)
    jetstream.keeps = 36 * 3600
    with watching(jetstream.source, "ferry", out) as run:
        until(lambda: len(texts(out)) > 1)
    assert texts(out) == ["ferry one", "ferry three"]
    assert sum("Bluesky may be missing from" in note for note in run.story.notes) == 1


def test_an_instance_that_numbers_its_events_lower_loses_no_post(jetstream, out):
    jetstream.first = 9_000_000
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        jetstream.post("ferry one")
        until(lambda: texts(out))
    jetstream.first = 1
    jetstream.post("ferry two")
    with watching(jetstream.source, "ferry", out):
        until(lambda: texts(out) == ["ferry one", "ferry two"], 10)


def test_a_backdated_post_does_not_move_the_start_of_the_story(jetstream, out):
    began = time.time()
    with watching(jetstream.source, "ferry", out) as run:
        until(lambda: jetstream.connected)
        jetstream.post("ferry, imported from 2014", created=1_400_000_000)
        jetstream.post("ferry, from a slow clock", created=began - 7200)
        jetstream.post("ferry, now")
        until(lambda: "ferry, now" in texts(out))
    assert texts(out) == ["ferry, from a slow clock", "ferry, now"] and run.story.begin.timestamp() > began - 1


@pytest.mark.parametrize("version", [1, 2])
def test_an_edit_replaces_the_words_of_a_post_that_was_kept(version, out):
    with Jetstream(version) as server:
        with watching(server.source, "ferry", out):
            until(lambda: server.connected)
            wrong, off_topic, forgotten = map(server.post, ["ferry pilot is dead", "ferry or bus", "ferry, at risk"])
            ignored, later = server.post("A private thought"), server.post("Something at the quay")
            until(lambda: len(texts(out)) == 3)
            before = Folder(out).posts(NAME).head(2).select("key", "time").collect()
            fourw.forget(out, posts=list(fourw.open(out).posts("risk")["key"]))
            server.edit(forgotten, "ferry, still at risk")
            server.edit(ignored, "Another private thought")
            server.edit(wrong, "ferry pilot is hurt")
            server.edit(off_topic, "bus")
            server.edit(later, "ferry at the quay")
            until(lambda: texts(out) == ["bus", "ferry at the quay", "ferry pilot is hurt"])
            until(lambda: not any(on_disk(out, text) for text in ("is dead", "at risk", "private thought")))
        server.edit(wrong, "ferry pilot is well")
        server.edit(off_topic, "")
        with watching(server.source, "ferry", out):
            until(lambda: texts(out) == ["ferry at the quay", "ferry pilot is well"])
    assert Folder(out).posts(NAME).collect().select("key", "time").row(0) == before.row(0)


def test_deleted_posts_and_accounts_leave_every_file(jetstream, out):
    with watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected)
        jetstream.post("ferry stays")
        key = jetstream.post("ferry regretted")
        jetstream.post("ferry abandoned", author="bo")
        until(lambda: len(texts(out)) == 3)
        jetstream.delete(key)
        jetstream.delete("3kunknown")
        jetstream.delete_account("bo")
        until(lambda: texts(out) == ["ferry stays"])
        assert Folder(out).story(NAME).post_count == 1
    assert not any(on_disk(out, text) for text in ("regretted", "abandoned", "did:plc:bo", key))


def test_a_deletion_reaches_other_stories_and_can_empty_them(jetstream, out):
    with watching(jetstream.source, "quay", out, name="other"), watching(jetstream.source, "ferry", out):
        until(lambda: jetstream.connected == 2)
        key = jetstream.post("ferry at the quay")
        until(lambda: texts(out) and texts(out, "other"))
    jetstream.delete(key)
    with watching(jetstream.source, "ferry", out) as run:
        until(lambda: not Folder(out).names())
    assert run.story is None
    assert not on_disk(out, "at the quay")
