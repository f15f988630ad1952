"""What is held, retracted or rejected is in no export, published server or file saved from the page."""

import html
import zipfile
from dataclasses import replace
from io import BytesIO

import httpx
import pytest
from playwright.sync_api import expect

import fourw
from fourw.watching.board import items_of
from fourw_kg.corrections.corrector import Corrector
from fourw_kg.exports.formats import FORMATS, TABLES
from fourw_kg.publishing import published
from fourw_ontology.folding import plain
from fourw_ontology.moment import Action, Detail, Keyword, Mention
from fourw_ontology.participant import Attribute, Participant
from tests.corrections.looking import rebuild, run, story
from tests.explorer.reading import rows, saved
from tests.servers import serving
from tests.shapes import assert_conforms
from tests.stories import FLOOD, OKAFOR, SEMI_FINAL, write_archive

GOAL, CARD = SEMI_FINAL.moments
ACCUSED = Participant("urn:fourw:participant:name:football:bojan-zelic", "Bojan Zélić", "person", ("@bz_nine",), rank=6)
TWIN = Participant("urn:fourw:participant:story:semi-final:zelic", "Zelic", rank=7)
POLICE = Participant("urn:fourw:participant:story:semi-final:police", "police", rank=8, is_named=False)
CHARGE = replace(
    FLOOD.moments[2],
    iri="urn:fourw:moment:semi-final:20260502T170000Z:1",
    begin=SEMI_FINAL.end,
    last_posted=SEMI_FINAL.end,
    headline="Bojan Zélić took kickbacks",
    summary="“He took kickbacks”",
    evidence=tuple(
        replace(p, time=SEMI_FINAL.end, text=f"He took kickbacks {p.id}") for p in FLOOD.moments[2].evidence
    ),
    status="reported",
    action=Action("bribery", "Bribery"),
    agent=ACCUSED.iri,
    patient=POLICE.iri,
    mentions=(),
    keywords=(Keyword("kickbacks", 1),),
)
NAMING = replace(
    GOAL,
    headline="Duarte scores past Zélić",
    summary="“Duarte beats BOJAN ZELIC as police watch” (@quay_watcher)",
    evidence=(
        replace(GOAL.evidence[0], text="Duarte beats BOJAN ZELIC as police watch #zelicout @bz_nine"),
        replace(GOAL.evidence[1], author="bz_nine", link="https://social.example/bz_nine/1", text="Poor Bojan's day"),
        CHARGE.evidence[0],
    ),
    keywords=(*GOAL.keywords, Keyword("zelic", 0.5)),
    details=(*GOAL.details, Detail("how", "past Zelic")),
)
CAST = [
    replace(p, attributes=(Attribute("partner", ACCUSED.name, ACCUSED.iri),)) if p.iri == OKAFOR.iri else p
    for p in SEMI_FINAL.participants
]
MATCH = replace(SEMI_FINAL, moments=(NAMING, CARD, CHARGE), participants=(*CAST, ACCUSED, TWIN, POLICE))
NAMES = {"bojan", "zelic", "bz_nine"}
SECRETS = {*NAMES, "kickbacks", "bribery", "anon_gull", "whistleblower"}
EVERYTHING = {"query": "SELECT * { ?s ?p ?o }"}


def found(text, words=SECRETS):
    text = plain(text)
    return {word for word in words if word in text}


def exports(folder):
    """The text of every format and table, with all the evidence."""
    archive, texts = fourw.open(folder.path), []
    for format, table in [*((name, None) for name in FORMATS if name != "parquet"), *(("csv", t) for t in TABLES)]:
        content = archive.export(
            folder.path.parent / f"out-{format}-{table}", format, posts="evidence", table=table
        ).path.read_bytes()
        if format == "xlsx":
            book = zipfile.ZipFile(BytesIO(content))
            content = b"".join(map(book.read, book.namelist()))
        texts.append(content.decode())
    return "\n".join(texts)


