"""Which posts forgetting takes, and that nothing of them is left anywhere."""

from dataclasses import replace
from datetime import timedelta

import polars as pl
import pytest

from fourw_kg.archive import Folder
from fourw_kg.archive.forgetting import forget
from fourw_ontology.errors import FourwError
from fourw_ontology.progress import silent
from fourw_tracking.table import SCHEMA
from tests.archive.contents import contents
from tests.stories import FINAL, FLOOD, posts_of, write_archive

SAID = "I saw the lock keeper leave the sluice gates open all night long, and nobody from the council came to shut them"
ID = "1234567890123456789"


def table(*posts, late=0):
    """Posts a second apart. Each is its author, its text and any other columns."""
    rows = [
        {"key": f"k{late}-{n}", "time": FLOOD.begin + timedelta(seconds=n + late), "author": author, "text": text}
        | {"is_repost": text.startswith("RT @"), "is_reply": False, "is_quote": False}
        | dict(*more)
        for n, (author, text, *more) in enumerate(posts)
    ]
    return pl.DataFrame(rows, schema=SCHEMA)


def recount(posts, earlier, recipe):
    """A build that finds no moments. tests/archive/test_forget_command.py uses the real one."""
    return replace(FLOOD, name=earlier.name, moments=(), post_count=posts.height, run=replace(FLOOD.run, inputs=()))


def archive(path, **stories):
    folder = Folder(path)
    for name, posts in stories.items():
        folder.write(replace(recount(posts, replace(FLOOD, name=name), {}), run=FLOOD.run), posts, {"window": 60})
    return folder


def forgetting(folder, posts=(), authors=(), story=None, analyse=recount):
    return forget(folder, posts, authors, story, analyse, silent)


def texts(folder, name="one"):
    return folder.posts(name).collect()["text"].to_list()


ORIGINAL = ("Witness_W", SAID, {"id": ID, "link": f"https://social.example/p/{ID}"})
REPOSTS = (
    ("a", f"RT @Witness_W: {SAID}"),
    ("b", f"RT @witness_w: {SAID[:95]}…"),
    ("c", f"Shocking RT @witness_w {SAID[:90]} ... https://short.example/2"),
    ("d", f"RT @a: RT @witness_w: {SAID[:85]}"),
    ("h", f"Look: “@Witness_W: {SAID} https://short.example/1” @friend"),
    ("e", SAID, {"is_repost": True, "repost_of": ID}),
)
CUT_VERY_SHORT = ("f", f"RT @witness_w: {SAID[:30]}…")
OTHERS = (("g", "The river is rising", {"reply_to": ID}), ("witness_w2", "RT @witness_w2: I saw the ducks"))
KEPT = [post[1] for post in OTHERS]


@pytest.mark.parametrize(
    "what", [{"posts": [ID]}, {"posts": [f"https://social.example/p/{ID}?s=20"]}, {"authors": ["@WITNESS_w"]}], ids=str
)
def test_a_post_goes_with_its_reposts_and_does_not_come_back(tmp_path, what):
    posts = table(ORIGINAL, *REPOSTS, CUT_VERY_SHORT, *OTHERS)
    folder = archive(tmp_path, one=posts, two=table(REPOSTS[1], *OTHERS))
    assert forgetting(folder, **what) == {"one": 8, "two": 1}
    assert texts(folder) == texts(folder, "two") == KEPT
    assert (folder.story("one").post_count, folder.story("one").run.inputs) == (2, FLOOD.run.inputs)
    assert not any(word in contents(tmp_path) for word in (b"keeper", ID.encode(), b"Witness_W"))
    assert folder.without_forgotten(posts)["text"].to_list() == KEPT


@pytest.mark.parametrize("what", [{"posts": [ID]}, {"authors": ["witness_w"]}], ids=str)
def test_reposts_that_only_a_later_file_brings_are_left_out(tmp_path, what):
    folder = archive(tmp_path, one=table(ORIGINAL, *OTHERS))
    forgetting(folder, **what)
    later = table(ORIGINAL[:2], *REPOSTS, *OTHERS, late=3600)
    assert folder.without_forgotten(later)["text"].to_list() == KEPT
    assert forgetting(folder, **what) == {}


