"""The SPARQL service, as other people's clients use it."""

import io
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest
import rdflib
from rdflib.query import Result
from SPARQLWrapper import SPARQLWrapper

from tests.servers import RUNAWAY, bystander, server
from tests.stories import FINAL, SEMI_FINAL, write_archive

NAMES = "SELECT ?name WHERE { ?story a fw:Story ; rdfs:label ?name } ORDER BY ?name"
POSTS = "CONSTRUCT WHERE { ?post sioc:content ?text }"
AWKWARD = FINAL.moments[0].evidence[1].text
DOCS = Path(__file__).parents[2] / "docs"


def ask(client, query, accept="*/*"):
    return client.get("/sparql", params={"query": query, "format": "x", "output": "y"}, headers={"Accept": accept})


@pytest.mark.parametrize(
    ("accept", "reader"),
    [
        ("", "json"),
        ("application/json", "json"),
        ("text/html, application/sparql-results+json;q=0.5, application/sparql-results+xml;q=0.9", "xml"),
        ("*/*;q=0.1, TEXT/CSV; charset=utf-8", "csv"),
        ("text/*, text/csv;q=0", "tsv"),
    ],
)
def test_table_formats(served, accept, reader):
    reply = ask(served, "SELECT ?text { [] sioc:content ?text }", accept)
    assert reader.replace("tsv", "tab-separated") in reply.headers["content-type"]
    assert AWKWARD in {str(row[0]) for row in Result.parse(io.BytesIO(reply.content), format=reader)}


@pytest.mark.parametrize("kind", ["text/turtle", "application/ld+json", "application/n-triples", "application/rdf+xml"])
def test_graph_formats(served, kind):
    reply = ask(served, "CONSTRUCT WHERE { ?s ?p ?o }", kind)
    assert reply.headers["content-type"].startswith(kind)
    assert AWKWARD in map(str, rdflib.Graph().parse(data=reply.content, format=kind).objects())


def test_a_format_that_does_not_suit_is_refused(served):
    assert ask(served, POSTS, "text/csv").status_code == ask(served, NAMES, "text/turtle").status_code == 406


def test_the_service_describes_itself(served):
    graph = rdflib.Graph().parse(data=served.get("/sparql").text, format="turtle")
    sd = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
    assert list(graph.objects(None, sd.endpoint)) == [rdflib.URIRef(f"{served.base_url}/sparql")]
    assert list(graph.objects(None, sd.supportedLanguage)) == [sd.SPARQL11Query]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_sparqlwrapper(served, method):
    client = SPARQLWrapper(f"{served.base_url}/sparql")
    client.setMethod(method)
    client.setQuery(POSTS)
    assert len(client.queryAndConvert()) == 20
    client.setQuery("SELECT ?x {")
    with pytest.raises(Exception, match="line 1, column"):
        client.query()


def test_the_manuals_clients(served, capsys):
    code = re.search(r"```python\n(.*?)```", (DOCS / "server.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    exec(code.replace("http://localhost:8000", str(served.base_url)), {})
    assert ["semi-final" in line for line in capsys.readouterr().out.splitlines()] == [True, True]


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_curl(served):
    command = ["curl", "-s", "--noproxy", "*", f"{served.base_url}/sparql", "-H", "Accept: text/csv"]
    output = subprocess.check_output([*command, "--data-urlencode", f"query={NAMES}"], text=True)
    assert output.split() == ["name", "final", "flood", "semi-final"]


def test_a_long_query_works_and_a_huge_one_is_refused(served):
    assert ask(served, "ASK {} #" + "x" * 60_000).json()["boolean"]
    assert served.post("/sparql", data={"query": "ASK {} #" + "x" * 900_000}).json()["boolean"]
    assert served.post("/sparql", data={"query": "x" * 4_100_000}).status_code == 413


def test_nothing_is_changed_or_fetched(served):
    with bystander() as address:
        replies = [
            served.post("/sparql", data={"update": "CLEAR ALL"}),
            served.post("/sparql", content="CLEAR ALL", headers={"Content-Type": "application/sparql-update"}),
            ask(served, f"LOAD <{address}>"),
            ask(served, f"ASK {{ SERVICE <{address}> {{}} }}"),
        ]
        assert [reply.status_code for reply in replies] == [400] * 4
        elsewhere = served.get("/sparql", params={"query": "ASK { ?s ?p ?o }", "default-graph-uri": address})
        assert elsewhere.json()["boolean"] is False
    assert ask(served, "ASK { ?s ?p ?o }").json()["boolean"]


def test_a_runaway_ends_when_its_client_leaves_or_its_time_is_up(tmp_path):
    write_archive(tmp_path)
    with server(tmp_path, "--timeout", "3") as (process, address), httpx.Client(base_url=address, timeout=30) as client:
        workers = psutil.Process(process.pid).children
        assert ask(client, "ASK {}").json()["boolean"]
        with pytest.raises(httpx.ReadTimeout):
            client.get("/sparql", params={"query": RUNAWAY}, timeout=0.2)
        assert not psutil.wait_procs(workers(), timeout=2)[1]
        stopped = ask(client, RUNAWAY)
        assert (stopped.status_code, workers()) == (400, [])
        assert "time limit of 3 s" in stopped.json()["detail"]
        assert "nested" in ask(client, "ASK " + "{" * 10_000).json()["detail"]
        assert ask(client, "ASK {}").json()["boolean"]


def test_ctrl_c_ends_a_running_query(tmp_path):
    write_archive(tmp_path)
    with ThreadPoolExecutor() as threads, server(tmp_path) as (process, address):
        asking = threads.submit(httpx.get, f"{address}/sparql", params={"query": RUNAWAY}, timeout=30)
        while not (workers := psutil.Process(process.pid).children()) and not asking.done():
            time.sleep(0.05)
    assert (process.returncode, asking.result().status_code) == (0, 503)
    assert not any(worker.is_running() for worker in workers)


def test_a_running_server_follows_the_archive(tmp_path):
    folder = write_archive(tmp_path, [SEMI_FINAL])
    with server(tmp_path) as (_, address), httpx.Client(base_url=address, timeout=30) as client:

        def seen():
            listed = sorted(story["name"] for story in client.get("/api/stories").json()["items"])
            assert ask(client, NAMES, "text/csv").text.split()[1:] == listed
            return listed

        assert seen() == ["semi-final"]
        write_archive(tmp_path, [FINAL])
        assert seen() == ["final", "semi-final"]
        folder.remove("semi-final")
        assert seen() == ["final"]
        (tmp_path / "fourw.json").unlink()
        assert seen() == ["final"]
        (tmp_path / "fourw.json").write_text('{"format": 99}')
        assert client.get("/api/stories").status_code == ask(client, NAMES).status_code == 503
