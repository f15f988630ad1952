"""The JSON API."""

import re
import subprocess
import sys

import httpx
import pytest

import fourw
from fourw_kg.questions import QUESTIONS
from tests.servers import serving
from tests.stories import DUARTE, write_archive


def test_stories(served):
    assert [(s["name"], s["moment_count"]) for s in served.get("/api/stories").json()["items"]] == [
        ("semi-final", 2),
        ("final", 4),
        ("flood", 4),
    ]
    final = served.get("/api/stories/final").json()
    assert (final["begin"], final["run"]["inputs"][0]["name"]) == ("2026-05-09T18:00:00Z", "final.csv")
    assert served.get("/api/stories/finale").status_code == 404


@pytest.mark.parametrize(
    ("filters", "times"),
    [
        ("who=INES DUARTE&what=goal", ["02T14:12", "09T19:40"]),
        ("where=Port Ellery&story=flood", ["20T06:30", "20T07:10", "20T08:50"]),
        ("since=2026-05-09T21:15&until=2026-05-09&timezone=Europe/Paris", ["09T19:15", "09T19:40"]),
        ("text=equalises", ["09T19:40"]),
        ("status=held&status=disputed&who=", ["20T07:10", "20T07:45"]),
        ("min_importance=0.9", ["02T14:12", "09T19:40"]),
    ],
)
def test_moments_are_filtered(served, filters, times):
    assert [moment["begin"][8:16] for moment in served.get(f"/api/moments?{filters}").json()["items"]] == times


def test_a_moment_names_its_agent_and_shows_its_evidence(served):
    (goal,) = served.get("/api/moments?limit=1").json()["items"]
    assert (goal["story"], goal["names"][goal["agent"]], goal["status"]) == ("semi-final", "Inês Duarte", "reported")
    assert goal["quoted"] == [goal["evidence"][0]["key"]]


def test_pages_cover_everything_once(served):
    seen, offset = [], 0
    while offset is not None:
        page = served.get("/api/moments", params={"limit": 3, "offset": offset}).json()
        seen, offset = seen + page["items"], page["next_offset"]
    assert seen == served.get("/api/moments").json()["items"]
    assert len(seen) == page["total"] == 10


def test_participants_and_network(served):
    ranked = served.get("/api/participants?story=flood").json()["items"]
    assert [p["name"] for p in ranked] == ["Mill Bridge", "Tomas Reyl", "Port Ellery", "Inês Duarte"]
    edges = served.get("/api/network?what=goal").json()["edges"]
    assert [edge["weight"] for edge in edges if (edge["source"], edge["kind"]) == (DUARTE.iri, "did")] == [2]


def test_questions(served):
    assert [question["name"] for question in served.get("/api/questions").json()] == list(QUESTIONS)
    answer = served.get("/api/questions/who-did-what?what=goal", headers={"Accept": "text/csv"})
    assert len(answer.text.splitlines()) == 1 + 3


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ("moments?who=Duartte", "Did you mean"),
        ("moments?since=yesterday", "not a time"),
        ("moments?limit=0", "limit: "),
        ("questions/involving", "needs who"),
        ("questions/involving?who=Ines Duartte", "Did you mean"),
    ],
)
def test_a_slip_is_explained(served, route, message):
    reply = served.get(f"/api/{route}")
    assert reply.is_client_error
    assert message in reply.json()["detail"]


def test_the_manual_loads_only_from_this_server(served):
    files = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', served.get("/docs").text)
    assert files == ["docs/swagger-ui.css", "docs/swagger-ui-bundle.js"]
    assert all(served.get(file).status_code == 200 for file in files)


def test_schemathesis_finds_no_server_error(served, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--phases", "examples,fuzzing", "--max-examples", "8", "--seed", "1"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{served.base_url}/openapi.json", *options]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert run.returncode == 0, run.stdout[-4000:] + run.stderr[-2000:]
    assert re.search(r"Tested: [23]\d", run.stdout)


def test_a_misspelt_filter_does_not_select_everything(served):
    for route in ("moments", "participants", "network"):
        reply = served.get(f"/api/{route}?wat=goal")
        assert (reply.status_code, reply.json()["detail"][:22]) == (400, "'wat' is not a filter.")


def test_what_people_type_in_an_address(served):
    assert served.get("/api/moments?since=2026-05-09T21:15+02:00&story=final").json()["total"] == 2
    assert len(served.get("/api/questions/who-did-what?what=goals").json()["results"]["bindings"]) == 3
    assert "/docs" in served.get("/api").json()["detail"]
    assert "/api/stories" in served.get("/api/stories/finale").json()["detail"]


def test_an_answer_that_was_given_before_follows_a_correction_and_the_format(tmp_path):
    with serving(write_archive(tmp_path).path) as address:

        def answer(kind="text/csv"):
            return httpx.get(f"{address}/api/questions/who-did-what", headers={"Accept": kind}, timeout=60).text

        assert answer() == answer() and "Yellow card: Silva" in answer()
        assert answer("application/sparql-results+json").startswith("{")
        fourw.correct(tmp_path).retract("Yellow card: Silva")
        assert "Yellow card: Silva" not in answer("application/sparql-results+json") + answer()
