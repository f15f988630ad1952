"""The main job, from a file of posts to an archive."""

import gzip
import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import fourw
from fourw.cli import main
from fourw.demonstration import write_posts
from fourw.demonstration.invent import SCRIPT
from fourw.pipeline import analyse
from fourw.recipe import Recipe
from fourw_kg.archive import Folder
from fourw_kg.modeller import quads
from fourw_ontology.domain import Domain
from fourw_tracking.choices import Choices
from fourw_tracking.inputs import Row, read_posts, to_table
from fourw_tracking.text.language import language
from fourw_understanding.domain_file import domain_text
from tests.crowd import START, Crowd, facts
from tests.shapes import assert_conforms
from tests.shared import DATA, needs_data


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def triples(story):
    """The graph, apart from the run's provenance."""
    return set(quads([replace(story, run=replace(story.run, time=START, inputs=()))]))


@pytest.fixture(scope="module")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "posts.csv"
    write_posts(path)
    return path


def test_the_demo_finds_what_its_script_says_and_is_labelled_as_invented(tmp_path):
    assert run("demo", "--out", tmp_path / "archive", "--no-serve").exit_code == 0
    [story] = fourw.open(tmp_path / "archive").stories()
    assert_conforms(story)
    names = {participant.iri: participant.name for participant in story.participants}
    assert [(moment.action.notation, names.get(moment.agent)) for moment in story.moments if moment.action] == [
        (line["is"], line.get("who")) for line in SCRIPT["happenings"] if line["is"] not in ("call", "floodlights")
    ]
    assert any("floodlights" in moment.summary.lower() for moment in story.moments if not moment.action)
    assert "invented" in story.name
    assert "made up" in story.notes[0]


def test_chunks_of_100_and_of_50000_give_one_graph(demo_file):
    posts = read_posts(demo_file).posts
    small, large = (analyse(posts, "match", {}, chunk_size=size) for size in (100, 50_000))
    assert len(large.moments) > 15
    assert triples(small) == triples(large)


@needs_data
def test_chunk_size_changes_nothing_in_a_real_match():
    posts = read_posts(next(DATA.glob("matches/2017-*/posts.csv.gz"))).posts
    assert triples(analyse(posts, "match", {}, chunk_size=100)) == triples(analyse(posts, "match", {}))


def test_threads_and_hash_seeds_change_nothing(demo_file, tmp_path):
    graphs = []
    for number in ("1", "4"):
        command = [sys.executable, "-c", "from fourw.cli import main; main()", "build", demo_file, "--out", number]
        environment = os.environ | {"POLARS_MAX_THREADS": number, "PYTHONHASHSEED": number}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
        graphs.append(triples(fourw.open(tmp_path / number).stories()[0]))
    assert graphs[0] == graphs[1]


def test_row_order_and_format_change_nothing(tmp_path):
    crowd = Crowd().goal(30, "Okoreh", "1-0")
    expected = crowd.story(tmp_path, name="match")
    random.Random(1).shuffle(crowd.posts)
    lines = [json.dumps({"created_at": str(time), "user": who, "body": text}) for time, who, text in crowd.posts]
    (tmp_path / "posts.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    assert triples(fourw.build(tmp_path / "posts.jsonl.gz", tmp_path / "other", name="match").story) == triples(
        expected
    )


def test_time_and_text_are_enough(tmp_path):
    story = Crowd().goal(30, "Okoreh", "1-0").story(tmp_path, authors=False)
    assert facts(story) == [(30, "goal", "Okoreh")]
    assert {moment.account_count for moment in story.moments} == {None}


def test_a_gap_of_years_loses_nothing(tmp_path):
    crowd = Crowd().goal(30, "Okoreh", "1-0")
    crowd.add(-20 * 525_600, "An old post")
    assert facts(crowd.story(tmp_path, domain="football")) == [(30, "goal", "Okoreh")]


def test_build_says_what_it_chose_and_keeps_results_apart_from_notes(demo_file, tmp_path):
    result = run("build", demo_file, "--out", tmp_path / "archive")
    assert result.stdout.startswith("posts-2026-05-16: ")
    assert result.stdout.count("\n") == 1
    assert "text from 'text'" in result.stderr
    assert "football" in result.stderr


