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

EARLIER = Path(__file__).parent / "earlier_domains"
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
    domain = read_domain('based_on = ["football"]\nwindow = 120\n[actions.save]\nsays = ["{agent} stops it"]')
    assert (domain.name, domain.window, domain.rules[0].says) == ("football", 120, ("{agent} stops it",))
    assert "goal" in {rule.action.notation for rule in domain.rules}


def built(folder, text, posts):
    (folder / "own.toml").write_text(text, "utf-8")
    if isinstance(posts, Crowd):
        return posts.story(folder, domain=folder / "own.toml")
    return posts.build(folder, domain=folder / "own.toml").story


@pytest.mark.parametrize(
    "rest", ["", "slow = true", '[actions.spin]\nsays = ["{agent} has spun"]'], ids=["fast", "slow", "mixed"]
)
def test_an_action_needs_only_verbs(tmp_path, rest):
    own = '[actions.move]\nlabel = "Move"\nverbs = ["overtake", "pass"]\nhints = ["overtakes"]\nimportance = 0.77'
    crowd = Crowd().say(30, 20, "Viktor Halvorn overtakes Marco Tessaly {}")
    story = built(tmp_path, f'name = "race"\nreports = ["overtakes"]\n{rest}\n{own}', crowd)
    [moment] = (moment for moment in story.moments if moment.action and moment.action.label == "Move")
    assert moment.importance == 0.77
    assert re.match(r"Reported: .*Halvorn overtakes .*Tessaly", moment.headline)


def test_a_slow_domain_may_lead_to_a_plain_verb_and_leave_a_slot_to_the_reader(tmp_path):
    text = """
        based_on = ["breaking-news"]
        [actions.toll]
        headline = "Toll: {dead}"
        slots = ["dead"]
        says = ["people [were] killed"]
        leads_to = [{ action = "arrest", seconds = 7200 }]
    """
    room = Newsroom()
    room.say(30, "12 people killed in a fire", "Fire at the mill: 12 people were killed", "12 people killed at a mill")
    room.say(90, "Police arrest a suspect", "Police have arrested a suspect", "A suspect was arrested by police today")
    moments = {moment.action.notation: moment for moment in built(tmp_path, text, room).moments if moment.action}
    assert (moments["toll"].headline, moments["toll"].leads_to) == ("Reported: Toll: 12", (moments["arrest"].iri,))


@pytest.mark.parametrize(
    ("name", "action", "posts"),
    [
        ("politics", "resigns", ["Ana Roy has resigned", "Ana Roy resigns as chancellor", "Ana Roy quits her post"]),
        ("breaking-news", "deaths", ["12 people killed in a fire", "Mill fire kills 12", "12 dead at the mill"]),
    ],
)
def test_a_users_copy_of_an_earlier_slow_domain_gives_its_actions(tmp_path, name, action, posts):
    room = Newsroom()
    room.say(30, *posts)
    story = built(tmp_path, (EARLIER / f"{name}.toml").read_text("utf-8"), room)
    assert action in {moment.action.notation for moment in story.moments if moment.action}


def test_a_users_copy_of_the_earlier_football_domain_gives_its_actions(tmp_path):
    story = built(tmp_path, (EARLIER / "football.toml").read_text("utf-8"), Crowd().goal(10, "Luca Brandolin", "1-0"))
    assert [action for _, action, _ in facts(story)] == ["goal"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('based_on = ["../secrets"]', "only some of"),
        ('name = "a"\n[actions.b]\nsays = ["c"]\nleads_to = [{ action = "d", seconds = 5 }]', "'d', which"),
        ('name = "a"\n[actions.b]\nlabel = "B"', "[actions.b] needs 'says' (its patterns) or 'verbs'"),
        ("window = 60", "the top level needs the key 'name'"),
        ('name = "a"\nwindow = "long"', "'window' in the top level cannot be 'long'"),
        ('name = "a"\n[filters]\nlink = true', "'filters' in the top level has the unknown key 'link'"),
        ('name = "a"\n[concepts]\nb = [1]', "in [concepts.b] cannot be 1"),
        ('name = "a"\n[slots.b]\nmost = 3', "[slots.b] needs the key 'says'"),
        ('name = "a"\n[actions.b]\nverb = "c"', "[actions.b] has the unknown key 'verb'"),
        ('name = "a"\n[actions.b]\nlabel = 3', "'label' in [actions.b] cannot be 3"),
        ('name = "a"\n[actions.b]\nagent = "maybe"', "'agent' in [actions.b] cannot be 'maybe'"),
        ('name = "a"\n[actions.b]\nleads_to = [{ action = "b" }]', "'leads_to' in [actions.b] needs the key 'seconds'"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(FourwError, match=re.escape(cause)):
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
