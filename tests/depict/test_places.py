import subprocess
import sys

import pytest

from fourw_ontology.cast import Cast
from fourw_ontology.domain import Domain
from fourw_understanding.depict import understand
from tests.depict.making import FOOTBALL, by_name, moment, sample, story

NEWS = Domain("news", cast=Cast(one_place=True))


def understood(names, texts, *moments, domain=NEWS):
    posts = sample([f"{text} {number}" for text in texts for number in range(3)])
    return understand(story([(name, "unknown") for name in names], *moments), posts, domain)


def test_what_happens_in_london_happens_in_england():
    found = by_name(understood(["London", "England"], ["A fire in London", "Rain in England"]))
    assert found["London"].coordinates == pytest.approx((51.51, -0.13), abs=0.01)
    assert [region.name for region in found["London"].within] == ["England", "United Kingdom"]
    assert found["London"].within[0].iri == found["England"].iri


def test_a_city_with_a_namesake_is_placed_only_when_the_story_says_which():
    assert by_name(understood(["Valencia"], ["A fire in Valencia"]))["Valencia"].coordinates is None
    found = by_name(understood(["Valencia", "Venezuela"], ["A fire in Valencia, Venezuela"]))
    assert found["Valencia"].within[-1].name == "Venezuela"


def test_a_person_who_shares_a_citys_name_is_not_placed():
    found = by_name(understood(["Lincoln"], ["Lincoln says that the bridge is safe"]))
    assert (found["Lincoln"].kind, found["Lincoln"].coordinates) == ("unknown", None)


def test_a_moment_has_the_place_reported_or_else_the_venue():
    texts = ["Floods in Leeds", "Rescue in central Leeds", "Shelter in #Leeds", "A march in Bristol"]
    march = moment("Crowds in Bristol", "A march in Bristol's centre", "Big march")
    arrest = moment("Man born in Bristol held", "He lives in Bristol", "I am in Bristol", "Arrest made")
    done = understood(["Leeds", "Bristol"], texts, march, arrest)
    found = by_name(done)
    assert (done.moments[0].places, done.moments[0].inherited_place) == ((found["Bristol"].iri,), None)
    assert (done.moments[1].places, done.moments[1].inherited_place) == ((), found["Leeds"].iri)


@pytest.mark.parametrize(
    ("domain", "texts"), [(NEWS, ["Floods in Leeds", "Floods in Bristol"]), (Domain("politics"), ["A speech in Leeds"])]
)
def test_no_venue_is_inherited_by_a_story_that_has_none(domain, texts):
    assert understood(["Leeds", "Bristol"], texts, moment("News"), domain=domain).moments[0].inherited_place is None


def test_in_a_match_countries_are_teams_unless_it_is_played_there():
    texts = ["Norway lead", "Peru attack", "Ghana are next", "What a night in Canada"]
    found = by_name(understood(["Norway", "Peru", "Ghana", "Canada"], texts, domain=FOOTBALL))
    assert [one.kind for one in found.values()] == ["organisation"] * 3 + ["place"]
    assert found["Norway"].coordinates is None


def test_without_a_source_no_heavy_library_is_loaded():
    code = (
        "import sys; from tests.depict.making import *; from fourw_understanding.depict import understand;"
        "understand(story(), sample(), FOOTBALL); print({'nltk', 'requests', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_country_under_two_names_is_one_side():
    found = by_name(understood(["Norge", "Norway", "Peru"], ["Norge lead", "Peru attack"], domain=FOOTBALL))
    assert [(one.name, one.kind, one.aliases) for one in found.values()] == [
        ("Norway", "organisation", ("Norge",)),
        ("Peru", "organisation", ()),
    ]


def test_a_small_town_is_not_taken_for_its_namesake_across_the_world():
    found = by_name(
        understood(
            ["Colorado", "Jamestown", "Pueblo"], ["Floods in Colorado", "Cut off in Jamestown", "Rain in Pueblo"]
        )
    )
    assert (found["Jamestown"].kind, found["Jamestown"].coordinates) == ("place", None)
    assert [region.name for region in found["Pueblo"].within] == ["Colorado", "United States"]