def test_the_same_input_replaces_its_story_and_another_does_not(tmp_path):
    crowd = Crowd(chatter=50)
    names = [
        crowd.story(tmp_path).name,
        crowd.story(tmp_path).name,
        Crowd(chatter=49).story(tmp_path).name,
    ]
    assert names == ["posts-2026-03-07", "posts-2026-03-07", "posts-2026-03-07-2"]
    assert len(fourw.open(tmp_path / "archive").stories()) == 2


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (None, []),
        (b"", []),
        (b"\x00\xff\xfe" * 99, []),
        (b"text\nhello there\n", []),
        (b"time\n2026-03-07T15:00:00Z\n", []),
        (b"time,text\n2026-03-07T15:00:00Z,hello\n", ["--domain", "curling"]),
        (b"time,text\n2026-03-07T15:00:00Z,hello\n", ["--participants", "nobody.csv"]),
        (b"time,text\n2026-03-07T15:00:00Z,hello\n", ["--window", "0"]),
        (b"time,text\n2026-03-07T15:00:00Z,hello\n", ["--detector", "guess"]),
    ],
)
def test_a_failed_build_gives_one_line_and_leaves_the_archive_as_it_was(tmp_path, content, options):
    before = Crowd(chatter=50).story(tmp_path, name="match")
    if content is not None:
        (tmp_path / "bad.csv").write_bytes(content)
    result = run("build", tmp_path / "bad.csv", "--out", tmp_path / "archive", "--name", "match", *options)
    assert result.exit_code == 1
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert fourw.open(tmp_path / "archive").stories() == [before]


PIECES = "GOAL! Okoreh scores 1-0 v Northport Eastvale on for booked #a @b RT <x> [y] _ ~ 's HT 9' ² İ ǅ \n \x01"
words = st.sampled_from(PIECES.split(" "))
texts = st.lists(words | st.text(max_size=4), min_size=1, max_size=9).map(" ".join).filter(str.strip)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 400), texts), min_size=1, max_size=60), st.sampled_from(["football", "general"])
)
def test_any_posts_make_a_valid_graph(posts, domain):
    table = to_table([Row("test", None, str(START + timedelta(seconds=second)), text) for second, text in posts])
    assert_conforms(analyse(table, "any", {"domain": domain_text(domain)}))


@pytest.mark.parametrize(
    ("given", "recorded"),
    [
        ("https://ann:secret@wiki.example/w/api.php?key=secret", "https://wiki.example/w/api.php"),
        ("/home/ann/secret/articles.jsonl.gz", "articles.jsonl.gz"),
        ("de", "de"),
    ],
)
def test_the_graph_records_no_password_or_folder_of_the_knowledge_source(given, recorded):
    choices = Choices(Domain("any"), language(), 60)
    assert dict(Recipe(wikipedia=given).settings(choices))["wikipedia"] == recorded


def test_posts_sorted_on_disk_give_the_same_archive(demo_file, tmp_path, monkeypatch):
    held = fourw.build(demo_file, tmp_path / "held").story
    monkeypatch.setattr("fourw_tracking.inputs.store.HELD", 1)
    spilled = fourw.build(demo_file, tmp_path / "spilled").story
    assert triples(spilled) == triples(held)
    assert Folder(tmp_path / "spilled").posts(spilled.name).collect().equals(read_posts(demo_file).posts)


def test_posts_sorted_on_disk_stay_forgotten(demo_file, tmp_path, monkeypatch):
    archive = fourw.build(demo_file, tmp_path / "archive")
    author = next(post.author for moment in archive.story.moments for post in moment.evidence if post.author)
    fourw.forget(tmp_path / "archive", authors=[author])
    monkeypatch.setattr("fourw_tracking.inputs.store.HELD", 1)
    again = fourw.build(demo_file, tmp_path / "archive").story
    assert again.post_count < archive.story.post_count
    assert author not in Folder(tmp_path / "archive").posts(again.name).collect()["author"]
