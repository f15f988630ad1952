"""The manual covers every question, format and method, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from fourw.archive import Archive, Filters
from fourw.cli import main, mine
from fourw_kg.exports.formats import FORMATS, POSTS, TABLES
from fourw_kg.questions import QUESTIONS

DEMO = "fourw demo --out archive --no-serve"
PAGES = {
    name: (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")
    for name in ("python", "questions", "exports")
}


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)
    assert found
    return found


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "archive"
    assert CliRunner().invoke(main, ["demo", "--out", str(path), "--no-serve"]).exit_code == 0
    return path


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run_and_find_something(page, demo, run, tmp_path, monkeypatch):
    shutil.copytree(demo, tmp_path / "archive")
    monkeypatch.chdir(tmp_path)
    assert DEMO in PAGES[page]
    for line in "".join(blocks(page, "sh")).splitlines():
        if line != DEMO:
            result = run(*shlex.split(line)[1:])
            assert result.stdout.count("\n") > 2 or re.match("Wrote [1-9]", result.stderr), line
    for block in blocks(page, "python"):
        exec(block, {})


def test_the_recipes_find_something(archive):
    for sparql in blocks("questions", "sparql"):
        assert archive.query(sparql).height, sparql


def test_everything_is_documented(archive):
    for question in QUESTIONS.values():
        assert f"| `{question.name}` | {question.title} | {question.usage} |" in PAGES["questions"]
    for name, format in FORMATS.items():
        assert " ".join(f"| `{name}` | {format.extension or ''} |".split()) in PAGES["exports"]
    for name in (*POSTS, *TABLES):
        assert f"| `{name}` |" in PAGES["exports"]
    for name in mine.command.commands:
        assert f"`fourw mine {name}`" in PAGES["python"]
    methods = [name for name in vars(Archive) if not name.startswith("_")]
    for name in (*methods, *Filters.__annotations__, *archive.timeline().columns, *archive.participants().columns):
        assert re.search(rf"`{name}[`(]", PAGES["python"]), name
