"""Corrections outlive a rebuild, a watch and forgetting, or say why they do not."""

import re
from dataclasses import replace
from datetime import timedelta
from math import inf

import polars as pl
import pytest

from fourw.building import build
from fourw.demonstration import write_posts
from fourw.forgetting import forget
from fourw.watching import watch
from fourw_kg.archive import Folder, forgetting
from fourw_kg.corrections.corrector import Corrector
from fourw_ontology.moment import Detail
from fourw_ontology.progress import silent
from tests.archive.contents import contents
from tests.corrections.looking import headlines, people, rebuild, run, story
from tests.shapes import assert_conforms
from tests.shared import DATA, needs_data
from tests.stories import FLOOD, OKAFOR, SEMI_FINAL, SEMI_SILVA, STORIES

GOAL, CARD = SEMI_FINAL.moments


def moved(moment, seconds, **changes):
    """The moment as a build from other posts would give it."""
    shift = timedelta(seconds=seconds)
    evidence = tuple(replace(post, key=f"{seconds}:{post.key}") for post in moment.evidence)
    times = {"begin": moment.begin + shift, "last_posted": moment.last_posted + shift}
    return replace(moment, iri=f"{moment.iri}:{seconds}", evidence=evidence, quoted=(), **times | changes)


def statuses(folder, name="semi-final"):
    return [moment.status for moment in story(folder, name).moments]


def rebuild_without_a_tenth(folder, file):
    fewer = folder.path.parent / "fewer.csv"
    pl.read_csv(file, infer_schema=False).sample(fraction=0.9, seed=1).write_csv(fewer)
    count = folder.story("match").post_count
    built = build(fewer, folder.path, name="match").story
    assert built.post_count == pytest.approx(0.9 * count, rel=0.02)
    return built


@pytest.fixture
def match(tmp_path):
    write_posts(tmp_path / "posts.csv")
    return build(tmp_path / "posts.csv", tmp_path / "archive", name="match").folder


def test_every_kind_outlives_the_loss_of_a_tenth_of_the_demos_posts(match, tmp_path):
    correct = Corrector(match)
    correct.rename("Okoreh", "Tomas Okorie")
    correct.merge("Dunmarsh", "Ostrava")
    correct.retype("Brandolin", "organisation")
    correct.relink("Northport", "Q42")
    correct.reject("Tessaly")
    correct.confirm("14:17 goal")
    correct.reassign("14:42 goal", "Sandvoll")
    correct.retract("red card")
    correct.edit("15:08", headline="The floodlights fail")
    correct.add(match.posts("match").collect()["key"][0], headline="A streaker")
    before = story(match, "match")

    after = rebuild_without_a_tenth(match, tmp_path / "posts.csv")
    assert [row.problem for row in correct.history()] == [None] * 10
    assert sum(new.evidence != old.evidence for new, old in zip(after.moments, before.moments, strict=False)) > 10
    said = {(m.headline, m.status) for m in after.moments}
    assert said >= {
        ("Goal, 18': Tomas Okorie (Northport), 1-0", "confirmed"),
        ("Goal, 43': Emil Sandvoll, 1-1", "reported"),
        ("Red card, 80': Halvorn (Eastvale)", "retracted"),
        ("The floodlights fail", "reported"),
        ("A streaker", "reported"),
    }
    now = people(match, "match")
    assert not {"Oliver Dunmarsh", "Marco Tessaly"} & set(now)
    assert (now["Luca Brandolin"].kind, now["Northport"].wikidata) == ("organisation", "Q42")
    assert_conforms(match)


