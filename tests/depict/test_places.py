import subprocess
import sys
from dataclasses import replace

import pytest

from fourw_kg.selection import Selection
from fourw_ontology.cast import Cast
from fourw_ontology.domain import Domain
from fourw_ontology.moment import Mention
from fourw_ontology.participant import Participant
from fourw_understanding.depict import understand
from tests.depict.making import FOOTBALL, by_name, iri, moment, sample, story

NEWS = Domain("news", cast=Cast(one_place=True))


def understood(names, texts, *moments, domain=NEWS):
    posts = sample([f"{text} {number}" for text in texts for number in range(3)])
    return understand(story([(name, "unknown") for name in names], *moments), posts, domain)


def at(*names):
    """A moment reported at each place."""
    return [moment(headline=name, places=(iri(name),)) for name in names]


def regions(place):
    return [region.name for region in place.within]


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


def test_a_moment_inherits_the_venue_unless_it_reports_or_names_another_place():
    naming = [moment(mentions=(Mention(iri(name), 0.5),)) for name in ("Otley", "England")]
    texts = ["Floods in Leeds", "Rain in England", "Sirens in Otley"]
    done = understood(["Leeds", "Otley", "England"], texts, *at("Leeds", "Leeds"), *naming, moment())
    leeds = by_name(done)["Leeds"].iri
    assert [one.inherited_place for one in done.moments] == [None, None, None, leeds, leeds]
    assert [one.headline for one in Selection(where="Leeds").apply([done])[0].moments] == ["Leeds", "Leeds"]


@pytest.mark.parametrize(
    ("domain", "sites"), [(NEWS, ["Leeds", "Bristol"] * 2), (Domain("politics"), ["Leeds", "Leeds"])]
)
def test_no_venue_is_inherited_by_a_story_that_has_none(domain, sites):
    done = understood(["Leeds", "Bristol"], ["News"], moment("News"), *at(*sites), domain=domain)
    assert done.moments[0].inherited_place is None


def test_a_landmark_lies_within_the_city_that_its_posts_name():
    names = ["Leeds", "Bristol", "Corn Hall", "Castle Quay", "Leeds's Town Hall", "Far Moor"]
    texts = [*(f"Rain {word} #LeedsFlood" for word in "abcdefg"), "Corn Hall shut #leedsflood", "Far Moor is dry"]
    texts += [f"Corn Hall {word}" for word in "abcde"] + ["Castle Quay, Bristol, is shut", "The cafe in Leeds is shut"]
    built = story([(name, "unknown") for name in names], *at(*names, "cafe"))
    built = replace(built, participants=(*built.participants, Participant(iri("cafe"), "cafe", is_named=False)))
    done = understand(built, sample([f"{text} {number}" for text in texts for number in range(2)]), NEWS)
    found = Selection(where="Leeds").apply([done])[0].moments
    assert [one.headline for one in found] == ["Leeds", "Corn Hall", "Leeds's Town Hall", "cafe"]
    assert regions(by_name(done)["Castle Quay"]) == ["Bristol", "England", "United Kingdom"]
    assert regions(by_name(done)["Far Moor"]) == []


@pytest.mark.parametrize(("beside", "region"), [("Edmonton", "Alberta"), ("Aberdeen", "Scotland")])
def test_a_small_town_is_settled_by_the_storys_other_places(beside, region):
    names = [beside, region, "Banff"]
    assert regions(by_name(understood(names, ["News"], *at(*names)))["Banff"])[0] == region


def test_a_person_stays_a_person_whatever_the_posts_believe_in():
    built = story([("Florence", "person")], *at("Florence"))
    done = understand(built, sample([f"We believe in Florence {number}" for number in range(5)]), NEWS)
    assert (done.participants[0].kind, done.participants[0].coordinates) == ("person", None)


def test_a_nationality_is_no_participant_unless_its_people_have_a_role():
    hurt = moment(patient=iri("Canadians"), mentions=(Mention(iri("Swedish"), 0.5),))
    done = understood(["Swedish", "Canadians"], ["Canadians hurt on a Swedish ferry"], hurt)
    assert [(one.name, one.is_named) for one in done.participants] == [("Canadians", False)]
    assert (done.moments[0].patient, done.moments[0].mentions) == (done.participants[0].iri, ())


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
