"""The bundled domains, and the file that describes one."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

import fourw
from fourw_ontology import domain as records
from fourw_ontology.cast import Cast
from fourw_ontology.errors import FourwError
from fourw_understanding.domain_file import FOLDER, bundled, domain_text, read_domain
from tests.crowd import Crowd, facts
from tests.news.newsroom import Newsroom, headlines
from tests.shared import DATA, needs_data

PAGE = (Path(__file__).parents[2] / "docs" / "domains.md").read_text("utf-8")


def test_every_key_is_documented():
    kinds = ("Domain", "Filters", "Contest", "Slot", "Rule", "Follows", "Replaces", "LeadsTo")
    keys = {field.name for kind in (Cast, *(getattr(records, name) for name in kinds)) for field in fields(kind)}
    for key in keys - {"rules"} | {"actions", "label", "based_on", *bundled()}:
        assert re.search(rf"`\[?{key}[`.\]]", PAGE), key


def test_the_pages_example_works(tmp_path):
    (tmp_path / "strike.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    room = Newsroom()
    room.say(
        30, "400 workers walk out at the docks", "Some 400 dockers have walked out", "400 staff walked out at noon"
    )
    assert headlines(room.build(tmp_path, domain=tmp_path / "strike.toml").story) == ["Reported: 400 walk out"]


@pytest.mark.parametrize("name", ["football", "formula1", "politics", "breaking-news"])
def test_a_bundled_domain_has_the_learnt_terms(name):
    learnt = read_domain((FOLDER / "learnt" / f"{name}.toml").read_text("utf-8"))
    assert read_domain(domain_text(name)).terms == learnt.terms != ()


def test_a_files_own_keys_win_over_its_base():
    domain = read_domain('based_on = ["politics"]\nwindow = 120\n[actions.resigns]\nsays = ["{agent} goes"]')
    assert (domain.name, domain.window, domain.rules[0].says) == ("politics", 120, ("{agent} goes",))
    assert "says" in {rule.action.notation for rule in domain.rules}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('based_on = ["../secrets"]', "only some of"),
        ('name = "a"\n[actions.b]\nsays = ["c"]\nleads_to = [{ action = "d", seconds = 5 }]', "'d', which"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(FourwError, match=cause):
        read_domain(text)


def test_a_penalty_leads_only_to_the_goal_that_follows_it(tmp_path):
    crowd = Crowd().goal(10, "Luca Brandolin", "1-0").say(30, 30, "Penalty to Northport! {}", "A penalty is awarded {}")
    story = crowd.goal(32, "Tomas Okoreh", "2-0").goal(60, "Marco Tessaly", "3-0").story(tmp_path)
    typed = [moment for moment in story.moments if moment.action]
    assert [action for _, action, _ in facts(story)] == ["goal", "penalty", "goal", "goal"]
    assert [moment.leads_to for moment in typed] == [(), (typed[2].iri,), (), ()]


def test_a_crash_leads_to_the_safety_car(tmp_path):
    crowd = Crowd().say(30, 20, "Viktor Halvorn has crashed on lap 12 {}").say(31, 20, "Safety car deployed {}")
    story = crowd.story(tmp_path, domain="formula1")
    crash, car = (moment for moment in story.moments if moment.action)
    assert (crash.headline, crash.leads_to) == ("Crash, lap 12: Halvorn", (car.iri,))


def test_a_team_is_not_the_agent_of_what_one_of_its_cars_did(tmp_path):
    crowd = Crowd().say(30, 20, "A Velocetta spins {}", "The wrong Velocetta has spun {}")
    story = crowd.say(50, 20, "Viktor Halvorn has spun {}").story(tmp_path, domain="formula1")
    assert facts(story) == [(50, "spin", "Halvorn")]


@needs_data
@pytest.mark.parametrize(
    ("file", "domain"),
    [
        ("formula1/SpanishGP.jsonl.gz", "formula1"),
        ("football/EVELEI.jsonl.gz", "football"),
        ("us-politics/20201116.jsonl.gz", "politics"),
        ("crises/2013_Alberta_floods-tweets_labeled.csv.gz", "breaking-news"),
    ],
)
def test_the_domain_is_chosen_from_the_posts(tmp_path, file, domain):
    assert fourw.build(DATA / "past-events" / file, tmp_path).story.domain == domain