@needs_data
def test_a_real_match_without_a_tenth_of_its_posts(tmp_path):
    files = sorted(DATA.glob("matches/*/posts.csv.gz"), key=lambda file: file.stat().st_size)
    file = files[len(files) // 3]
    built = build(file, tmp_path / "archive", name="match")
    correct = Corrector(built.folder)
    typed = [moment for moment in built.story.moments if moment.action]
    for moment in typed:
        correct.confirm(moment)
    after = rebuild_without_a_tenth(built.folder, file)
    now = {moment.iri: moment for moment in after.moments}
    rows = correct.history()
    for old, row in zip(typed, rows, strict=True):
        if row.problem:  # Only because the build no longer has it.
            near = [m for m in after.moments if abs(m.begin - old.begin) < timedelta(minutes=1)]
            assert (old.action, old.agent) not in [(m.action, m.agent) for m in near]
        else:
            assert (now[row.iri].headline, now[row.iri].status) == (
                old.headline.removeprefix("Reported: ").removeprefix("Unconfirmed: "),
                "confirmed",
            )
            assert now[row.iri].begin == old.begin
    applied = sum(not row.problem for row in rows)
    assert applied == sum(moment.status == "confirmed" for moment in after.moments) >= 0.8 * len(typed) > 5


@pytest.mark.parametrize(
    ("moments", "problem"),
    [
        ((moved(GOAL, 600),), "No moment fits it."),
        ((replace(GOAL, agent=OKAFOR.iri),), "No moment fits it."),
        ((replace(GOAL, action=CARD.action),), "No moment fits it."),
        ((moved(GOAL, -30), moved(GOAL, 30)), "2 moments fit it."),
    ],
)
def test_what_fits_nothing_or_several_is_reported_and_kept(folder, correct, moments, problem):
    correct.confirm("14:12")
    rebuild(folder, replace(SEMI_FINAL, moments=moments))
    assert "confirmed" not in statuses(folder)
    assert "1 correction could not be applied" in run("timeline", folder.path).stdout
    assert re.search(f"goal by Inês Duarte at .*{problem}", run("correct", "list", folder.path).stdout)
    rebuild(folder, replace(SEMI_FINAL, moments=(moved(GOAL, 45), CARD)))
    assert statuses(folder) == ["confirmed", "reported"]


def test_a_correction_does_not_slide_onto_a_twin(folder, correct):
    rebuild(folder, replace(SEMI_FINAL, moments=(GOAL, moved(GOAL, 70))))
    correct.retract("14:12")
    assert statuses(folder) == ["retracted", "reported"]
    rebuild(folder, replace(SEMI_FINAL, moments=(moved(GOAL, 70),)))
    assert statuses(folder) == ["reported"]


def test_what_was_confirmed_stays_as_it_was_checked(folder, correct):
    correct.confirm("14:12")
    other = replace(GOAL, headline="Goal: Duarte, 5-0", details=(Detail("score", "5-0"),), patient=OKAFOR.iri)
    rebuild(folder, replace(SEMI_FINAL, moments=(other,)))
    assert story(folder, "semi-final").moments == (replace(GOAL, status="confirmed"),)


def test_a_build_that_has_come_round_is_no_problem(folder, correct):
    correct.reassign("14:12", "Okafor")
    Corrector(folder, story="semi-final").merge("Silva", "Okafor")
    agreed = story(folder, "semi-final")
    rebuild(folder, agreed)
    assert story(folder, "semi-final") == agreed


def test_a_single_name_is_not_taken_for_whoever_has_it_as_an_alias(folder):
    correct = Corrector(folder, story="semi-final")
    correct.reject("Silva")
    cast = (
        replace(p, name="Rui Silva", aliases=("Silva",)) if p.iri == SEMI_SILVA.iri else p
        for p in SEMI_FINAL.participants
    )
    rebuild(folder, replace(SEMI_FINAL, participants=tuple(cast)))
    assert "Rui Silva" in people(folder, "semi-final")
    assert correct.history()[0].problem == "No participant fits 'Silva'."


def test_a_watch_keeps_corrections_and_announces_them(match, tmp_path):
    correct, seen, half = Corrector(match), [], tmp_path / "half.csv"
    correct.reassign("14:17 goal", "Weisz")
    first = match.posts("match").collect()["key"][0]
    pl.read_csv(tmp_path / "posts.csv").filter(pl.col("time").str.slice(11, 5) < "14:30").write_csv(half)

    def correct_meanwhile(update):
        if not seen:
            correct.add(first, headline="The gates open")
        seen.append(update.item.headline)

    watch("replay", half, match.path, name="match", domain="football", speed=inf, on_update=correct_meanwhile)
    assert {"The gates open", "Goal, 18': Anton Weisz, 1-0"} <= set(headlines(match, "match")) & set(seen)
    assert not any("Goal" in headline and "Okoreh" in headline for headline in seen)


def test_a_forgotten_post_leaves_the_corrections(match):
    correct = Corrector(match)
    goal = next(moment for moment in story(match, "match").moments if moment.headline.startswith("Goal"))
    post = max(goal.evidence, key=lambda post: len(post.text))
    correct.confirm(goal, note=f"Asked @{post.author}.")
    correct.add(post.key, headline="A flare is thrown")
    correct.retract("red card", note="It was a yellow.")
    forget(match.path, authors=post.author)
    assert not re.search(rf"{post.key}|\b{post.author}\b".encode(), contents(match.path))
    assert [(row.note, row.problem) for row in correct.history()] == [
        ("This note cited a forgotten post, and was removed.", None),
        (None, "It rested on a post that has been forgotten."),
        ("It was a yellow.", None),
    ]
    assert {"confirmed", "retracted"} <= set(statuses(match, "match"))
    assert "A flare is thrown" not in headlines(match, "match")


def test_its_words_go_too_unless_other_posts_have_them(folder, correct):
    def analyse(posts, earlier, recipe):
        built = next(story for story in STORIES if story.name == earlier.name)
        return replace(
            built, moments=tuple(replace(m, evidence=m.evidence[1:], summary="", quoted=()) for m in built.moments)
        )

    post = FLOOD.moments[2].evidence[0]
    correct.edit("embezzled", headline=f"“{post.text}”")
    correct.edit("shelter", importance=1, note=f"See {post.link}")
    correct.edit("evacuated", importance=1, note=FLOOD.moments[0].evidence[0].text)
    forgetting.forget(Folder(folder.path), [post.key], [], None, analyse, silent)
    assert not re.search(rf"pass it on|{post.id}".encode(), contents(folder.path))
    assert correct.history()[2].note == FLOOD.moments[0].evidence[0].text