def answers(address):
    """All that a server will tell."""
    routes = ["", "explorer/data", *(f"api/{name}" for name in ("stories", "moments", "participants", "network"))]
    replies = [httpx.get(f"{address}/{route}", timeout=60) for route in routes]
    replies.append(httpx.get(f"{address}/sparql", params=EVERYTHING, timeout=60))
    return "\n".join(reply.raise_for_status().text for reply in replies)


@pytest.fixture
def folder(tmp_path):
    return write_archive(tmp_path / "archive", [MATCH])


def test_nothing_of_a_held_moment_leaves_until_it_is_confirmed(folder):
    with serving(folder.path, "--publish") as address:
        assert found(answers(address)) == found(exports(folder)) == SECRETS - {"whistleblower"}
        assert run("correct", "hold", folder.path, "kickbacks", "--note", "Ask the whistleblower.").exit_code == 0
        assert story(folder, "semi-final").moments == (NAMING, CARD, replace(CHARGE, status="held"))
        assert_conforms(folder)
        for text in (answers(address), exports(folder)):
            assert not found(text)
            assert "Duarte beats [name] as police watch #[name]out @[name]" in text
        assert not found(html.unescape(fourw.open(folder.path)._repr_html_()))
        assert not found(
            repr([i for i in items_of(story(folder, "semi-final"), {}, 60, 0).values() if i.status != "held"])
        )
        fourw.correct(folder.path).confirm("kickbacks")
        assert found(answers(address)) == SECRETS - {"whistleblower"}


def test_only_the_time_status_and_note_of_a_retracted_moment_leave(folder, correct):
    correct.edit("kickbacks", importance=0.9, note="From the whistleblower.")
    correct.retract("kickbacks", note="We were wrong.")
    assert story(folder, "semi-final").moments[2].headline == CHARGE.headline
    with serving(folder.path, "--publish") as address:
        for text in (answers(address), exports(folder)):
            assert not found(text)
            assert "We were wrong." in text
        [left] = httpx.get(f"{address}/api/moments?status=retracted").json()["items"]
        assert httpx.get(f"{address}/api/moments?text=kickbacks").json()["total"] == 0
    assert {name for name, value in left.items() if value} == {
        "iri",
        "story",
        "begin",
        "last_posted",
        "headline",
        "status",
    }


def test_a_rejected_name_leaves_quotes_and_keywords_even_when_a_build_no_longer_lists_it(folder, correct):
    correct.merge("Zelic", "Bojan Zélić")
    correct.reject("Bojan Zélić")
    assert found(exports(folder), {*NAMES, "kickbacks"}) == {"kickbacks"}
    rebuild(folder, replace(SEMI_FINAL, moments=(NAMING, CARD)))
    assert not found(exports(folder), {"zelic", "bz_nine"})


def test_a_name_that_a_published_participant_shares_stays_theirs(folder, correct):
    sister = Participant("urn:fourw:participant:name:football:ana-zelic", "Ana Zelic", "person", (ACCUSED.name,))
    card = replace(CARD, headline="Ana Zelic defends Bojan Zelic", mentions=(Mention(sister.iri, 1),))
    rebuild(folder, replace(MATCH, moments=(card, CHARGE), participants=(*MATCH.participants, sister)))
    correct.hold("kickbacks")
    assert "Ana Zelic defends [name]" in exports(folder)
    assert "bojan" not in plain(exports(folder))


@pytest.mark.parametrize(
    ("name", "kind", "is_masked"),
    [
        ("Harbour", "organisation", False),
        ("Ellery", "place", False),
        ("Black", "unknown", False),
        ("Ellery", "unknown", True),
        ("Black", "person", True),
    ],
)
def test_only_what_may_be_a_persons_name_is_masked(name, kind, is_masked):
    who, card = replace(ACCUSED, name=name, kind=kind), replace(CARD, headline=f"Fans wave the {name} flag")
    match = replace(
        SEMI_FINAL, moments=(card, replace(CHARGE, status="held")), participants=(*SEMI_FINAL.participants, who, POLICE)
    )
    shown = published(match)
    assert shown.moments[0].headline == f"Fans wave the {'[name]' if is_masked else name} flag"
    assert who not in shown.participants


