"""A rebuild never publishes again what a journalist withdrew or put right, nor changes what they confirmed."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourw
from fourw.demonstration import write_posts
from fourw_kg.corrections.corrector import Corrector
from fourw_ontology.moment import Keyword
from tests.corrections.looking import people, rebuild, run, story
from tests.corrections.test_rebuilding import CARD, GOAL, moved, statuses
from tests.shapes import assert_conforms
from tests.stories import BRIDGE, FLOOD, GROUND, OKAFOR, SEMI_FINAL, write_archive

UNTYPED = {"action": None, "agent": None, "details": ()}
GUISES = {
    "another agent": replace(GOAL, agent=OKAFOR.iri),
    "another action": replace(GOAL, action=CARD.action),
    "no action": replace(GOAL, **UNTYPED),
    "its posts at another time": replace(moved(GOAL, 3000, agent=OKAFOR.iri), evidence=GOAL.evidence),
    "other posts and agent": moved(GOAL, 40, agent=OKAFOR.iri, mentions=(), keywords=()),
    "other posts and action": moved(GOAL, 40, action=CARD.action, keywords=()),
    "only its words": moved(GOAL, 40, mentions=(), **UNTYPED),
    "minutes later": moved(GOAL, 500),
}


def exported(folder):
    return fourw.open(folder.path).export(folder.path.parent / "out.ttl", posts="evidence").path.read_text("utf-8")


def test_a_retracted_goal_that_new_posts_give_to_someone_else_awaits_the_journalist(tmp_path):
    file, out = tmp_path / "posts.csv", tmp_path / "archive"
    write_posts(file)
    fourw.build(file, out, name="match")
    assert run("correct", "retract", out, "14:17 goal").exit_code == 0
    file.write_text(file.read_text("utf-8").replace("Okoreh", "Zabriel").replace("OKOREH", "ZABRIEL"), "utf-8")
    said = run("build", file, "--out", out, "--name", "match").stderr
    assert "Held for review: 1 moment" in said and "--status held" in said
    [held] = fourw.open(out).moments(status="held")
    assert held.headline.startswith("Goal, 18': Zabriel")
    assert "Held, as it may be that report" in run("correct", "list", out).stdout
    assert held.headline not in exported(fourw.open(out).folder)
    assert run("correct", "confirm", out, "14:17 goal").exit_code == 0
    assert held.headline in exported(fourw.open(out).folder)
    assert "Held" not in run("correct", "list", out).stdout + run("timeline", out).stdout


@pytest.mark.parametrize("guise", GUISES)
def test_whatever_may_be_the_retracted_report_is_held(folder, correct, guise):
    correct.retract("14:12")
    rebuild(folder, replace(SEMI_FINAL, moments=(GUISES[guise], CARD)))
    assert {m.headline: m.status for m in story(folder, "semi-final").moments} == {
        GOAL.headline: "held",
        CARD.headline: "reported",
    }
    assert GOAL.headline not in exported(folder)
    assert_conforms(folder)
    correct.undo()
    assert statuses(folder) == ["reported"] * 2


@pytest.mark.parametrize(
    ("correction", "status"),
    [
        (lambda correct: correct.reassign("14:12", "Silva"), "held"),
        (lambda correct: correct.edit("14:12", headline="A goal is claimed"), "held"),
        (lambda correct: correct.confirm("14:12"), "held"),
        (lambda correct: correct.edit("14:12", importance=0.1), "reported"),
    ],
)
def test_so_is_what_may_contradict_another_correction(folder, correction, status):
    correction(Corrector(folder, story="semi-final"))
    rebuild(folder, replace(SEMI_FINAL, moments=(GUISES["another agent"],)))
    assert statuses(folder) == [status]


def test_a_report_that_is_split_in_two_is_published_in_neither(folder, correct):
    correct.retract("14:12")
    rebuild(folder, replace(SEMI_FINAL, moments=(moved(GOAL, -30), moved(GOAL, 30))))
    assert statuses(folder) == ["held", "held"]
    rebuild(folder, replace(SEMI_FINAL, moments=(GOAL, replace(moved(GOAL, 900, **UNTYPED), evidence=GOAL.evidence))))
    assert statuses(folder) == ["retracted", "held"]


def test_neighbours_that_the_journalist_left_alone_and_later_news_are_published(folder, correct):
    neighbour, later = moved(GOAL, 30, action=CARD.action), moved(GOAL, 2400)
    rebuild(folder, replace(SEMI_FINAL, moments=(GOAL, neighbour)))
    correct.retract(GOAL)
    rebuild(folder, replace(SEMI_FINAL, moments=(GUISES["another agent"], neighbour, later)))
    assert statuses(folder) == ["held", "reported", "reported"]


def test_an_allegation_that_was_retracted_while_held_stays_unpublished_when_a_build_no_longer_holds_it(folder, correct):
    correct.retract("embezzled")
    released = (replace(m, status="reported") if m.status == "held" else m for m in FLOOD.moments)
    rebuild(folder, replace(FLOOD, moments=tuple(released)))
    assert "embezzled" not in exported(folder)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.integers(-600, 3000),
    st.sampled_from([{}, UNTYPED, {"agent": OKAFOR.iri}, {"action": CARD.action}]),
    st.sets(st.sampled_from(GOAL.evidence), min_size=1),
    st.booleans(),
)
def test_no_moment_with_a_post_of_a_lost_retracted_report_stands(tmp_path_factory, seconds, changes, posts, reworded):
    folder = write_archive(tmp_path_factory.mktemp("archive"), [SEMI_FINAL])
    Corrector(folder).retract(GOAL)
    other = moved(GOAL, seconds, keywords=(Keyword("other", 1),) if reworded else GOAL.keywords, **changes)
    rebuild(folder, replace(SEMI_FINAL, moments=(replace(other, evidence=(*posts, *other.evidence)),)))
    assert statuses(folder) in (["held"], ["retracted"])


@pytest.mark.parametrize(
    ("places", "cast"),
    [
        ({"places": (BRIDGE.iri,), "inherited_place": None}, (*SEMI_FINAL.participants, BRIDGE)),
        ({"inherited_place": BRIDGE.iri}, (*SEMI_FINAL.participants[:-1], BRIDGE)),
        ({"inherited_place": None}, (*SEMI_FINAL.participants[:-1], replace(GROUND, kind="organisation"))),
    ],
)
def test_the_confirmed_time_and_place_stay(folder, correct, places, cast):
    correct.confirm("14:12")
    rebuild(folder, replace(SEMI_FINAL, moments=(moved(GOAL, 75, **places),), participants=cast))
    [goal] = story(folder, "semi-final").moments
    ground = people(folder, "semi-final")[GROUND.name]
    assert (goal.status, goal.begin, goal.places, goal.inherited_place) == ("confirmed", GOAL.begin, (), ground.iri)
    assert ground.kind == "place"
    assert_conforms(folder)


def test_every_confirmed_place_stays_and_a_later_edit_wins(folder, correct):
    both = replace(GOAL, places=(GROUND.iri, BRIDGE.iri), inherited_place=None)
    rebuild(folder, replace(SEMI_FINAL, moments=(both,), participants=(*SEMI_FINAL.participants, BRIDGE)))
    correct.confirm("14:12")
    correct.edit("14:12", time="14:11")
    rebuild(folder, replace(SEMI_FINAL, moments=(moved(GOAL, 75),)))
    [goal], names = story(folder, "semi-final").moments, {p.iri: n for n, p in people(folder, "semi-final").items()}
    assert ([names[place] for place in goal.places], f"{goal.begin:%X}") == ([GROUND.name, BRIDGE.name], "14:11:00")
