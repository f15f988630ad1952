"""The chart and the feed."""

from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from fourw_ontology.moment import Detail, Turn
from tests.explorer.reading import headlines, labels, piled_up, violations
from tests.stories import FINAL, FLOOD, SEMI_FINAL, STORIES

GOAL = SEMI_FINAL.moments[0]


def period(tab):
    state = parse_qs(urlsplit(tab.url).fragment)
    return [datetime.fromisoformat(state[end][0]) for end in ("since", "until")]


def test_the_feed_runs_in_either_order_at_each_level_of_detail(visit, everything):
    tab = visit(everything)
    moments = [moment for story in STORIES for moment in story.moments]
    assert headlines(tab) == [moment.headline for moment in moments]
    tab.get_by_role("button", name="Key moments").click()
    tab.get_by_role("button", name="Oldest first").click()
    assert headlines(tab) == [moment.headline for moment in reversed(moments) if moment.importance >= 0.6]


def test_times_are_in_the_readers_named_zone_until_they_choose_another(visit, everything):
    tab = visit(everything, zone="America/New_York", story="semi-final")
    first = tab.locator(".moment > time").first
    assert first.inner_text() == "10:12"
    assert "(America/New York)" in tab.locator("#standfirst").inner_text()
    tab.get_by_label("Times in").select_option("Pacific/Chatham")  # 12 h 45 min ahead, and so the next day.
    assert first.inner_text() == "02:57"
    assert tab.locator("#feed h3").first.text_content() == "Sunday, 3 May 2026"
    assert "03:00" in tab.locator("#chart .tick").all_text_contents()


def test_evidence_is_one_click_away(visit, everything):
    tab = visit(everything)
    tab.get_by_role("button", name=GOAL.headline).click()
    evidence = tab.locator(".evidence")
    for words in ("120 posts from 100 accounts", "95%", "No journalist has confirmed", "2 of the 120 posts"):
        assert words in evidence.inner_text()
    assert evidence.locator("blockquote").all_inner_texts() == [post.text for post in GOAL.evidence]
    assert evidence.locator("figcaption").last.inner_text() == "@terrace_tam · 14:12:10 · Open post"
    assert evidence.get_by_role("link").last.get_attribute("href") == GOAL.evidence[1].link
    assert "Inês Duarte" in evidence.locator("dt:text-is('Who') + dd").inner_text()
    assert "Ada Okafor" in evidence.locator("dt:text('Only named') + dd").inner_text()


def test_moments_lead_to_those_that_follow_or_revise_them(visit, export):
    first, denied, held, last = FLOOD.moments
    last = replace(last, revises=None)
    first = replace(first, leads_to=(held.iri, last.iri))
    denied = replace(denied, revises=first.iri, denials=(denied.evidence[1].key,))
    tab = visit(export([replace(FLOOD, moments=(first, denied, held, last))]), moment=first.iri)
    assert tab.locator(".chosen .badge").all_text_contents() == ["Revised later"]
    assert tab.locator("dt:text-is('Led to') + dd").inner_text() == f"Provisional: {last.headline}"
    tab.locator("dt:text-is('Revised by') + dd button").click()
    assert tab.locator("dt:text-is('Revises') + dd").inner_text() == first.headline
    assert tab.locator(".post:has-text('Disputes this') blockquote").inner_text() == "Not true: the bridge stands"


def test_every_status_but_reported_is_marked(visit, everything):
    badges = visit(everything).locator("#feed .badge").all_text_contents()
    assert badges == ["Confirmed", "Retracted", "Revised later", "Disputed", "Held for review", "Provisional"]


def test_brushing_filters_the_feed_and_redraws_the_network(visit, everything):
    tab = visit(everything, story="final")
    assert "Ada Okafor" in dict(labels(tab))
    box = tab.locator("#chart").bounding_box()
    tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + 100)  # The story is three hours long.
    tab.mouse.down()
    tab.mouse.move(box["x"] + box["width"] * 2 / 3, box["y"] + 100, steps=3)
    tab.mouse.up()
    assert headlines(tab) == [FINAL.moments[3].headline]
    assert set(dict(labels(tab))) == {"Inês Duarte", "Maja Lindqvist", "Harbour City", "Goal"}
    since, until = period(tab)
    assert abs(since - (FINAL.begin + timedelta(minutes=90))) < timedelta(seconds=30)
    assert abs(until - (FINAL.begin + timedelta(minutes=120))) < timedelta(seconds=30)
    tab.go_back()
    expect(tab.locator(".moment")).to_have_count(4)


def test_zooming_goes_from_weeks_to_a_minute_and_back(visit, everything):
    tab = visit(everything, moment=GOAL.iri)
    assert "9 May" in tab.locator("#chart .tick").all_text_contents()
    while tab.locator("#zoom-in").is_enabled():
        tab.locator("#zoom-in").click()
    assert period(tab) == [GOAL.begin - timedelta(seconds=30), GOAL.begin + timedelta(seconds=30)]
    assert "14:12:10" in tab.locator("#chart .tick").all_text_contents()
    while tab.locator("#zoom-out").is_enabled():
        tab.locator("#zoom-out").click()
    assert len(headlines(tab)) == 10


