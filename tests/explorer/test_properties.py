"""What must hold for any story and any view, on seeded random ones, and on a real match."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import accumulate

from hypothesis import given, settings
from hypothesis import strategies as st

import fourw
from fourw_kg.explorer import page
from fourw_kg.selection import Selection
from fourw_ontology.iris import iri
from fourw_ontology.moment import Action, Mention
from fourw_ontology.participant import Participant
from tests.explorer.reading import headlines, labels, piled_up, violations
from tests.shared import DATA, needs_data
from tests.stories import SEMI_FINAL, write_archive

GOAL = SEMI_FINAL.moments[0]


def crowded_story(chance):
    people = [Participant(iri("participant", str(n)), f"Name {'x' * (n % 17)}{n}", "person") for n in range(300)]

    def moment(number):
        named = {chance.choice(people[: chance.choice([5, 40, 300])]).iri: None for _ in range(4)}
        return replace(
            GOAL,
            iri=f"{GOAL.iri}{number}",
            begin=SEMI_FINAL.begin + timedelta(seconds=number * 25),
            headline=f"Moment {number}",
            importance=chance.random(),
            action=Action(f"act-{number % 6}", f"Act {number % 6}"),
            agent=next(iter(named)),
            mentions=tuple(Mention(who, 0.5) for who in named),
            details=(),
            inherited_place=None,
        )

    return replace(SEMI_FINAL, moments=tuple(map(moment, range(400))), participants=tuple(people))


def test_any_view_of_a_crowded_story_has_the_right_moments_and_no_piled_labels(visit, export):
    chance = random.Random(5)
    story = crowded_story(chance)
    tab = visit(export([story]))
    for nodes in (8, 25, 60, 400) * 3:
        chosen = chance.choice([moment for moment in story.moments if moment.importance >= 0.3])
        since, until = (chosen.begin + timedelta(minutes=sign * chance.randrange(200)) for sign in (-1, 1))
        filters = dict(chance.sample([("who", chosen.agent), ("what", chosen.action.notation)], chance.randrange(3)))
        state = filters | {"since": since.isoformat(), "until": until.isoformat(), "level": "main", "nodes": nodes}
        tab.evaluate(
            "state => { location.hash = new URLSearchParams(state) }",
            state | {"moment": chosen.iri},
        )
        tab.wait_for_selector(f".chosen h4 :text-is('{chosen.headline}')")
        [expected] = Selection(**filters, since=since, until=until, min_importance=0.3).apply([story])
        assert tab.locator("#count").inner_text() == f"{len(expected.moments)} of 400 moments"
        assert set(headlines(tab)) <= {moment.headline for moment in expected.moments}
        assert len(labels(tab)) >= 2
        assert not piled_up(labels(tab))
        assert not piled_up(labels(tab, "#chart .callout text"))


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 3 * 3600), max_size=50), st.integers(0, 720), st.integers(720, 3 * 3600))
def test_the_volume_counts_each_post_of_the_period_once(tmp_path_factory, seconds, first, last):
    def at(second):
        return SEMI_FINAL.begin + timedelta(seconds=second)

    posts = tuple(replace(GOAL.evidence[0], key=str(n), time=at(second)) for n, second in enumerate(seconds))
    story = replace(SEMI_FINAL, moments=(replace(GOAL, evidence=posts, quoted=()),))
    folder = write_archive(tmp_path_factory.mktemp("volume"), [story])
    text = fourw.open(folder.path).export(folder.path / "page.html", since=at(first), until=at(last)).path.read_text()
    volume = json.loads(re.search(r'id="data">(.*)</script>', text)[1])["stories"][0]["volume"]
    within = [at(second) for second in (0, *seconds, 3 * 3600) if first <= second <= last]
    expected = Counter(time.timestamp() * 1000 // volume["step"] for time in within)
    assert dict(zip(accumulate(volume["gaps"]), volume["counts"], strict=True)) == expected


@needs_data
def test_a_real_match_can_be_explored(visit, tmp_path):
    built = fourw.build(min(DATA.glob("matches/*/posts.csv.gz"), key=lambda file: file.stat().st_size), tmp_path / "a")
    (tmp_path / "page.html").write_text(page(built.folder), encoding="utf-8")
    tab = visit((tmp_path / "page.html").as_uri())
    assert headlines(tab)[0] == built.story.moments[0].headline
    assert not piled_up(labels(tab))
    tab.locator("#graph-labels .person").first.click()
    tab.locator("#feed h4 button").first.click()
    assert tab.locator("#card h3").inner_text() in tab.locator(".evidence").inner_text()
    assert violations(tab) == []
