"""fourw query, posts, stories and remove."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from fourw.cli import main
from tests.stories import write_archive

GOALS = re.search(
    r"```sparql\n(.*?)```", (Path(__file__).parents[2] / "docs/ontology.md").read_text("utf-8"), re.DOTALL
)[1]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("archive")).path


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def table(*arguments, input=None):
    result = run(*arguments, "--format", "csv", input=input)
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_a_query_comes_from_an_argument_a_file_or_a_pipe(archive, tmp_path):
    (tmp_path / "goals.rq").write_text(GOALS, encoding="utf-8-sig", newline="\r\n")
    found = table("query", archive, GOALS)
    assert [(row["time"], row["scorer"], row["score"]) for row in found] == [
        ("2026-05-02T14:12:00+00:00", "Inês Duarte", "1-0"),
        ("2026-05-09T18:20:00+00:00", "Maja Lindqvist", "0-1"),
        ("2026-05-09T19:40:00+00:00", "Inês Duarte", "1-1"),
    ]
    assert table("query", archive, "--file", tmp_path / "goals.rq") == found
    assert table("query", archive, "--file", "-", input=GOALS) == found


def test_json_has_real_types(archive):
    result = run("query", archive, "SELECT (COUNT(*) AS ?n) { ?m a fw:Moment }", "--format", "json")
    assert json.loads(result.stdout) == [{"n": 10}]


def test_a_question_takes_parameters(archive):
    assert len(table("query", archive, "--question", "who-did-what", "--param", "what=goal")) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["query"], "Give one query"),
        (["query", "ASK {}", "--question", "timeline"], "Give one query"),
        (["query", "ASK {"], "line 1, column"),
        (["query", "goals.rq"], "--file"),
        (["query", "who-did-what"], "--question"),
        (["query", "--question", "timelines"], "Did you mean 'timeline'"),
        (["query", "--question", "timeline", "--param", "story"], "NAME=VALUE"),
        (["query", "ASK {}", "--param", "a=b"], "--question"),
        (["posts", "--story", "finale"], "Did you mean 'final'"),
        (["posts", "--since", "soon"], "not a time"),
        (["remove", "finale"], "Did you mean 'final'"),
        (["forget"], "Say what to forget"),
    ],
)
def test_a_slip_gets_one_line(archive, arguments, message):
    result = run(arguments[0], archive, *arguments[1:])
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "texts"),
    [
        (["SHELTER ines"], ["Inês Duarte and the mayor open a shelter in Port Ellery"]),
        (['"card for silva"', "--story", "final"], ["No card for Silva after all"]),
        (['"silva for card'], []),
        (["okafor’s"], ["GOAL Duarte, Okafor's cross"]),
        (["=1+1"], ['\'=1+1 <b>Lindqvist</b> "scores" & ⚽']),
        (["--author", "@Night_Owl", "--until", "2026-05-02"], ["Unquoted late chatter"]),
        (["--since", "2026-05-20T10:50", "--timezone", "Europe/Paris", "silva"], []),
        (["--since", "2026-05-20T10:50:10", "--timezone", "Europe/Paris", "--limit", "1"], ["Shelter open"]),
    ],
)
def test_posts_are_searched(archive, arguments, texts):
    assert [row["text"] for row in table("posts", archive, *arguments)] == texts


def test_stories_are_listed_and_removed(tmp_path):
    write_archive(tmp_path)
    assert run("remove", tmp_path, "final").exit_code == 0
    assert [(row["story"], row["posts"], row["moments"]) for row in table("stories", tmp_path)] == [
        ("semi-final", "6", "2"),
        ("flood", "10", "4"),
    ]
