"""The command line, undoing, provenance, and mistakes."""

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fourw.archive import Archive
from fourw.cli.correct import command
from fourw.demonstration import demo
from fourw_kg.corrections.corrector import Corrector
from fourw_kg.roles import roles
from fourw_ontology.errors import FourwError
from tests.corrections.looking import headlines, rebuild, run, story
from tests.shapes import assert_conforms
from tests.stories import FINAL, SEMI_FINAL

PAGE = (Path(__file__).parents[2] / "docs" / "corrections.md").read_text(encoding="utf-8")


def test_the_manuals_examples_run_and_print_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo("archive")
    examples = re.findall(r"^\$ fourw (.*)\n((?:[^$`].*\n)*)", PAGE, re.MULTILINE)
    assert len(examples) > 8
    for typed, shown in examples:
        result = run(*shlex.split(typed))
        assert result.exit_code == 0, result.output
        assert shown in result.stdout
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})


def test_every_command_and_option_is_in_the_manual_and_has_a_twin():
    for name, each in command.commands.items():
        assert hasattr(Corrector, "history" if name == "list" else name.replace("-", "_"))
        assert f"fourw correct {name} archive" in each.help
        assert all(word in PAGE for word in [f"`{name}", *(p.opts[0] for p in each.params if p.opts[0][0] == "-")])


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("confirm goal", "'goal' fits 3: 2026-05-02T14:12:00 Goal, 12'"),
        ("confirm 03:00", "No moment fits"),
        ("confirm ''", "No moment fits"),
        ("confirm 25:61", "is not a time"),
        ("confirm 18:20", "confirmed already"),
        ("confirm 14:12 --story finale", "Did you mean 'final'"),
        ("confirm 14:12 --timezone Mars", "not a time zone"),
        (f"confirm 14:12 --note {'x' * 2001}", "longer than 2,000"),
        ("reject Silva", "'Silva' fits 2"),
        ("reject Duartte", "Did you mean"),
        ("rename Duarte ' '", "is empty"),
        ("rename Duarte 'Ada Okafor'", "Merge the two"),
        ("rename Silva 'ada okafor' --story final", "Merge the two"),
        ("merge Duarte 'Inês Duarte'", "already one participant"),
        ("merge Silva Okafor --story final", "Reassign that moment first"),
        ("retype Duarte animal", "Choose from: person"),
        ("relink Duarte 'Ana Duarte'", "no --wikipedia source"),
        ("relink Duarte javascript:alert", "Give the article's address"),
        ("relink Okafor ''", "no link to remove"),
        ("edit 14:12", "Say what to change"),
        ("edit 14:12 --action try", "Choose from: goal"),
        ("edit 14:12 --detail colour=red", "will not do for a detail"),
        ("edit 14:12 --detail score", "NAME=VALUE"),
        ("edit 14:12 --time 2020-01-01T10:00", "outside the story"),
        ("edit 14:12 --place Okafor", "not a place"),
        ("edit 14:12 --importance nan", "0 to 1"),
        ("reassign collapsed Reyl", "Give it an action"),
        ("reassign substitution Silva", "would be the same"),
        ("add 404 --headline x", "No post has"),
        ("add final-last", "Say what happened"),
        ("undo", "no correction to undo"),
        ("undo 7", "no correction 7"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_explained_and_changes_nothing(folder, typed, said):
    name, *rest = shlex.split(typed)
    revision = folder.revision()
    result = run("correct", name, folder.path, *rest)
    assert result.exit_code and said in result.stderr
    assert folder.revision() == revision


def test_no_archive_is_made_by_mistake(tmp_path):
    assert "is not an archive" in run("correct", "undo", tmp_path / "none").stderr
    assert not (tmp_path / "none").exists()


def test_provenance(folder, correct):
    correct.reassign("14:12", "Okafor", note="From the club.")
    correct.rename("Okafor", "Ada Obi")
    answer = Archive(folder.path).ask("provenance", story="semi-final").filter(kind="correction")
    assert set(answer.select("name", "value", "note").rows()) == {
        ("Changed the agent", "Goal, 12': Ada Obi, 1-0", "From the club."),
        ("Renamed from Ada Okafor", "Ada Obi", None),
    }
    listed = json.loads(run("correct", "list", folder.path, "--format", "json").stdout)
    assert [(row["number"], row["story"]) for row in listed] == [(1, "semi-final"), (2, "final"), (2, "semi-final")]


def test_an_earlier_correction_is_undone_under_a_later_one(folder, correct):
    correct.rename("Duarte", "Inês Sá")
    correct.rename("Harbour", "Harbour Town")
    correct.confirm("14:12")
    assert len(correct.undo(1)) == 3
    correct.undo(2)
    assert story(folder, "semi-final").moments[0].status == "confirmed"
    assert story(folder, "semi-final").moments[0].details == SEMI_FINAL.moments[0].details
    assert headlines(folder, "semi-final")[0] == SEMI_FINAL.moments[0].headline


@pytest.mark.parametrize("change", [{"agent": "Okafor"}, {"headline": "A goal is claimed"}], ids=str)
def test_what_was_confirmed_cannot_be_changed_by_an_undo(correct, change):
    correct.edit("14:12", **change)
    correct.confirm("14:12")
    with pytest.raises(FourwError, match="Undo 2 first"):
        correct.undo(1)


def test_a_damaged_file_stops_a_rebuild_and_is_kept(folder, correct):
    correct.confirm("19:40")
    (file,) = folder.path.rglob("corrections.json")
    file.write_text(file.read_text()[:-9])
    with pytest.raises(FourwError, match=r"corrections\.json.*Mend it"):
        rebuild(folder, FINAL)
    assert file.exists()


@pytest.mark.parametrize("seed", range(3))
def test_any_corrections_keep_the_graph_whole_and_can_all_be_undone(folder, correct, seed):
    random, before = Random(seed), folder.stories()
    for step in range(14):
        chosen = random.choice(folder.stories())
        one, other = (random.choice(chosen.participants).iri for _ in range(2))
        moment, post = random.choice(chosen.moments), f"{chosen.name}-first"
        here = random.choice([correct, Corrector(folder, story=chosen.name)])
        method, *arguments = random.choice(
            [
                (here.merge, one, other),
                (here.rename, one, random.choice([f"Name{step}", f"New Name{step}"])),
                (here.retype, one, random.choice(["person", "place"])),
                (here.relink, one, random.choice(["", "Q1", "Q900000011"])),
                (here.reject, one),
                (here.reassign, moment, one),
                (here.confirm, moment),
                (here.retract, moment),
            ]
        )
        with suppress(FourwError):
            method(*arguments) if step % 7 else here.add(post, headline=f"Added {step}")
        for each in folder.stories():
            assert {who for m in each.moments for who in roles(m)} <= {who.iri for who in each.participants}
    assert len(correct.history()) > 5
    assert not any(row.problem for row in correct.history())
    assert_conforms(folder)
    while correct.history():
        correct.undo()
    assert folder.stories() == before
    assert not list(folder.path.rglob("corrections.json"))
