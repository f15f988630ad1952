"""The manual's front pages: their examples run, their links lead somewhere, and no command is left out."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourw
from fourw.cli import main
from scripts.write_commands import PAGE, page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md"])
def test_the_examples_run(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / name).read_text("utf-8")
    setup = "" if "--posts posts.csv" in text else "```sh\nfourw demo --posts posts.csv\n```"
    printed = ""
    for language, block in re.findall(r"```(sh|python|text)\n(.*?)```", setup + text, re.DOTALL):
        if language == "python":
            exec(block, {})
            assert "Okoreh" in capsys.readouterr().out
        elif language == "text":  # What the commands just before it print.
            assert all(" ".join(line.split()) in " ".join(printed.split()) for line in block.splitlines()), printed
        else:
            printed = ""
            for line in block.replace("\\\n", " ").splitlines():
                result = CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)
                assert result.exit_code == 0, (line, result.output)
                printed += result.output


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run python scripts/write_commands.py"


@pytest.mark.parametrize("name", dir(fourw))
def test_every_public_name_works_and_is_documented(name):
    assert callable(getattr(fourw, name))
    assert any(f"fourw.{name}" in path.read_text("utf-8") for path in PAGES)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_the_readme_lists_every_page(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
    assert path.name == "README.md" or f"(docs/{path.name})" in PAGES[0].read_text("utf-8")
