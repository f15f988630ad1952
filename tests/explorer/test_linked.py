"""The network, the map, the card and the filters, and how each leads to the others."""

from dataclasses import replace
from statistics import fmean

import pytest
from playwright.sync_api import expect

from fourw_kg.selection import Selection
from tests.explorer.reading import headlines, labels, piled_up
from tests.stories import DUARTE, FINAL, FINAL_SILVA, FLOOD, MAYOR, NORTHLAND, SEMI_FINAL, STORIES


def node_centres(tab):
    """Where the network has drawn each node, within its frame."""
    nodes = tab.evaluate("import('fourw/network.js').then(m => m.onScreen().nodes.map(n => [n.text, n.x, n.y]))")
    return {text: (x, y) for text, x, y in nodes}


def click_between(tab, *names):
    x, y = map(fmean, zip(*(node_centres(tab)[name] for name in names), strict=True))
    tab.locator("#graph").click(position={"x": x, "y": y})


def test_clicking_a_node_or_an_edge_filters_the_timeline(visit, everything):
    tab = visit(everything, story="final")
    click_between(tab, "Maja Lindqvist")
    assert headlines(tab) == [FINAL.moments[0].headline, FINAL.moments[3].headline]
    click_between(tab, "Maja Lindqvist", "Goal")
    assert headlines(tab) == [FINAL.moments[0].headline]  # In the other goal she was only named.
    assert "Maja Lindqvist → Goal" in tab.locator("#chips").inner_text()


def test_choosing_a_moment_lights_up_its_participants_where_they_stand(visit, everything):
    tab = visit(everything, story="final")
    before = node_centres(tab)
    tab.get_by_role("button", name=FINAL.moments[2].headline).click()
    lit = set(dict(labels(tab, "#graph-labels button:not(.faint)")))
    assert lit == {"Ada Okafor", "Silva", "Substitution"}
    assert all(centre == pytest.approx(before[name], abs=1) for name, centre in node_centres(tab).items())


def test_a_chosen_moments_participants_join_the_network_without_moving_the_rest(visit, everything):
    tab = visit(everything, nodes=8)
    before = node_centres(tab)
    assert "Ada Okafor" not in before
    tab.get_by_role("button", name=FINAL.moments[2].headline).dispatch_event("click")
    assert {"Ada Okafor", "Silva", "Substitution"} <= set(dict(labels(tab, "#graph-labels button:not(.faint)")))
    after = node_centres(tab)
    assert [round(after[name][0]) for name in before] == [round(x) for x, _ in before.values()]


def test_the_layout_repeats_and_has_levels_of_detail(visit, everything):
    tab = visit(everything, nodes=8, named="on")
    assert 4 < len(node_centres(tab)) <= 8
    tab.get_by_label("Detail", exact=False).last.press("End")
    first = node_centres(tab)
    assert len(labels(tab)) > 12
    assert not piled_up(labels(tab))
    tab.reload()
    tab.wait_for_selector("body.ready")
    assert node_centres(tab) == first


def test_an_arrow_carries_its_action_and_being_named_is_a_layer(visit, everything):
    tab = visit(everything, story="final")
    assert tab.locator("#legend li").all_inner_texts() == ["Person", "Action", "Did what, to whom"]
    tab.get_by_label("Named together").check()
    assert {"Organisation", "Named together"} < set(tab.locator("#legend li").all_inner_texts())
    tab.locator("#graph-labels").get_by_role("button", name="Substitution").click()
    assert "Ada Okafor → Substitution → Silva" in tab.locator("#chips").inner_text()
    assert headlines(tab) == [FINAL.moments[2].headline]
    assert visit(everything, story="semi-final").get_by_label("Named together").is_checked()  # It has little else.


def test_the_network_grows_in_place_as_the_reader_steps_or_plays(visit, everything):
    tab = visit(everything, story="final")
    whole = node_centres(tab)
    tab.get_by_label("One moment on").click()
    assert set(node_centres(tab)) == {"Maja Lindqvist", "Goal"}
    tab.get_by_label("One moment on").click()
    assert FINAL.moments[2].headline in tab.locator("#step-shown").inner_text()
    assert set(node_centres(tab)) == {"Maja Lindqvist", "Goal", "Ada Okafor", "Silva"}
    assert node_centres(tab)["Silva"] == pytest.approx(whole["Silva"], abs=1)
    tab.get_by_role("button", name="Play").click()
    expect(tab.locator("#step-shown")).to_contain_text(FINAL.moments[3].headline)
    expect(tab.locator("#step-shown")).to_have_text("All moments")
    expect(tab.locator("#play")).to_have_text("Play")


def test_another_story_keeps_only_the_filters_that_fit_it(visit, everything):
    tab = visit(everything, story="final", who=DUARTE.iri, what="goal", level="key")
    tab.locator("#story").select_option("flood")
    assert headlines(tab) == [FLOOD.moments[3].headline]
    assert tab.locator("#chips .chip").all_inner_texts() == ["Story: flood", "Who: Inês Duarte"]


