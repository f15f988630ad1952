"""The explorer's forms, in a real browser, and who may send them."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from fourw_kg.corrections.corrector import Corrector
from tests.corrections.looking import headlines, people, story
from tests.explorer.reading import PHONE, violations
from tests.servers import serving
from tests.stories import FINAL_SILVA, FLOOD, SEMI_FINAL, SEMI_SILVA, write_archive

GOAL, HELD = SEMI_FINAL.moments[0], FLOOD.moments[2]
CONFIRM = {"kind": "confirm", "moment": HELD.iri, "seen": HELD.headline}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = write_archive(tmp_path_factory.mktemp("forms") / "archive")
    with serving(folder.path, allow_write=True) as address:
        yield folder, address


@pytest.fixture
def folder(served):
    yield served[0]
    correct = Corrector(served[0])
    while correct.history():
        correct.undo()


@pytest.fixture
def address(served, folder):
    return served[1]


def open_form(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()
    expect(tab.locator("#correct")).to_be_visible()
    return tab.locator("#correct")


def submit(tab):
    tab.locator("#correct .primary").click()
    expect(tab.locator("#correct")).to_be_hidden()


def test_a_held_moment_is_confirmed_and_undone_by_keyboard(visit, address, folder):
    tab = visit(address, story="flood")

    def press(text):
        for _ in range(80):
            if tab.evaluate("document.activeElement.textContent") == text:
                return tab.keyboard.press("Enter")
            tab.keyboard.press("Tab")
        pytest.fail(f"{text} cannot be reached")

    press(HELD.headline)
    press("Confirm")
    expect(tab.locator("#correct")).to_contain_text("It is held now")
    tab.keyboard.press("Escape")
    assert tab.evaluate("document.activeElement.textContent") == "Confirm"
    press("Confirm")
    expect(tab.get_by_label("Note")).to_be_focused()
    tab.keyboard.type("<b>Court</b> papers\n")
    expect(tab.locator(".corrections")).to_contain_text("<b>Court</b> papers")
    expect(tab.locator(".moment.chosen.confirmed .headline")).to_be_focused()
    assert story(folder, "flood").moments[2].status == "confirmed"
    press("Corrections")
    expect(tab.locator(".history li")).to_have_count(1)
    assert violations(tab) == []
    press("Undo")
    expect(tab.locator(".history button")).to_have_text("Undone")
    expect(tab.locator(".moment.chosen.held")).to_have_count(1)


def test_a_moment_is_reassigned_edited_and_retracted(visit, address, folder):
    tab = visit(address, zone="Europe/Lisbon", moment=GOAL.iri)
    form = open_form(tab, "Reassign")
    form.get_by_label("Who", exact=True).fill("Ada Okafur")
    form.locator(".primary").click()
    expect(tab.locator("#correct-error")).to_contain_text("Did you mean 'Ada Okafor'")
    form.get_by_label("Who", exact=True).fill("Ada Okafor")
    submit(tab)
    form = open_form(tab, "Edit")
    form.get_by_label("Action").select_option("own-goal")
    form.get_by_label("Minute").fill("14")
    form.get_by_label("First reported").fill("15:14")
    assert violations(tab) == []
    submit(tab)
    expect(tab.locator(".moment.chosen h4")).to_have_text("Own goal, 14': Ada Okafor, 1-0")
    assert f"{story(folder, 'semi-final').moments[0].begin:%H:%M}" == "14:14"
    open_form(tab, "Retract")
    submit(tab)
    expect(tab.locator(".moment.chosen .badge")).to_have_text(["Retracted", "Corrected"])
    tab.locator("#corrected").get_by_role("button", name="Undo").click()
    expect(tab.locator(".moment.chosen .badge")).to_have_text(["Corrected"])


def test_a_moment_is_added_on_a_phone(visit, address, folder):
    tab = visit(address, size=PHONE, scheme="dark")
    form = open_form(tab, "Corrections")
    form.get_by_role("button", name="Add a moment").click()
    form.get_by_label("Story").first.select_option("final")
    expect(form.locator("option[value=goal]")).to_have_count(1)
    form.get_by_label("Find the post").fill("late chatter")
    form.get_by_label("Find the post").press("Enter")
    form.get_by_role("radio").check()
    form.get_by_role("combobox", name="Action").select_option("red-card")
    form.get_by_label("Who", exact=True).fill("Bo Lund")
    form.get_by_role("checkbox").check()
    assert violations(tab) == []
    assert form.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    submit(tab)
    expect(tab.locator(".moment.chosen")).to_contain_text("Unquoted late chatter")
    assert headlines(folder, "final")[-1] == "Red card: Bo Lund"


def test_a_participants_card_follows_its_corrections(visit, address, folder):
    tab = visit(address, who=FINAL_SILVA.iri)
    open_form(tab, "Merge").get_by_label("Is the same as").select_option(SEMI_SILVA.iri)
    submit(tab)
    open_form(tab, "Rename").get_by_label("Name").fill("Rui Silva")
    submit(tab)
    open_form(tab, "Retype").get_by_label("Kind").select_option("organisation")
    submit(tab)
    open_form(tab, "Relink").get_by_label("Link").fill("Q77")
    submit(tab)
    expect(tab.locator("#card")).to_contain_text("Organisation · Wikidata Q77")
    expect(tab.locator("#card .corrections li")).to_have_count(4)
    expect(tab.locator("#card-name")).to_be_focused()
    open_form(tab, "Reject").get_by_role("combobox").select_option("final")
    submit(tab)
    expect(tab.locator("#card")).to_be_hidden()
    assert "Rui Silva" in set(people(folder, "semi-final")) - set(people(folder, "final"))


def test_only_the_servers_own_page_can_correct(address, folder):
    key = {"X-Fourw-Key": re.search(r'"writeKey":"([^"]+)"', httpx.get(address).text)[1]}
    routes = f"{address}/explorer/corrections"
    foreign = [{"Origin": "https://other.example"}, {"Sec-Fetch-Site": "cross-site"}, {"Host": "other.example"}]
    for headers in [{}, {"X-Fourw-Key": "guess"}, *(key | each for each in foreign)]:
        assert httpx.post(f"{routes}/moment", json=CONFIRM, headers=headers).status_code == 403
        assert httpx.delete(f"{routes}/1", headers=headers).status_code == 403
        assert httpx.get(routes, headers=headers).status_code == 403
    stale = httpx.post(f"{routes}/moment", json=CONFIRM | {"seen": "Something milder"}, headers=key, timeout=30)
    assert "now reads" in stale.json()["detail"]
    assert Corrector(folder).history() == []
    assert httpx.post(f"{routes}/moment", json=CONFIRM, headers=key, timeout=30).status_code == 200


def test_a_server_that_may_not_write_shows_corrections_but_no_forms(visit, folder):
    Corrector(folder).confirm("embezzled", note="Court papers.")
    with serving(folder.path, "--publish") as address:
        assert httpx.post(f"{address}/explorer/corrections/moment", json=CONFIRM).status_code == 404
        tab = visit(address, moment=HELD.iri)
        expect(tab.locator(".corrections")).to_contain_text("Court papers.")
        assert not tab.locator("#corrections").is_visible()
        assert not tab.locator(".correcting").count()


def test_neither_a_double_click_nor_a_stale_tab_undoes_another_correction(visit, address, folder):
    correct = Corrector(folder)
    [first], [second] = correct.confirm("14:12"), correct.confirm("14:40")
    tab, stale = visit(address), visit(address)
    for each in (tab, stale):
        expect(open_form(each, "Corrections").locator(".history li")).to_have_count(2)
    box = tab.locator(".history button").first.bounding_box()
    tab.mouse.dblclick(box["x"] + 5, box["y"] + 5)
    expect(tab.locator(".history button")).to_have_text(["Undone", "Undo"])
    tab.mouse.click(box["x"] + 5, box["y"] + 5)
    [third] = correct.retract("substitution")
    stale.get_by_role("button", name=f"Undo correction {second.number}").click()
    expect(stale.locator("#correct-error")).to_contain_text(f"no correction {second.number}")
    assert [row.number for row in correct.history()] == [first.number, third.number]


def test_the_queue_is_worked_through_by_keyboard_and_the_filters_stay(visit, address, folder):
    tab = visit(address, status="held")
    tab.get_by_role("button", name="Review (3)").press("Enter")
    waiting = [HELD, FLOOD.moments[1], SEMI_FINAL.moments[1]]
    expect(tab.locator("#queue .headline")).to_have_text([moment.headline for moment in waiting])
    assert "Reyl pocketed the money" in tab.locator("#queue .chosen").inner_text()
    assert "only 3 posts from 2 accounts" in tab.locator("#queue > li").last.inner_text()
    assert violations(tab) == []
    for keys, left in ((["ArrowDown", "r"], 2), (["ArrowUp", "c"], 1)):
        for key in keys:
            tab.keyboard.press(key)
        expect(tab.locator("#correct")).to_be_visible()  # Until then, the note is the last form's.
        tab.get_by_label("Note").press("Enter")
        expect(tab.locator("#queue .headline")).to_have_count(left)
        expect(tab.locator("#queue .chosen .headline")).to_be_focused()
    assert [moment.status for moment in story(folder, "flood").moments[1:3]] == ["retracted", "confirmed"]
    assert headlines(folder, "flood")[2] == "Tomas Reyl embezzled the levee fund"
    assert "status=held" in tab.url


def test_confirming_in_the_timeline_keeps_the_held_filter(visit, address):
    tab = visit(address, status="held", moment=HELD.iri)
    open_form(tab, "Confirm")
    submit(tab)
    assert "status=held" in tab.url


def test_two_moments_are_merged_and_someone_in_no_moment_is_rejected(visit, address, folder):
    tab = visit(address, story="flood", moment=FLOOD.moments[3].iri)
    open_form(tab, "Merge").get_by_label("Is the same as").select_option(FLOOD.moments[0].iri)
    submit(tab)
    assert headlines(folder, "flood") == [moment.headline for moment in FLOOD.moments[:3]]
    tab = visit(address, story="final")
    tab.locator("#who").select_option(label="Noor Haddad")
    open_form(tab, "Reject")
    submit(tab)
    assert "Noor Haddad" not in people(folder, "final")