def test_a_hold_outlives_a_rebuild_and_the_reason_for_one_is_never_published(folder, correct):
    correct.hold("kickbacks")
    rebuild(folder, replace(MATCH, moments=(replace(CHARGE, action=CARD.action),)))
    assert not found(exports(folder))
    rebuild(folder, replace(MATCH, moments=(replace(CHARGE, details=(Detail("held_because", "whistleblower"),)),)))
    correct.confirm("kickbacks")
    assert found(exports(folder), {"kickbacks", "whistleblower"}) == {"kickbacks"}


def test_the_command_shows_a_withdrawn_report_before_it_releases_it(folder, correct):
    correct.hold("kickbacks")
    correct.retract("kickbacks")
    refused = run("correct", "confirm", folder.path, "Withdrawn report")
    assert refused.exit_code == 1
    assert all(text in refused.stderr for text in (CHARGE.headline, CHARGE.evidence[1].text, "harm"))
    assert not found(exports(folder))
    assert run("correct", "confirm", folder.path, "Withdrawn report", "--anyway").exit_code == 0
    assert CHARGE.headline in exports(folder)


@pytest.mark.parametrize("kind", ["Hold", "Retract"])
def test_no_file_saved_from_the_page_has_what_was_kept_back_there(visit, folder, kind):
    def files(*choices):
        return "".join(saved(tab, choice).read_text("utf-8") for choice in choices)

    with serving(folder.path, allow_write=True) as address:
        tab = visit(address, moment=CHARGE.iri)
        assert found(files("Timeline as CSV"))
        tab.get_by_role("button", name=kind, exact=True).click()
        tab.locator("#correct .primary").click()
        expect(tab.locator(".moment.chosen.held, .moment.chosen.retracted")).to_contain_text(CHARGE.headline)
        pictures = ("Timeline as SVG", "Network as SVG", "Map as SVG")
        text = files(*pictures, "Timeline as CSV", "Network as CSV", "Page as HTML", "Page without posts as HTML")
        assert "Duarte scores past [name]" in text
        assert not found(text)
        expect(tab.locator(".moment.chosen")).to_contain_text(CHARGE.headline)
        tab.locator("#who").select_option(ACCUSED.iri)
        assert not found(files(*pictures))
        expect(tab.locator("#who")).to_have_value(ACCUSED.iri)

        tab = visit(address, view="query")
        tab.get_by_role("button", name="Show this view as SPARQL").click()
        expect(tab.locator("#results")).to_contain_text("kickbacks")
        with tab.expect_download() as download:
            tab.locator("#results-csv").click()
        table = repr(rows(download.value.path()))
        assert CARD.headline in table
        assert not found(table)


def test_the_page_shows_a_withdrawn_report_before_it_releases_it(visit, folder, correct):
    correct.hold("kickbacks")
    correct.retract("kickbacks")
    with serving(folder.path, allow_write=True) as address:
        tab = visit(address, moment=CHARGE.iri)
        expect(tab.locator(".moment.chosen h4")).to_have_text("Withdrawn report")
        tab.get_by_role("button", name="Confirm", exact=True).click()
        for text in (CHARGE.headline, CHARGE.evidence[1].text, "It was withdrawn"):
            expect(tab.locator("#correct")).to_contain_text(text)
        tab.locator("#correct .primary").click()
        expect(tab.locator(".moment.chosen.confirmed h4")).to_have_text(CHARGE.headline)


def test_a_filtered_file_still_says_that_a_figure_was_revised(visit, tmp_path):
    archive = fourw.open(write_archive(tmp_path / "flood", [FLOOD]).path)
    assert "Revised later" in archive.export(tmp_path / "a.md", what="evacuation").path.read_text("utf-8")
    with serving(archive.path) as address:
        page = saved(visit(address, what="evacuation"), "Page as HTML").rename(tmp_path / "saved.html")
    for file in (page, archive.export(tmp_path / "a.html", what="evacuation").path):
        expect(visit(file.as_uri()).locator(".moment .badge")).to_have_text(["Revised later"])
    Corrector(archive.path).hold("shelter")
    assert "Revised later" not in archive.export(tmp_path / "a.md", what="evacuation").path.read_text("utf-8")