FILTERS = [
    ("story", "flood", Selection(stories=("flood",))),
    ("who", FINAL_SILVA.iri, Selection(who=FINAL_SILVA.iri)),
    ("what", "goal", Selection(what="goal")),
    ("what", "subject:cards", Selection(what="cards")),
    ("where", NORTHLAND.iri, Selection(where="Northland")),
    ("status", "disputed", Selection(status=("disputed",))),
    ("q", "INES", Selection(text="INES")),
    ("q", 'silva "yellow card"', Selection(text='silva "yellow card"')),
]


def test_filters_agree_with_the_command_lines_and_live_in_the_address(visit, everything):
    tab, colleague = visit(everything), visit(everything)
    for control, value, selection in FILTERS:
        field = tab.locator(f"#{control}")
        field.fill(value) if control == "q" else field.select_option(value)
        expected = [moment.headline for story in selection.apply(STORIES) for moment in story.moments]
        assert 0 < len(expected) < 10
        assert headlines(tab) == expected
        colleague.goto(tab.url)
        expect(colleague.locator(f"#{control}")).to_have_value(value)
        assert headlines(colleague) == expected
        tab.locator("#chips button").click()


def test_an_address_with_nonsense_still_draws(visit, everything):
    nonsense = dict.fromkeys(["since", "until", "tz", "level", "moment", "view", "nodes", "order"], "constructor")
    assert len(headlines(visit(everything, **nonsense))) == 10
    tab = visit(everything, who="nobody", link="x", where="__proto__")
    assert headlines(tab) == []
    tab.get_by_role("button", name="Clear all").click()
    assert len(headlines(tab)) == 10


def test_the_card_gives_a_profile_and_what_was_said_before_and_now(visit, everything):
    tab = visit(everything, story="final")
    tab.locator("#graph-labels").get_by_role("button", name="Inês Duarte").click()
    card = tab.locator("#card")
    for words in ("Duarte, @inesduarte", "final\xa01", "semi-final, flood", "wiki.example, as it stood on 1 May 2026"):
        assert words in card.inner_text()
    assert card.locator("dt:text('Plays for') + dd").inner_text() == "Harbour City"
    assert "Source not recorded, with no date. It may not have held" in card.inner_text()
    assert card.get_by_role("link", name="Wikipedia").get_attribute("href") == DUARTE.article
    # Her goal in the earlier story is on the same subject; the booking in between is not.
    said = [SEMI_FINAL.moments[0], FINAL.moments[3]]
    assert card.locator("blockquote").all_inner_texts() == [moment.evidence[0].text for moment in said]
    card.get_by_role("button", name=said[0].headline).click()
    assert tab.locator(".chosen h4").inner_text() == said[0].headline


def test_an_action_that_is_only_held_is_marked_on_the_card(visit, everything):
    tab = visit(everything, who=MAYOR.iri)
    assert "Wrongdoing (disputed or held)" in tab.locator("dt:text('Reported actions') + dd").inner_text()


def test_the_map_filters_by_place_and_appears_only_with_coordinates(visit, everything, export):
    tab = visit(everything, story="flood")
    tab.get_by_role("button", name="Map", exact=True).click()
    assert tab.locator("#places li").all_inner_texts() == ["Port Ellery 3", "Mill Bridge 2"]
    assert set(dict(labels(tab, "#map-labels button"))) == {"Mill Bridge", "Port Ellery"}
    tab.locator("#map-labels").get_by_role("button", name="Mill Bridge").click()
    assert headlines(tab) == [moment.headline for moment in FLOOD.moments[:2]]
    unplaced = replace(FLOOD, participants=tuple(replace(who, coordinates=None) for who in FLOOD.participants))
    named = replace(FLOOD, moments=tuple(replace(moment, places=()) for moment in FLOOD.moments))
    tab = visit(export([named]), view="map")
    tab.locator("#places").get_by_role("button", name="Port Ellery").click()
    assert tab.locator("#chips").inner_text() == "Who: Port Ellery"  # Being named is not being where it happened.
    tab = visit(export([unplaced]), view="map")
    assert tab.locator("#views button:visible").all_inner_texts() == ["Network"]


def test_the_map_lists_what_it_cannot_draw_and_each_count_is_what_a_click_gives(visit, export):
    people = tuple(replace(who, coordinates=None) if who.name == "Mill Bridge" else who for who in FLOOD.participants)
    tab = visit(export([FINAL, replace(FLOOD, participants=people)]), view="map", level="")
    listed = ["Port Ellery 3", "Quayside Park (venue, not reported)", "Mill Bridge 2 (in Port Ellery, not drawn)"]
    assert tab.locator("#places li").all_inner_texts() == listed
    tab.locator("#places").get_by_role("button", name="Mill Bridge").click()
    assert (len(headlines(tab)), tab.locator("#places li").first.inner_text()) == (2, "Port Ellery 3")
    tab.locator("#places").get_by_role("button", name="Port Ellery").click()
    assert len(headlines(tab)) == 3


def test_a_story_with_no_places_has_no_map_though_another_has(visit, export):
    unplaced = replace(FINAL, moments=tuple(replace(moment, inherited_place=None) for moment in FINAL.moments))
    tab = visit(export([unplaced, FLOOD]), view="map", story="final")
    expect(tab.locator("#network")).to_be_visible()
    expect(tab.get_by_role("button", name="Map", exact=True)).to_be_hidden()
