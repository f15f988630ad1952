"""The timeline, the participants and the other views, in Python and in the terminal."""

import csv
import html
import io
import json
import os
import subprocess
import sys
import unicodedata
from datetime import UTC, date, datetime

import polars as pl
import pytest
import rdflib

import fourw
from fourw.archive import Archive
from fourw_kg.archive import Folder
from fourw_ontology.errors import FourwError
from tests.stories import DUARTE, FINAL, HARBOUR, OKAFOR, STORIES, write_archive


def test_moments_come_as_objects_and_as_a_table(archive):
    assert archive.moments() == [moment for story in STORIES for moment in story.moments]
    row = archive.timeline(story="final", what="substitution").row(0, named=True)
    assert (row["agent"], row["patient"], row["named"]) == ("Ada Okafor", "Silva", ["Harbour City"])
    assert (row["places"], row["inherited_place"], row["status"]) == ([], "Quayside Park", "reported")
    assert archive.timeline(text="no such words").schema == archive.timeline().schema


def test_a_participant_of_three_stories_is_counted_once(archive):
    ranked = archive.participants()
    assert ranked.select("name", "rank", "posts", "moments", "as_agent").row(0) == (
        "Inês Duarte",
        1,
        90 + 90 + 60,
        4,
        3,
    )
    assert ranked.filter(name="Silva")["stories"].to_list() == [["semi-final"], ["final"]]
    assert archive.participants(story="final")["name"].to_list() == [p.name for p in FINAL.participants]


def test_the_network_tells_acting_from_being_named(archive):
    graph = archive.network()
    [goal] = (node for _, node, key in graph.out_edges(DUARTE.iri, keys=True) if key == "Goal")
    assert graph.edges[DUARTE.iri, goal, "Goal"]["weight"] == 2
    assert list(graph.predecessors(goal)) == [DUARTE.iri]
    assert graph.edges[OKAFOR.iri, FINAL.moments[2].patient, "Substitution"]["kind"] == "did"
    assert graph.edges[OKAFOR.iri, HARBOUR.iri, "named together"]["moments"] == (
        STORIES[0].moments[0].iri,
        FINAL.moments[2].iri,
    )
    people = {rdflib.URIRef(node) for node, kind in graph.nodes(data="kind") if kind != "action"}
    assert people <= set(archive.graph.subjects())


def test_query_results_have_real_types(archive):
    found = archive.query("""
        SELECT ?time ?accounts ?sure ?id ?mixed ?never (?sure > 0.5 AS ?high) ("2026-05-01"^^xsd:date AS ?day) {
          ?m sem:hasBeginTimeStamp ?time ; fw:confidence ?sure ; fw:quotes/sioc:id ?id .
          OPTIONAL { ?m fw:accountCount ?accounts }
          BIND(IF(?sure > 0.5, 1, "low") AS ?mixed)
        } ORDER BY ?time""")
    assert found.row(0) == (
        datetime(2026, 5, 2, 14, 12, tzinfo=UTC),
        100,
        0.95,
        "17777311200",
        "1",
        None,
        True,
        date(2026, 5, 1),
    )
    assert found.schema["accounts"] == pl.Int64
    assert found["accounts"].null_count() == 1
    assert str(found.to_pandas()["time"].dt.tz) == "UTC"
    assert archive.query("ASK { ?s a fw:Story }").item() is True
    assert archive.query("CONSTRUCT WHERE { ?s a fw:Story }").shape == (3, 3)
    assert archive.query("SELECT ?s { ?s a fw:Nothing }").shape == (0, 1)


def test_posts_are_searched(archive):
    assert archive.posts("chatter", story="final", until="2026-05-09T19:00")["author"].to_list() == ["early_bird"]


def test_a_notebook_shows_the_explorer_without_held_moments(archive):
    from IPython.core.formatters import DisplayFormatter

    shown, _ = DisplayFormatter().format(archive)
    assert shown["text/html"].count("<") == 2
    assert "evacuated" in html.unescape(shown["text/html"]) and "embezzled" not in shown["text/html"]
    assert "final, flood, semi-final" in shown["text/plain"]


def test_an_open_archive_sees_changes(tmp_path):
    archive = Archive(write_archive(tmp_path / "a").path)
    archive.remove("flood", "final")
    assert archive.timeline()["story"].unique().to_list() == ["semi-final"]


def test_a_missing_archive_fails_at_once(tmp_path, run):
    with pytest.raises(FourwError):
        Archive(tmp_path / "none")
    assert run("timeline", tmp_path / "none", code=1).stderr.count("\n") == 1


@pytest.mark.parametrize(
    "command", ["timeline", "participants", "mine ties", "mine central", "mine communities", "mine follows"]
)
def test_an_empty_archive_gives_empty_tables(tmp_path, run, command):
    Folder(tmp_path / "a").create()
    assert json.loads(run(*command.split(), tmp_path / "a", "--format", "json").stdout) == []


def test_the_timeline_reads_as_a_report(archive, run):
    text = run("timeline", archive.path, "--timezone", "Europe/London", "--evidence").stdout
    assert "final: 4 moments, as first reported (Europe/London)\nNote: The goals found add up" in text
    assert "08:45:00    [held] Reported: Tomas Reyl" in text
    assert "Named: Harbour City, Ada Okafor." in text
    assert "> @anon_tern, 2026-05-20 08:45:10 BST: Reyl pocketed the money https://social.example/" in text


def test_the_first_column_of_participants_is_the_name(archive, run):
    rows = list(csv.reader(io.StringIO(run("participants", archive.path, "--format", "csv").stdout)))
    assert [row[0] for row in rows[:3]] == ["name", "Inês Duarte", "Harbour City"]


@pytest.mark.parametrize("command", ["timeline", "participants", "mine ties"])
@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_no_control_character_reaches_the_terminal(awkward, run, command, format):
    extra = ["--evidence"] if (command, format) == ("timeline", "table") else []
    text = run(*command.split(), awkward.path, "--format", format, *extra).stdout
    assert "Zoë" in text
    assert {letter for letter in text if unicodedata.category(letter) in ("Cc", "Cf")} <= {"\n", "\t"}


def test_json_keeps_text_exactly(awkward, run):
    rows = json.loads(run("timeline", awkward.path, "--format", "json").stdout)
    assert [row["summary"] for row in rows] == [moment.summary for moment in awkward.moments()]


def test_a_narrow_locale_does_not_crash_or_spoil_csv(archive):
    def output(*arguments):
        command = [sys.executable, "-c", "from fourw.cli import main; main()", *arguments, str(archive.path)]
        return subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)

    assert b'"scores" & ?' in output("timeline", "--evidence").stdout
    assert "Inês".encode() in output("participants", "--format", "csv").stdout


def test_a_graphs_length_is_that_of_its_triples(archive):
    dataset = archive.graph
    assert len(dataset) == len({quad[:3] for quad in dataset.quads()})
    assert all(len(graph) == len(set(graph)) > 0 for graph in dataset.graphs())


def test_one_story_is_read_as_it_is_among_all(tmp_path):
    path = write_archive(tmp_path).path
    fourw.correct(path, story="final").rename("Ada Okafor", "Ada Okafor-Reis")
    fourw.correct(path, story="flood").retype("Inês Duarte", "organisation")
    for story in fourw.open(path).stories():
        assert fourw.open(path).stories(story=story.name) == [story]
    semi_final = fourw.open(path).participants(story="semi-final")
    assert semi_final.filter(name="Inês Duarte")["kind"].item() == "organisation"
    assert fourw.open(path).moments(story="semi-final", who="Maja Lindqvist") == []
