"""Queries from Python cannot fetch, change or crash anything, and stop at their limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import Literal
from rdflib.plugins.sparql import prepareQuery

from fourw_kg.archive import Folder
from fourw_kg.limits import Limits
from fourw_kg.results import rows
from fourw_ontology.errors import FourwError
from tests.servers import RUNAWAY, bystander
from tests.stories import write_archive


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("archive"))


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT*{sErViCeSILENT<URL>{?s ?p ?o}}",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX trueSERQICE: <a:> ASK { { ?s ?p trueSERVICE:x { ?s ?p ?o } } UNION { ?s ?p ?o } }",
        "ASK { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
        "ASK { FILTER EXISTS { SERVICE <URL> {} } }",
        "ASK { BIND(<URL> AS ?where) SERVICE ?where {} }",
        "ASK { SER\\u0056ICE <URL> {} }",
        "LOAD <URL>",
    ],
)
def test_nothing_is_fetched(folder, query):
    with bystander() as address:
        for ask in (folder.query, folder.dataset().query):
            with pytest.raises(FourwError, match=r"SERVICE is refused|read-only|Syntax error"):
                ask(query.replace("URL", address))


def test_from_names_a_graph_and_fetches_nothing(folder):
    with bystander() as address:
        query = f"ASK FROM <{address}> {{ ?s ?p ?o }}"
        assert not folder.query(query)
        assert not folder.dataset().query(prepareQuery(query))
    assert folder.query("ASK FROM <urn:fourw:graph:final> { ?s ?p ?o }")


def test_service_is_refused_by_name(folder):
    with bystander() as address, pytest.raises(FourwError, match="SERVICE is refused"):
        folder.query(f"ASK {{ SERVICE SILENT <{address}> {{}} }}")


def test_the_word_service_is_welcome_anywhere_else(folder):
    query = """PREFIX service: <urn:service:> # SERVICE <a:b> {}
        SELECT ?service ?Service { BIND("Ambulance SERVICE" AS ?service) BIND(service:x AS ?Service) }"""
    assert rows(folder.query(query))[1] == [("Ambulance SERVICE", "urn:service:x")]


@pytest.mark.parametrize(
    ("query", "limits", "message"),
    [
        (RUNAWAY, Limits(seconds=0.3), "time limit of 0.3 s"),
        ("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c", Limits(memory_mb=100), "memory limit of 100 MB"),
        ("SELECT * { ?a ?b ?c . ?d ?e ?f }", Limits(result_mb=1), "size limit of 1 MB"),
        ("CONSTRUCT { [] ?b ?f } { ?a ?b ?c . ?d ?e ?f }", Limits(result_mb=1), "size limit of 1 MB"),
        ("ASK " + "{" * 50_000 + "}" * 50_000, Limits(), "nested too deeply"),
        ("ASK {}" + " " * 1_000_000, Limits(), "longer than the limit"),
        ("SELECT * {\n  ?s ?p ?o .\n  ?s ?p }", Limits(), "line 3, column"),
        ("SELECT * { ?s unknown:p ?o }", Limits(), "prefix unknown: is unknown. Declare it"),
        ("PREFIX a: <a:> # Tidy up.\nDELETE WHERE { ?s ?p ?o }", Limits(), "read-only"),
        ("ASK { ?s ?p '\udcff' }", Limits(), "cannot be run"),
    ],
    ids=["time", "memory", "rows", "triples", "nesting", "length", "syntax", "prefix", "update", "encoding"],
)
def test_a_bad_query_is_explained_and_the_next_works(folder, query, limits, message):
    with pytest.raises(FourwError, match=message):
        Folder(folder.path, limits=limits).query(query)
    assert folder.query("ASK { ?s a fw:Story }")


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.text())
def test_a_bound_value_stays_a_value(folder, text):
    assert rows(folder.query("SELECT ?x (STRLEN(?x) AS ?n) { OPTIONAL { fw:a fw:b ?x } }", {"x": Literal(text)}))[
        1
    ] == [(text, len(text))]
