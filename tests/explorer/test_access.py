"""Phones, keyboards, dark mode and screen readers."""

import pytest

from tests.explorer.reading import DESKTOP, PHONE, headlines, labels, piled_up, violations
from tests.stories import DUARTE, FINAL


@pytest.mark.parametrize(
    ("size", "scheme", "state"),
    [
        (DESKTOP, "light", {"moment": FINAL.moments[3].iri}),
        (DESKTOP, "dark", {"who": DUARTE.iri, "moment": FINAL.moments[3].iri, "view": "map"}),
        (PHONE, "light", {"who": DUARTE.iri, "moment": FINAL.moments[3].iri}),
        (PHONE, "dark", {"view": "network"}),
    ],
)
def test_axe_finds_nothing_and_nothing_spills_sideways(visit, everything, size, scheme, state):
    tab = visit(everything, size=size, scheme=scheme, **state)
    tab.locator("#save summary").click()
    assert violations(tab) == []
    assert tab.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_colours_follow_the_system_unless_the_address_says_otherwise(visit, everything):
    tab = visit(everything, scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert tab.evaluate(background) == "rgb(21, 23, 26)"
    tab.get_by_label("Colours").select_option("light")
    assert tab.evaluate(background) == "rgb(255, 255, 255)"


def test_a_phone_shows_one_view_at_a_time(visit, everything):
    tab = visit(everything, size=PHONE, story="final")
    assert not tab.locator("#network").is_visible()
    tab.get_by_role("button", name="Network", exact=True).tap()
    assert not piled_up(labels(tab))
    tab.locator("#graph-labels").get_by_role("button", name="Goal").tap()
    tab.get_by_role("button", name="Timeline").tap()
    assert headlines(tab) == [FINAL.moments[0].headline, FINAL.moments[3].headline]


def test_the_keyboard_reaches_moments_nodes_and_edges(visit, everything):
    tab = visit(everything, story="final")

    def press(text):
        for _ in range(80):
            tab.keyboard.press("Tab")
            if tab.evaluate("document.activeElement.textContent") == text:
                return tab.keyboard.press("Enter")
        pytest.fail(f"{text} cannot be reached")

    press(FINAL.moments[0].headline)
    assert tab.locator(".evidence").is_visible()
    assert tab.evaluate("document.activeElement.textContent") == FINAL.moments[0].headline
    tab.keyboard.press("Enter")
    press("Silva")
    assert len(headlines(tab)) == 2
    tab.locator("#card").get_by_role("button", name="Ada Okafor", exact=True).press("Enter")
    assert headlines(tab) == [FINAL.moments[2].headline]
