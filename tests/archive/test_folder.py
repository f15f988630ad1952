"""Adding, listing, replacing and removing stories, and what queries then see."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import Literal, URIRef
from rdflib.namespace import RDFS

from fourw_kg.archive import Folder, NameTaken
from fourw_kg.modeller import quads
from fourw_kg.results import rows
from fourw_ontology.errors import FourwError
from tests.archive.contents import contents
from tests.shapes import assert_conforms
from tests.stories import DUARTE, FINAL, FLOOD, MAYOR, SEMI_FINAL, STORIES, posts_of, write_archive

FIXTURE = Path(__file__).with_name("format-1")


def column(folder, sparql):
    return [row[0] for row in rows(folder.query(sparql))[1]]


def triples(folder, pattern="?s ?p ?o"):
    return sorted(map(str, folder.query(f"CONSTRUCT {{ ?s ?p ?o }} {{ {pattern} }}")))


def renamed(story, name):
    people = tuple(replace(p, name=name) if p.iri == DUARTE.iri else p for p in story.participants)
    return replace(story, participants=people)


def test_what_is_written_is_read_back(tmp_path):
    Folder(tmp_path / "new" / "archive").write(FINAL, posts_of(FINAL), {"window": 60})
    folder = Folder(tmp_path / "new" / "archive")
    assert (folder.names(), folder.story("final"), folder.recipe("final")) == (["final"], FINAL, {"window": 60})
    assert folder.posts("final").collect().equals(posts_of(FINAL))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from(["..", "../x", "A", "a/b", "CON", "☃" * 300]) | st.text(min_size=1), st.text())
def test_any_name_and_text_survive(tmp_path_factory, name, text):
    home = tmp_path_factory.mktemp("names")
    story = replace(FINAL, name=name, notes=(text,))
    write_archive(home / "archive", [story])
    assert Folder(home / "archive").story(name) == story
    assert [path.name for path in home.iterdir()] == ["archive"]


def test_a_shared_participant_counts_once_and_two_silvas_stay_apart(tmp_path):
    folder = write_archive(tmp_path)
    assert column(folder, "SELECT (COUNT(*) AS ?n) { ?who rdfs:label 'Inês Duarte' ; a schema:Person }") == [1]
    assert column(folder, "SELECT (COUNT(*) AS ?n) { [] fw:agent [ rdfs:label 'Inês Duarte' ] }") == [3]
    assert column(folder, "SELECT (COUNT(*) AS ?n) { ?who rdfs:label 'Silva' }") == [2]
    assert_conforms(folder)


def test_a_participant_has_one_name_however_stories_spell_it(tmp_path):
    folder = write_archive(tmp_path, [renamed(SEMI_FINAL, "I. Duarte"), renamed(FLOOD, "I. Duarte")])
    labels = f"SELECT DISTINCT ?name {{ GRAPH ?any {{ <{DUARTE.iri}> rdfs:label ?name }} }}"
    assert column(folder, labels) == ["I. Duarte"]
    write_archive(tmp_path, [renamed(FINAL, "Inês Maria Duarte")])
    assert column(folder, labels) == ["Inês Maria Duarte"]
    found = [p for story in folder.stories() for p in story.participants if p.iri == DUARTE.iri]
    assert {p.name for p in found} == {"Inês Maria Duarte"}
    assert "I. Duarte" in found[0].aliases
    assert folder.story("flood") == renamed(FLOOD, "I. Duarte")
    assert_conforms(folder)


def test_an_updated_index_equals_a_new_one(tmp_path):
    folder = write_archive(tmp_path / "updated", STORIES[:2])
    smaller = replace(FINAL, moments=FINAL.moments[:1], participants=FINAL.participants[1:])
    for story in (FLOOD, smaller):
        folder.index()
        write_archive(folder.path, [story])
    fresh = write_archive(tmp_path / "fresh", [SEMI_FINAL, smaller, FLOOD])
    assert triples(folder) == triples(folder, "GRAPH ?g { ?s ?p ?o }") == triples(fresh)
    assert len(triples(folder)) == len({quad.triple for quad in quads([SEMI_FINAL, smaller, FLOOD])})


def test_the_index_is_a_cache_that_is_made_once(tmp_path):
    folder = write_archive(tmp_path)
    assert not (tmp_path / "index").exists()
    before, made = triples(folder), folder.index().stat().st_mtime_ns
    assert triples(Folder(tmp_path)) == before
    assert folder.index().stat().st_mtime_ns == made
    shutil.rmtree(tmp_path / "index")
    assert triples(Folder(tmp_path)) == before


def test_readers_outlive_a_rebuild(tmp_path):
    folder = write_archive(tmp_path)
    posts, dataset, revision = folder.posts("final"), folder.dataset(), folder.revision()
    folder.write(replace(FINAL, moments=()), posts_of(FINAL).head(1), {})
    assert folder.revision() != revision
    assert column(folder, "SELECT (COUNT(*) AS ?n) { ?m a fw:Moment }") == [6]
    assert posts.collect().equals(posts_of(FINAL))
    assert len(dataset.query("SELECT * { ?m a fw:Moment }")) == 10


def test_the_dataset_behaves_as_rdflib_users_expect(tmp_path):
    dataset = write_archive(tmp_path).dataset()
    assert dataset.value(URIRef(DUARTE.iri), RDFS.label) == Literal("Inês Duarte")
    found = dataset.query("SELECT ?who ?name { ?who rdfs:label ?name }", initBindings={"who": URIRef(DUARTE.iri)})
    assert [row.name for row in found] == [Literal("Inês Duarte")]
    assert len(dataset.graph(URIRef("urn:fourw:graph:final")).query("SELECT * { ?m a fw:Moment }")) == 4
    assert "Quayside Park" in dataset.serialize(format="trig")
    with pytest.raises(FourwError, match="read-only"):
        dataset.update("CLEAR ALL")


def test_removing_leaves_no_trace_and_a_wrong_name_removes_nothing(tmp_path):
    folder = write_archive(tmp_path)
    folder.index()
    with pytest.raises(FourwError, match="Did you mean 'final'"):
        folder.remove("flood", "finale")
    assert b"levee" in contents(tmp_path)
    folder.remove("flood")
    assert b"levee" not in contents(tmp_path)
    assert column(folder, "SELECT ?name { [] a fw:Story ; rdfs:label ?name } ORDER BY ?name") == ["final", "semi-final"]
    folder.remove("final", "semi-final")
    assert (folder.stories(), triples(folder)) == ([], [])


def test_the_published_view_has_no_held_moment(tmp_path):
    acted = (
        f"ASK {{ {{ [] fw:agent <{MAYOR.iri}> }} UNION {{ GRAPH ?g {{ ?s ?p ?o FILTER CONTAINS(?o, 'levee') }} }} }}"
    )
    assert write_archive(tmp_path).query(acted)
    published = Folder(tmp_path, held=False)
    assert not published.query(acted)
    assert sum(len(story.moments) for story in published.stories()) == 9
    assert_conforms(published)


def test_an_archive_of_format_1_is_read(tmp_path):
    folder = Folder(shutil.copytree(FIXTURE, tmp_path / "archive"))
    assert [moment.headline for moment in folder.story("semi-final").moments][1] == "Yellow card: Silva"
    assert folder.posts("semi-final").collect().height == 6
    assert column(folder, "SELECT ?score { [] detail:score ?score }") == ["1-0"]


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    write_archive(tmp_path)
    (tmp_path / "fourw.json").write_text(json.dumps({"format": 2, "shelves": []}))
    before = contents(tmp_path)
    for use in (Folder(tmp_path).stories, Folder(tmp_path).index, lambda: write_archive(tmp_path)):
        with pytest.raises(FourwError, match=r"format 2.*Upgrade"):
            use()
    assert contents(tmp_path) == before


def test_other_folders_are_left_alone(tmp_path):
    for use in (Folder(tmp_path / "absent").names, lambda: Folder(tmp_path / "absent").remove("final")):
        with pytest.raises(FourwError, match="is not an archive"):
            use()
    assert not list(tmp_path.iterdir())
    (tmp_path / "stories" / "notes-20260101").mkdir(parents=True)
    with pytest.raises(FourwError, match="Choose another folder"):
        write_archive(tmp_path)
    assert (tmp_path / "stories" / "notes-20260101").exists()


@pytest.mark.parametrize("name", ["graph.nq", "posts.parquet"])
def test_a_damaged_file_gets_a_message(tmp_path, name):
    write_archive(tmp_path, [FINAL])
    (damaged,) = tmp_path.rglob(name)
    damaged.write_bytes(damaged.read_bytes()[:70])
    with pytest.raises(FourwError, match="Cannot"):
        Folder(tmp_path).query("ASK {}")
        Folder(tmp_path).posts("final")


def test_a_read_only_archive_is_indexed_elsewhere(tmp_path, monkeypatch):
    write_archive(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions would not stop root, who may run the tests.
    assert Folder(tmp_path).query("ASK { ?s a fw:Story }")
    assert contents(tmp_path) == before


def test_a_story_from_other_files_can_be_protected(tmp_path):
    folder, other = write_archive(tmp_path, [FINAL]), replace(FLOOD, name="final")
    with pytest.raises(NameTaken):
        folder.write(other, posts_of(other), {}, only_over=(replace(FINAL.run.inputs[0], sha256="0" * 64),))
    assert folder.story("final") == FINAL
    folder.write(other, posts_of(other), {}, only_over=FINAL.run.inputs)
    assert folder.story("final") == other
