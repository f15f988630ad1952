"""What a server adds: SPARQL, live updates, and saving a view as a page."""

from dataclasses import replace
from datetime import timedelta

import httpx
import pytest
from playwright.sync_api import expect

from fourw_kg.questions import QUESTIONS
from tests.analysis.test_folding import SPELLINGS, SPELT
from tests.explorer.reading import headlines, rows, saved, violations
from tests.servers import serving
from tests.stories import DUARTE, FINAL, FINAL_SILVA, FLOOD, HARBOUR, MAYOR, NORTHLAND, OKAFOR, posts_of, write_archive


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(write_archive(tmp_path_factory.mktemp("served") / "archive").path) as found:
        yield found


def answered(tab):
    expect(tab.locator("#query-status")).not_to_have_text("Running…", timeout=30_000)
    return tab.locator("#query-status").inner_text()


def run(tab, sparql):
    tab.locator(".CodeMirror-code").click()
    tab.keyboard.press("Control+a")
    tab.keyboard.type(sparql)
    tab.keyboard.press("Control+Enter")
    return answered(tab)


def test_each_named_question_answers_with_one_click(visit, address):
    tab = visit(address, view="query", story="final", who=DUARTE.iri, moment=FINAL.moments[3].iri)
    tab.wait_for_selector(".CodeMirror")
    for question in QUESTIONS.values():
        tab.get_by_role("button", name=question.title).click()
        expect(tab.locator(".CodeMirror-code")).to_contain_text(question.title)
        assert " row" in answered(tab), question.name
        table = tab.locator("#results").inner_html()
        tab.locator(".CodeMirror-code").press("Control+End")
        tab.keyboard.type(" ")
        expect(tab.locator("#parameters")).to_be_hidden()
        tab.keyboard.press("Control+Enter")
        assert "no term" not in answered(tab), question.name
        assert tab.locator("#results").inner_html() == table, f"{question.name} changes when it is edited"
        tab.locator("#questions summary").click()


def test_results_lead_to_moments_and_save_as_csv(visit, address):
    tab = visit(address, view="query", story="flood", tz="Europe/Rome", scheme="dark")
    tab.wait_for_selector(".CodeMirror")
    tab.get_by_role("button", name=QUESTIONS["timeline"].title).click()
    assert answered(tab).startswith("4 rows")
    tab.locator("#parameters").get_by_label("Story").fill("final")
    tab.keyboard.press("Enter")
    tab.locator("#results").get_by_text(FINAL.moments[2].headline).click()
    assert tab.locator(".chosen h4").inner_text() == FINAL.moments[2].headline
    assert violations(tab) == []
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Results as CSV").click()
    table = rows(download.value.path())
    assert [row["moment"] for row in table] == [moment.iri for moment in FINAL.moments]
    assert table[0]["first_reported"] == "2026-05-09T20:20:00+02:00"


def test_a_typed_query_shows_its_answer_or_its_fault(visit, address):
    tab = visit(address, view="query")
    assert "line 1" in run(tab, "SELECT ?a WHERE { ?a ?b }")
    assert "no term fw:agnet." in run(tab, "SELECT * { ?m fw:agnet ?who ; rdfs:label 'fw:x' }")
    assert "prefix foaf: is unknown" in run(tab, "SELECT * { ?m fw:agent/foaf:name 'a:b' }")
    assert run(tab, "ASK { ?moment a fw:Moment }") == "Yes."
    assert "Turtle" in run(tab, "CONSTRUCT WHERE { ?moment fw:status 'disputed' }")
    run(tab, "SELECT * { BIND('<img src=x>' AS ?a) BIND(<javascript:alert(1)> AS ?b) }")
    assert tab.locator("#results td").all_inner_texts() == ["<img src=x>", "javascript:alert(1)"]
    assert tab.locator("#results :is(a, img)").count() == 0


def test_a_view_as_sparql_finds_the_moments_of_that_view(visit, address):
    tab = visit(address, view="query")
    tab.wait_for_selector(".CodeMirror")
    network = httpx.get(f"{address}/explorer/data").json()["data"]["network"]
    ends = [node["iri"] for node in network["nodes"]]
    links = {edge["kind"]: f"{ends[edge['from']]} {ends[edge['to']]} {edge['kind']}" for edge in network["edges"]}
    views = [
        {},
        {"who": HARBOUR.iri, "story": "final"},
        {"what": "goal", "level": "key", "order": "newest"},
        {"what": "subject:flooding", "status": "disputed"},
        {"where": NORTHLAND.iri, "since": "2026-05-09T18:35:00Z", "until": "2026-05-20T06:30:00Z"},
        {"q": "ines"},
        {"q": "card yellow"},
        {"link": f"{OKAFOR.iri} {FINAL_SILVA.iri} did"},
        {"q": '"scores" &'},
        *({"link": link} for link in links.values()),
    ]
    assert len(links) == 2
    for view in views:
        tab.evaluate("view => { location.hash = new URLSearchParams({ ...view, view: 'query' }) }", view)
        tab.get_by_role("button", name="Show this view as SPARQL").click()
        answered(tab)
        assert tab.locator("#results td:nth-child(2):visible").all_inner_texts() == headlines(tab) != [], view