def test_forgetting_a_post_keeps_its_authors_other_posts_and_others_like_it(tmp_path):
    posts = table(
        ("a", "Goal!"), ("a", "Goal!"), ("b", "Goal!"), ("c", "RT @b: Goal!"), ("c", "RT @a: Goal! What a hit")
    )
    folder = archive(tmp_path, one=posts)
    assert forgetting(folder, ["k0-0"]) == {"one": 1}


@pytest.mark.parametrize("what", [{"posts": ["k0-0"]}, {"authors": ["witness_w"]}], ids=str)
def test_a_file_without_authors_or_ids(tmp_path, what):
    folder = archive(tmp_path, one=table(*((None, post[1]) for post in (ORIGINAL, *REPOSTS[:5], *OTHERS))))
    forgetting(folder, **what)
    assert texts(folder) == KEPT


def test_row_numbers_do_not_reach_into_another_story(tmp_path):
    repost = ("c", "Shared", {"is_repost": True, "repost_of": "post_000001"})
    one, two = (
        table(("a", "First", {"id": "post_000001"}), repost, *OTHERS),
        table(("b", "Other", {"id": "post_000001"}), repost, late=9),
    )
    folder = archive(tmp_path, one=one, two=two)
    with pytest.raises(FourwError, match="--story"):
        forgetting(folder, ["post_000001"])
    assert forgetting(folder, ["post_000001"], story="one") == {"one": 2}


def test_a_pasted_copy_goes_only_if_it_credits_the_author(tmp_path):
    folder = archive(tmp_path, one=table(ORIGINAL, ("a", f"{SAID} (via @witness_w)"), ("b", SAID)))
    forgetting(folder, [ID])
    assert folder.posts("one").collect()["author"].to_list() == ["b"]


def test_an_authors_credited_copies_go_and_mere_mentions_stay(tmp_path):
    credited = ("Gates left open via @Witness_W.", "Gates open, h/t @witness_w via @a", f"{SAID} - says @witness_w")
    others = ("@witness_w are you safe?", "Ducks via @witness_w2", SAID)
    folder = archive(tmp_path, one=table(ORIGINAL), two=table(*(("b", text) for text in credited + others), late=9))
    forgetting(folder, authors=["witness_w"])
    assert texts(folder, "two") == list(others)
    assert folder.without_forgotten(table(("c", "Another, via @witness_w"), late=99)).is_empty()


def test_an_original_that_was_never_collected(tmp_path):
    folder = archive(tmp_path, one=table(REPOSTS[5], *OTHERS))
    assert forgetting(folder, [ID]) == {"one": 1}
    assert folder.without_forgotten(table(ORIGINAL)).is_empty()


def test_a_story_with_no_post_left_goes(tmp_path):
    folder = archive(tmp_path, one=table(ORIGINAL))
    forgetting(folder, [ID])
    assert folder.names() == []


def test_every_copy_of_the_index_goes(tmp_path):
    folder = write_archive(tmp_path)
    for _ in range(2):
        folder.index()
        Folder(tmp_path, held=False).index()
        write_archive(tmp_path, [FINAL])
    forgetting(folder, authors=["river_ro"])
    assert not list(tmp_path.rglob("CURRENT"))
    assert folder.query("ASK { [] dcterms:creator 'quay_watcher' }")
    assert not any(word in contents(tmp_path) for word in (b"river_ro", b"Hearing that"))


def test_a_build_that_raced_with_a_forget_is_refused(tmp_path):
    folder = write_archive(tmp_path)
    posts = folder.without_forgotten(posts_of(FLOOD))
    forgetting(folder, authors=["river_ro"])
    with pytest.raises(FourwError, match="Build it again"):
        folder.write(FLOOD, posts, {})
    assert b"river_ro" not in contents(tmp_path)


def test_a_slip_or_a_failed_rebuild_changes_nothing(tmp_path):
    folder = write_archive(tmp_path)
    before = contents(tmp_path)

    def failing(posts, earlier, recipe):
        if earlier.name == "semi-final":
            raise FourwError("No.")
        return recount(posts, earlier, recipe)

    for what in (
        {"authors": ["river_ro", "nobody"]},
        {"authors": ["@"]},
        {"posts": ["0"]},
        {"authors": ["quay_watcher"]},
    ):
        with pytest.raises(FourwError):
            forgetting(folder, **what, analyse=failing)
        assert contents(tmp_path) == before
