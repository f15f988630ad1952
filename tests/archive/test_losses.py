"""Everyday slips that must cost no file, story or correction."""

import json
import shutil
from pathlib import Path
from threading import Event

import pytest

import fourw
from fourw_kg.exports.formats import FORMATS
from tests.archive.contents import contents
from tests.archive.test_commands import run, table
from tests.crowd import Crowd
from tests.stories import FINAL, FLOOD, SEMI_FINAL, write_archive

NAME = "posts-2026-03-07"
STORIES = "SELECT ?name { [] a fw:Story ; rdfs:label ?name } ORDER BY ?name"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ok(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return result.output


def refused(*arguments):
    result = run(*arguments)
    assert result.exit_code == 1, result.output
    return result.stderr


def match():
    crowd = Crowd(chatter=200).goal(30, "Okoreh", "1-0").goal(60, "Tessaly", "2-0")
    crowd.write(Path("posts.csv"))
    return crowd


def names(archive="archive"):
    return sorted(row["story"] for row in table("stories", archive))


def retracted(archive="archive"):
    return [row["story"] for row in table("timeline", archive, "--status", "retracted")]


def test_an_export_replaces_no_file_that_was_read_even_after_an_edit_and_a_move():
    Path("work").mkdir()
    files = {
        "odd.csv": "a,b\n2026-03-07T15:00:00Z,Hello there all\n",
        "squad.csv": "name\nTomas Okoreh\n",
        "sources.csv": "herald\n",
        "mine.toml": 'name = "mine"\n',
    }
    for name, text in files.items():
        Path("work", name).write_text(text)
    options = {"participants": "work/squad.csv", "sources": "work/sources.csv", "domain": "work/mine.toml"}
    fourw.build("work/odd.csv", "work/archive", columns={"time": "a", "text": "b"}, **options)
    Path("work").rename("moved")
    for name, text in files.items():
        Path("moved", name).write_text(text + "\n")
        assert "was built from" in refused("export", "moved/archive", "--format", "csv", "--out", f"moved/{name}")
        assert Path("moved", name).read_text() == text + "\n"


@pytest.mark.parametrize(
    "content",
    [
        b"time,text\n2026-03-07T15:00:00Z,Hello\n",
        b"Date;Message\n03/04/2026 15:00;Caf\xe9\n",
        b'{"id_str": "1", "created_at": "Sat Mar 07 15:00:00 +0000 2026", "text": "Hi", "user": {"screen_name": "a"}}',
    ],
)
def test_an_export_replaces_nobodys_posts(content):
    write_archive("archive")
    Path("theirs.csv").write_bytes(content)
    assert "holds posts" in refused("export", "archive", "--out", "theirs.csv")
    assert Path("theirs.csv").read_bytes() == content


def test_an_export_replaces_any_earlier_export_but_no_file_of_another_archive():
    write_archive("archive"), write_archive("other")
    for options in (
        *([name] for name in FORMATS),
        ["csv", "--table", "posts"],
        ["parquet", "--table", "posts"],
        ["csv"],
    ):
        ok("export", "archive", "--out", "out", "--format", *options)
    assert "own files" in refused("export", "archive", "--format", "csv", "--out", "other/fourw.json")


@pytest.mark.parametrize("fate", ["restored", "lost", "damaged"])
def test_stories_corrections_and_forgetting_outlive_the_manifest(fate, caplog):
    match()
    ok("build", "posts.csv", "--out", "archive")
    write_archive("archive", [SEMI_FINAL])
    manifest = Path("archive/fourw.json")
    old = manifest.read_bytes()
    ok("correct", "retract", "archive", "15:30", "--story", NAME)
    ok("forget", "archive", "--author", "fan7")
    ok("remove", "archive", "semi-final")
    write_archive("archive", [FLOOD])
    manifest.unlink()
    if fate != "lost":
        manifest.write_bytes(old if fate == "restored" else old[:30])
    assert [row["name"] for row in table("query", "archive", STORIES)] == ["flood", NAME]
    assert "Taken in" in caplog.text
    ok("build", "posts.csv", "--out", "archive")
    assert names() == sorted(json.loads(manifest.read_bytes())["stories"]) == ["flood", NAME]
    assert NAME in retracted()
    assert table("posts", "archive", "--author", "fan7") == []


def test_one_archive_copied_over_another_loses_nothing_of_either(caplog):
    match()
    for archive, author in (("archive", "fan7"), ("other", "fan8")):
        ok("build", "posts.csv", "--out", archive)
        ok("forget", archive, "--author", author)
    ok("correct", "retract", "archive", "15:30")
    write_archive("archive", [SEMI_FINAL])
    shutil.copytree("other", "archive", dirs_exist_ok=True)
    ok("forget", "archive", "--author", "fan9")
    ok("build", "posts.csv", "--out", "archive")
    assert names() == [NAME, "semi-final"]
    assert not {"fan7", "fan8", "fan9"} & {row["author"] for row in table("posts", "archive")}
    assert "second or damaged copy" in caplog.text
    assert retracted() == []
    ok("remove", "archive", NAME)
    assert retracted() == [NAME]


def test_a_story_that_is_brought_back_from_a_backup_is_not_swept():
    write_archive("archive", [FINAL])
    shutil.copytree("archive", "backup")
    write_archive("archive", [FINAL])
    shutil.rmtree("archive/stories")
    shutil.copytree("backup/stories", "archive/stories")
    write_archive("archive", [FLOOD])
    assert names() == ["final", "flood"]


def test_a_file_that_only_has_the_manifests_name_is_left_alone():
    Path("fourw.json").write_text('{"my": "settings"}')
    match()
    assert "Choose another folder" in refused("build", "posts.csv", "--out", ".")
    assert Path("fourw.json").read_text() == '{"my": "settings"}'


def test_missing_corrections_stop_a_rebuild_until_they_are_given_up():
    match()
    ok("build", "posts.csv", "--out", "archive")
    ok("correct", "retract", "archive", "15:30")
    (file,) = Path("archive").rglob("corrections.json")
    file.unlink()
    assert f"corrections of {NAME!r} are missing" in refused("build", "posts.csv", "--out", "archive")
    assert retracted() == [NAME]
    file.write_text("[]")
    ok("build", "posts.csv", "--out", "archive")
    assert retracted() == []


def test_a_damaged_story_is_named_and_blocks_no_other(caplog):
    match()
    ok("build", "posts.csv", "--out", "archive")
    ok("correct", "retract", "archive", "15:30")
    write_archive("archive", [SEMI_FINAL])
    (file,) = Path("archive").glob("stories/posts-*/*/story.json")
    whole = file.read_bytes()
    file.write_bytes(whole[:70])
    assert names() == [row["name"] for row in table("query", "archive", STORIES)] == ["semi-final"]
    assert repr(NAME) in caplog.text
    assert repr(NAME) in refused("timeline", "archive", "--story", NAME)
    file.write_bytes(whole)
    assert len(table("query", "archive", STORIES)) == 2
    file.write_bytes(b"")
    assert "was damaged" in ok("build", "posts.csv", "--out", "archive")
    assert retracted() == [NAME]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_story_is_removed_from_a_disk_that_stays_full():
    write_archive("archive").index()
    Path("archive/fourw.json.new").symlink_to("/dev/full")
    ok("remove", "archive", "flood")
    Path("archive/fourw.json.new").unlink()
    assert names() == ["final", "semi-final"]
    assert b"levee" not in contents(Path("archive"))


@pytest.mark.parametrize("minute", [101, -24 * 60], ids=["later", "the day before"])
def test_a_grown_file_updates_its_story_and_keeps_its_corrections(minute):
    crowd = match()
    ok("build", "posts.csv", "--out", "archive")
    ok("correct", "retract", "archive", "15:30")
    crowd.add(minute, "One more")
    crowd.write(Path("posts.csv"))
    said = ok("build", "posts.csv", "--out", "archive")
    assert f"Replaced the story {NAME!r}, which had 260 posts" in said
    assert (names(), retracted(), len(table("posts", "archive"))) == ([NAME], [NAME], 261)

    del crowd.posts[5]
    crowd.write(Path("posts.csv"))
    assert "Replaced" not in ok("build", "posts.csv", "--out", "archive")
    assert len(names()) == 2


def replay(on_update=lambda update: None, **options):
    """Stopped at the first moment."""
    stop, lines = Event(), []
    options |= {"speed": 1500, "stop": stop, "report": lines.append}
    fourw.watch("replay", "posts.csv", "archive", on_update=lambda update: (on_update(update), stop.set()), **options)
    return "\n".join(lines)


def test_a_replay_replaces_an_earlier_trial_and_says_so_but_never_a_finished_story():
    match()
    assert "Replaced" not in replay()
    assert "Replaced" in replay()
    assert "Replaced" in ok("build", "posts.csv", "--out", "archive")
    before = fourw.open("archive").stories()
    assert "not saved" in replay()
    assert "Goal" in ok("watch", "replay", "posts.csv", "--speed", "inf", "--out", "archive")
    assert fourw.open("archive").stories() == before


def test_a_replay_gives_way_to_a_build_that_finishes_while_it_runs():
    match()
    built = []
    assert "not saved" in replay(lambda update: built or built.append(fourw.build("posts.csv", "archive").story))
    assert fourw.open("archive").stories() == built


def telegram(*chats):
    """A chat is a type and messages. A message is a name, an account, a text and any name that it is forwarded from."""
    listed = [
        {"type": kind, "id": number, "messages": [
            {"id": n, "type": "message", "date_unixtime": str(1772895600 + n), "from": name, "from_id": account}
            | {"text": text} | ({"forwarded_from": forwarded[0]} if forwarded else {})
            for n, (name, account, text, *forwarded) in enumerate(messages)
        ]}
        for number, (kind, messages) in enumerate(chats)
    ]  # fmt: skip
    Path("result.json").write_text(json.dumps({"about": "", "chats": {"about": "", "list": listed}}, indent=1))
    return ok("build", "result.json", "--out", "archive")


def texts():
    return [row["text"] for row in table("posts", "archive")]


def test_namesakes_on_telegram_are_forgotten_one_at_a_time():
    messages = [
        ("Alex", "user1", "The bridge is shut"),
        ("Alex", "user2", "The ferry still runs"),
        ("Bo", "user3", "The bridge is shut", "Alex"),
        ("Bo", "user3", "The ferry still runs", "Alex"),
        ("Bo", "user3", "Trains are late", "Alex Marlow"),
    ]
    telegram(("public_supergroup", messages))
    assert "user1, who wrote 'The bridge is shut'; user2" in refused("forget", "archive", "--author", "Alex")
    ok("forget", "archive", "--author", "user1")
    assert texts() == ["The ferry still runs", "RT @Alex: The ferry still runs", "RT @Alex Marlow: Trains are late"]
    ok("forget", "archive", "--author", "Alex")
    telegram(("public_supergroup", [*messages, ("Lex", "user2", "Renamed"), ("Alex", "user4", "A third Alex")]))
    assert texts() == ["RT @Alex Marlow: Trains are late", "A third Alex"]


def test_a_telegram_account_gives_only_its_channels_and_groups():
    kinds = ("saved_messages", "personal_chat", "bot_chat", "public_channel", "private_group")
    said = telegram(*((kind, [("Ana", "user1", f"Words in a {kind}")]) for kind in kinds))
    assert "skipped 3: private (personal chats" in said
    assert texts() == ["Words in a public_channel", "Words in a private_group"]