def test_a_view_saves_as_a_page_of_its_own(visit, address, tmp_path):
    tab = visit(address, story="flood", who=MAYOR.iri)
    assert len(headlines(tab)) == 3
    text = saved(tab, "Page as HTML").read_text(encoding="utf-8")
    assert not [word for word in ("embezzled", "has collapsed", "Lindqvist", "writeKey") if word in text]
    assert "ellery_news" in text
    assert "ellery_news" not in saved(tab, "Page without posts as HTML").read_text(encoding="utf-8")
    (tmp_path / "view.html").write_text(text, encoding="utf-8")
    assert headlines(visit((tmp_path / "view.html").as_uri())) == [FLOOD.moments[0].headline, FLOOD.moments[3].headline]


def test_a_published_page_follows_the_archive_and_never_holds_a_held_moment(visit, tmp_path):
    folder = write_archive(tmp_path, [replace(FLOOD, moments=FLOOD.moments[:1])])
    with serving(tmp_path, "--publish") as address:
        tab = visit(address, moment=FLOOD.moments[0].iri)
        folder.write(FLOOD, posts_of(FLOOD), {})
        expect(tab.locator(".moment")).to_have_count(3, timeout=20_000)
        assert tab.locator(".chosen .evidence").is_visible()
        assert not tab.locator("#add").is_visible()
        for path in ("/", "/explorer/data"):
            assert "embezzled" not in httpx.get(address + path).text
    expect(tab.locator("#notice")).to_contain_text("no longer being updated", timeout=20_000)


def test_the_page_and_its_sparql_find_the_spellings_that_the_command_line_does(visit, tmp_path):
    with serving(write_archive(tmp_path, [SPELT]).path) as address:
        tab = visit(address, view="query")
        tab.wait_for_selector(".CodeMirror")
        for typed in SPELLINGS.values():
            tab.locator("#q").fill(typed)
            assert headlines(tab) == [SPELT.moments[0].headline], typed
            tab.get_by_role("button", name="Show this view as SPARQL").click()
            assert answered(tab).startswith("1 row"), typed


def test_a_question_offers_the_actions_and_follows_the_open_moment(visit, address):
    tab = visit(address, view="query", story="semi-final")
    tab.get_by_role("button", name=QUESTIONS["who-did-what"].title).click()
    tab.locator("#parameters").get_by_label("What").fill("booked")
    tab.keyboard.press("Enter")
    tab.locator("#query-status").get_by_role("button", name="Yellow card").click()
    expect(tab.locator("#query-status")).to_contain_text("1 row")
    tab.locator("#questions summary").click()
    tab.get_by_role("button", name=QUESTIONS["evidence"].title).click()
    expect(tab.locator("#query-status")).to_contain_text("a sample")
    tab.locator("#feed").get_by_role("button", name="Yellow card: Silva").click()
    expect(tab.locator("#results")).to_contain_text("Silva booked for a foul")


def test_a_private_server_searches_all_the_posts_and_a_published_one_never_does(visit, address):
    tab = visit(address, story="flood", q="chatter early")
    expect(tab.locator("#found blockquote")).to_have_text(["Unquoted early chatter"])
    assert httpx.get(f"{address}/published/explorer/posts?text=embezzled").status_code == 404
    assert "sample" in visit(f"{address}/published/", q="chatter").locator("#found").inner_text()


@pytest.mark.parametrize("order", ["newest", ""])
def test_a_live_story_keeps_the_readers_place_and_its_latest_moment_in_the_list(visit, tmp_path, order):
    first = FINAL.moments[3]
    moments = tuple(
        replace(first, iri=f"{first.iri}{n}", begin=first.begin + timedelta(seconds=n), headline=f"Moment {n}")
        for n in range(55)
    )
    folder = write_archive(tmp_path, [replace(FINAL, moments=moments[:48], corrections=())])
    with serving(tmp_path) as address:
        tab = visit(address, order=order)
        reading = tab.get_by_role("button", name="Moment 20")
        reading.scroll_into_view_if_needed()
        before = reading.bounding_box()["y"]
        folder.write(replace(FINAL, moments=moments, corrections=()), posts_of(FINAL), {})
        expect(tab.locator(".moment")).to_have_count(55, timeout=20_000)
        assert reading.bounding_box()["y"] == pytest.approx(before, abs=1)