def test_the_chart_gives_the_rate_of_posts_and_opens_on_the_busy_part(visit, export):
    burst = tuple(
        replace(GOAL.evidence[0], key=f"burst:{number}", time=GOAL.begin + timedelta(seconds=number / 10))
        for number in range(1200)
    )
    tab = visit(export([replace(SEMI_FINAL, moments=(replace(GOAL, evidence=burst),))]))
    assert "at most 600 per minute" in tab.locator("#chart svg").get_attribute("aria-label")
    assert "14:11:59 to 14:13:55" in tab.locator("#chart svg").get_attribute("aria-label")  # Not the three hours.
    assert "1,202 posts" in tab.locator("#standfirst").inner_text()


def test_a_dot_on_the_chart_opens_its_moment(visit, everything):
    tab = visit(everything, story="flood")
    tab.locator("#chart .dot.disputed").hover()
    assert tab.locator("#chart-tip").inner_text() == "07:10 Disputed: Reported: Mill Bridge has collapsed"
    tab.locator("#chart .dot.disputed").click()
    assert tab.locator(".chosen h4").inner_text() == FLOOD.moments[1].headline


@pytest.mark.parametrize("count", [0, 1, 100])
def test_no_moments_one_moment_and_simultaneous_moments_all_draw(visit, export, count):
    moments = tuple(replace(GOAL, iri=f"{GOAL.iri}{number}", headline=f"Goal {number}") for number in range(count))
    story = replace(SEMI_FINAL, begin=GOAL.begin, end=GOAL.begin, moments=moments)
    tab = visit(export([story]))
    assert tab.locator("#chart .dot").count() == min(count, 3)
    assert "NaN" not in tab.locator("#chart").inner_html()
    assert not piled_up(labels(tab, "#chart .callout text"))
    assert tab.locator("#graph-empty").is_visible() == tab.locator("#feed .empty").is_visible() == (count == 0)
    if count == 100:
        tab.get_by_role("button", name="Show later moments").click()
    assert headlines(tab) == [moment.headline for moment in moments]


def test_an_archive_with_no_stories_says_so(visit, export):
    assert visit(export([])).locator("h1").inner_text() == "No stories yet"


def test_a_search_takes_its_words_in_any_order_and_says_how_far_it_looked(visit, everything):
    tab = visit(everything, q="silva card YELLOW")
    assert headlines(tab) == ["Yellow card: Silva"]
    assert "sample of the posts" in tab.locator("#found").inner_text()


def test_a_figure_is_charted_over_time_with_its_sources(visit, export):
    first = replace(FLOOD.moments[0], leads_to=())

    def count(number, figure, revises=None, counts="people", **more):
        details = tuple(Detail(*pair) for pair in {"figure": figure, "counts": counts, **more}.items())
        when, revises = first.begin + timedelta(minutes=20 * number), revises and f"{first.iri}{revises}"
        return replace(first, iri=f"{first.iri}{number}", begin=when, details=details, revises=revises)

    moments = (
        count(1, 12, bound="at least"),
        count(2, 90),  # A rival, which revises nothing.
        count(3, 40, 1, source="the council"),
        count(4, 7, counts="boats"),
    )
    tab = visit(export([replace(FLOOD, moments=moments)]), view="figures")
    assert tab.locator("#figures h2").all_inner_texts() == ["People", "Boats"]
    assert tab.locator("#figures li button").all_inner_texts() == ["at least 12", "90", "40", "7"]
    assert "the council" in tab.locator("#figures li").nth(2).inner_text()
    assert tab.locator("#figures .dot").evaluate_all("dots => dots.map(dot => dot.matches('.key'))") == [
        True,
        False,
        True,
    ]
    assert violations(tab) == []
    tab.locator("#figures").get_by_role("button", name="40").click()
    assert tab.locator(".chosen > time").inner_text() == "07:30"


def test_a_disputed_report_shows_what_became_of_it(visit, export):
    rumour = FLOOD.moments[1]
    turns = [("reported", 9, None), ("denied", 4, "the police"), ("reported afresh", 20, None)]
    history = tuple(
        Turn(rumour.begin + timedelta(minutes=5 * place), kind, voices, source=source)
        for place, (kind, voices, source) in enumerate(turns)
    )
    tab = visit(export([replace(FLOOD, moments=(replace(rumour, history=history),))]))
    assert tab.locator(".turns li").all_inner_texts() == [
        "07:10 Reported by 9 voices",
        "07:15 Denied by 4 voices, citing the police",
        "07:20 Reported afresh by 20 voices",
    ]
