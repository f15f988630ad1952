"""Phones, keyboards, dark mode and screen readers."""

import pytest
from playwright.sync_api import expect

from fourw_kg.explorer import page
from tests.explorer.reading import DESKTOP, PHONE, headlines, labels, piled_up, violations
from tests.stories import DUARTE, FINAL, write_archive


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
    assert tab.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_colours_follow_the_system_unless_the_address_says_otherwise(visit, everything):
    tab = visit(everything, scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert tab.evaluate(background) == "rgb(21, 23, 26)"
    tab.get_by_label("Colours").select_option("light")
    assert tab.evaluate(background) == "rgb(255, 255, 255)"


def test_a_phone_shows_one_view_at_a_time(visit, everything):
    tab = visit(everything, size=PHONE, story="final")
    assert not tab.locator("#network").is_visible()
    tab.get_by_role("button", name="Network", exact=True).click()
    assert not piled_up(labels(tab))
    tab.locator("#graph-labels").get_by_role("button", name="Goal").first.click()
    tab.get_by_role("button", name="Timeline").click()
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
    tab.locator("#card").get_by_role("button", name="Substitution by Ada Okafor").press("Enter")
    assert headlines(tab) == [FINAL.moments[2].headline]


def test_on_a_phone_a_name_in_the_network_opens_its_card(visit, everything):
    tab = visit(everything, size=PHONE, story="final", view="network")
    tab.locator("#graph-labels").get_by_role("button", name="Inês Duarte").click()
    expect(tab.locator("#card h3")).to_be_in_viewport()


@pytest.mark.parametrize("view", ["network", "map"])
def test_a_finger_on_the_network_or_map_scrolls_the_page(visit, tmp_path, view):
    (tmp_path / "page.html").write_text(page(write_archive(tmp_path / "archive")), encoding="utf-8")
    tab = visit((tmp_path / "page.html").as_uri(), size=PHONE, view=view)
    tab.locator("#columns").evaluate("node => node.scrollIntoView()")
    before, touch = tab.evaluate("scrollY"), tab.context.new_cdp_session(tab)
    for step in range(10):
        points = [{"x": 30, "y": 250 + 15 * step}]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.wait_for_timeout(500)
    assert tab.evaluate("scrollY") < before - 60


def test_the_network_is_a_few_keys_away_and_a_run_of_arrows_is_one_step_back(visit, everything):
    tab = visit(everything)
    for key in ("Tab", "Enter", "Tab"):
        tab.keyboard.press(key)
    assert tab.evaluate("document.activeElement.closest('#network') !== null")
    before = tab.evaluate("history.length")
    for _ in range(3):
        tab.locator("#who").press("ArrowDown")
    assert tab.evaluate("[history.length, document.getElementById('who').selectedIndex]") == [before + 1, 3]
