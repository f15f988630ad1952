import csv
import gzip
import io
import os
from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner

import fourw.knowledge
from fourw.building import build
from fourw.cli import main
from tests.depict.making import DAY
from tests.depict.world import NORWAY, PEOPLE, UNNAMED
from tests.shared import DATA, needs_data

SCORER = NORWAY[1]
WIKI = os.environ.get("FOURW_TEST_WIKI", "")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def posts(tmp_path):
    named = [name for name in PEOPLE if name not in UNNAMED]
    texts = [f"Norway v Peru, minute {n}: a fine pass from {named[n % len(named)]} in this match" for n in range(120)]
    texts[60:60] = [
        f"{cheer} {SCORER} scores! Norway 1-0 Peru"
        for cheer in ("GOAL!", "Yes!", "What a goal,", "Wow,", "At last", "Oh my,")
    ]
    rows = [(DAY + timedelta(seconds=10 * number), text, f"fan{number}") for number, text in enumerate(texts)]
    with (tmp_path / "posts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("time", "text", "author"), *rows])
    return tmp_path / "posts.csv"


@pytest.fixture
def archive(tmp_path, posts, snapshot):
    built = run("build", posts, "--out", tmp_path / "archive", "--domain", "football", "--wikipedia", snapshot)
    assert built.exit_code == 0, built.output
    return tmp_path / "archive"


def test_sparql_finds_what_those_who_play_for_one_team_did(archive):
    query = """SELECT ?name { ?moment fw:agent ?who .
        ?who rdfs:label ?name ; <urn:fourw:attribute:plays_for>/rdfs:label "Norway" }"""
    assert list(csv.reader(io.StringIO(run("query", archive, query, "--format", "csv").stdout)))[1:] == [[SCORER]]


def test_keywords_include_those_whom_no_post_names(archive):
    words = run("keywords", archive).stdout.splitlines()
    assert {"Norway", "Peru", "Brekkestad", "Yupanca", "Condorí", "Condori"} <= set(words)
    assert words == fourw.knowledge.keywords(archive)


@pytest.mark.parametrize(
    "live", [False, pytest.param(True, marks=pytest.mark.skipif(not WIKI, reason="no MediaWiki is running"))]
)
def test_a_saved_snapshot_builds_the_same_story(tmp_path, posts, snapshot, live):
    first = build([posts], tmp_path / "first", domain="football", wikipedia=WIKI if live else str(snapshot)).story
    assert run("snapshot", tmp_path / "first", "--out", tmp_path / "used.jsonl.gz").exit_code == 0
    assert b"Norland" not in gzip.decompress((tmp_path / "used.jsonl.gz").read_bytes())
    again = build([posts], tmp_path / "again", domain="football", wikipedia=str(tmp_path / "used.jsonl.gz")).story
    assert sum(bool(one.article) for one in first.participants) >= len(PEOPLE)
    assert replace(again, run=first.run) == first


def test_a_snapshot_replaces_no_file_and_needs_a_source(tmp_path, archive, posts):
    assert "already exists" in run("snapshot", archive, "--out", posts).stderr
    build([posts], archive, name="plain")
    assert "Choose a story" in run("snapshot", archive, "--out", tmp_path / "used.jsonl").stderr
    assert (
        "no knowledge source" in run("snapshot", archive, "--story", "plain", "--out", tmp_path / "used.jsonl").stderr
    )


@needs_data
def test_in_the_week_that_the_office_changes_hands_it_is_nobodys_alias(tmp_path):
    """The snapshot is cut down to its prime ministers, because indexing all of it is slow."""
    with gzip.open(DATA / "wikipedia/articles.jsonl.gz", "rb") as file:
        (tmp_path / "few.jsonl").write_bytes(
            b"".join(line for line in file if b"Prime Minister of the United K" in line)
        )
    days = sorted((DATA / "past-events/uk-politics").iterdir())

    def holders(files):
        story = build(files, tmp_path / "archive", name="week", wikipedia=str(tmp_path / "few.jsonl")).story
        offices = {one.name: [line.value for line in one.attributes] for one in story.participants if one.article}
        assert sum("Prime Minister of the United Kingdom" in values for values in offices.values()) >= 2
        return [one for one in story.participants if "Prime Minister" in one.aliases]

    assert holders(days) == holders(days[1:2]) == []
    (holder,) = holders(days[4:])
    assert ("served_from", "September 2022") in {(line.name, line.value) for line in holder.attributes}
