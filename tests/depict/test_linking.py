from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fourw_ontology.domain import Domain
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Mention
from fourw_understanding.depict import known_names, open_source, understand
from fourw_understanding.depict.extrapolation import score
from tests.depict.making import FOOTBALL, by_name, iri, moment, sample, spotted, story
from tests.depict.world import NORWAY, PERU, RESERVES, SPOTTED, TEXTS, UNNAMED

WIKI = "https://en.wikipedia.org/wiki/"


@pytest.fixture
def source(snapshot):
    return open_source(str(snapshot))


@pytest.fixture
def found(source):
    return by_name(understand(story(), sample(), FOOTBALL, source))


def test_a_country_in_a_match_is_its_team(found):
    assert (found["Norway"].kind, found["Norway"].article) == ("organisation", WIKI + "Norway_national_football_team")
    assert (found["Ghana"].kind, found["Ghana"].article, found["Ghana"].coordinates) == ("organisation", None, None)


def test_a_side_with_no_article_is_not_linked_to_its_country(source):
    texts = [*TEXTS, *(f"Party in Sweden {number}" for number in range(9))]
    side = by_name(understand(story([("Sweden", "unknown"), *SPOTTED[1:]]), sample(texts), FOOTBALL, source))["Sweden"]
    assert (side.kind, side.article) == ("organisation", None)


def test_the_namesake_whom_a_dated_page_lists_is_chosen(found):
    assert found["Leif Moland"].article == WIKI + "Leif_Moland_(footballer,_born_2004)"
    assert found["Eirik Solvang"].aliases == ("Solvang",)
    assert found["Eirik Solvang"].iri == "urn:fourw:participant:wikidata:Q900"


def test_namesakes_stay_unlinked_without_a_dated_page(source):
    found = by_name(understand(story(), sample(day=datetime(2029, 1, 1, tzinfo=UTC)), FOOTBALL, source))
    assert found["Leif Moland"].article is found["Solvang"].article is None
    assert found["Jonas Brekkestad"].article == WIKI + "Jonas_Brekkestad"


@pytest.mark.parametrize("name", ["Dag Rennemo", "Marta Paredano", "Pablo Sinarticulo"])
def test_a_painter_a_relative_and_a_player_with_no_article_are_kept_unlinked(found, name):
    assert found[name].article is None


def test_nicknames_and_accents_resolve(found):
    assert found["Luis Paredano"].aliases == ("Chispa",)
    assert found["Håkon Ødegrav"].article == WIKI + "H%C3%A5kon_%C3%98degrav"


def test_attributes_carry_their_source_and_link_to_participants(found):
    lines = {(line.name, line.value): line for line in found["Eirik Solvang"].attributes}
    assert lines["plays_for", "Norway national team"].participant == found["Norway"].iri
    assert lines["plays_for", "Fjordby"].participant is None
    assert {line.source for line in lines.values()} == {WIKI + "Eirik_Solvang"}


def test_both_sides_and_the_manager_are_extrapolated_but_not_todays_players(found):
    assert {name for name, one in found.items() if one.expected} == {*UNNAMED, "Gert Haldorp"}
    assert not set(RESERVES) & set(found)


def test_those_who_take_part_rank_above_those_talked_about(found):
    assert list(found)[:2] == ["Norway", "Peru"]
    assert max(found[name].rank for name in NORWAY + PERU) < min(found["Kofi Adjeman"].rank, found["Ghana"].rank)
    assert [one.rank for one in found.values()] == list(range(1, len(found) + 1))


def test_known_names_give_sides(source):
    sides = {name.name: name.side for name in known_names(spotted(), sample(), FOOTBALL, source)}
    assert [sides[name] for name in NORWAY + PERU] == ["Norway"] * 6 + ["Peru"] * 6
    assert sides["Pablo Sinarticulo"] is None
    assert "Kofi Adjeman" not in sides


def test_link_communities_find_people_too(source):
    found = by_name(understand(story(), sample(), FOOTBALL, source, extrapolator="communities"))
    assert set(UNNAMED) <= set(found)
    assert not set(RESERVES) & set(found)
    assert not set(UNNAMED) & set(by_name(understand(story(), sample(), FOOTBALL, source, extrapolator="none")))
    with pytest.raises(FourwError, match="attributes, communities"):
        understand(story(), sample(), FOOTBALL, extrapolator="guess")


def test_two_spellings_of_one_person_merge_in_every_moment(source):
    names = [*SPOTTED, ("Eirik Solvang", "person")]
    mentions = (Mention(iri("Solvang"), 0.75), Mention(iri("Eirik Solvang"), 0.5))
    goal = moment("goal", headline="Goal: Solvang, as Eirik Solvang does", agent=iri("Solvang"), mentions=mentions)
    done = understand(story(names, goal), sample(), FOOTBALL, source)
    scorer = by_name(done)["Eirik Solvang"]
    assert [one.name for one in done.participants].count("Eirik Solvang") == 1
    assert (done.moments[0].agent, done.moments[0].mentions) == (scorer.iri, (Mention(scorer.iri, 0.75),))
    assert done.moments[0].headline == "Goal: Eirik Solvang, as Eirik Solvang does"


def test_the_venue_is_linked_placed_and_inherited(source):
    done = understand(story(SPOTTED, moment("goal", "watching in Oslo")), sample(), FOOTBALL, source)
    venue = by_name(done)["Lakeside Arena"]
    assert (venue.kind, venue.coordinates, venue.within[0].name) == ("place", (43.6, -79.4), "Toronto")
    assert (done.moments[0].places, done.moments[0].inherited_place) == ((), venue.iri)


def test_the_order_of_posts_does_not_matter(snapshot):
    stories = [
        understand(story(), sample(texts), FOOTBALL, open_source(str(snapshot))) for texts in (TEXTS, TEXTS[::-1])
    ]
    assert stories[0] == stories[1]


def test_a_story_with_no_names_or_posts_is_left_as_it_is(source):
    for texts in ([], ["nothing"]):
        assert understand(story([]), sample(texts), FOOTBALL, source) == story([])


def test_the_score_is_equation_3_2():
    resolved = [{"is": {"rower"}, "rows_for": {"vale", "wales"}}, {"is": {"cox"}, "rows_for": {"vale"}}]
    candidate = {"is": {"rower"}, "rows_for": {"vale"}, "lives_in": {"bath"}}
    # The similarities are (1 + 1/2) / 2 and (0 + 1) / 2, and ln 3 / ln 9 is a half.
    assert score(candidate, resolved, 3, 9) == pytest.approx(0.3125)
    assert score(candidate, resolved, 1, 9) == 0


LEADERS = [("Piet Varga", "person"), ("Mara Lindholt", "person"), ("Sana Okoro", "person")]


@pytest.mark.parametrize(
    ("month", "titled", "holder"),
    [
        (6, ["Prime Minister Piet Varga", "former Prime Minister Mara Lindholt"], "Piet Varga"),
        (6, ["Prime Minister Varga", "Prime Minister Lindholt"], None),  # The office changes hands.
        (6, ["Prime Minister Varga", "the next Prime Minister, Piet Varga,"], None),
        (3, ["Prime Minister Mara Lindholt"], "Mara Lindholt"),
        (3, ["Prime Minister Sana Okoro"], None),  # The dates say that she is not, yet.
        (3, ["Piet Varga", "Sana Okoro"], None),  # Who holds it today is no evidence.
    ],
)
def test_a_title_is_an_alias_only_where_posts_and_dates_agree(source, month, titled, holder):
    texts = [f"{name} speaks on {topic}" for name in titled for topic in ("tax", "rail", "schools", "fish")]
    texts += [f"{name} is a politician in Norland" for name, _ in LEADERS]
    names = known_names(
        spotted(LEADERS), sample(texts, datetime(2031, month, 9, tzinfo=UTC)), Domain("politics"), source
    )
    assert len(names) == 3
    assert [name.name for name in names if "Prime Minister" in name.aliases] == ([holder] if holder else [])


def test_a_name_from_the_users_list_keeps_its_mark(source):
    listed = replace(story(), participants=tuple(replace(one, expected=True) for one in spotted()))
    assert by_name(understand(listed, sample(), FOOTBALL, source))["Dag Rennemo"].expected


def test_from_posts_alone_those_named_beside_the_actors_rank_above_the_famous():
    actors, famous, quiet = NORWAY[:3], "Kofi Adjeman", PERU[0]
    names = [("Norway", "unknown"), ("Peru", "unknown"), *((name, "person") for name in (famous, *actors, quiet))]
    texts = [*(f"{famous} is the best, part {number}" for number in range(30)), f"{quiet} tackles {actors[0]}"]
    moments = [moment("goal", agent=iri(name)) for name in actors]
    assert list(by_name(understand(story(names, *moments), sample(texts), FOOTBALL)))[2:] == [*actors, quiet, famous]


@pytest.mark.parametrize(("name", "kind"), [("Lions", "unknown"), ("Farmers", "unknown"), ("Brasa", "person")])
def test_a_nickname_or_surname_is_not_linked_to_whoever_has_it_as_a_name(source, name, kind):
    texts = [*TEXTS, f"{name} are a football club and a political party", f"{name} is a footballer"]
    assert by_name(understand(story([*SPOTTED, (name, kind)]), sample(texts), FOOTBALL, source))[name].article is None


NAMES = st.sampled_from([name for name, _ in SPOTTED]) | st.text("aÉ(*|\\'.😀 ", min_size=1, max_size=6).filter(
    str.strip
)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(NAMES, st.sampled_from(["person", "organisation", "place", "unknown"])), min_size=1, max_size=12)
)
def test_whatever_the_names_every_reference_is_to_a_participant(source, names):
    names = list({iri(name): (name, kind) for name, kind in names}.values())
    moments = [moment(f"in {name}", agent=iri(name), mentions=(Mention(iri(name), 1),)) for name, _ in names]
    done = understand(story(names, *moments), sample([*TEXTS, *(f"at {name}" for name, _ in names)]), FOOTBALL, source)
    iris = [one.iri for one in done.participants]
    used = {iri for one in done.moments for iri in (one.agent, one.mentions[0].participant, *one.places)}
    values = {line.participant for one in done.participants for line in one.attributes if line.participant}
    assert len(set(iris)) == len(iris)
    assert used | values <= set(iris)
