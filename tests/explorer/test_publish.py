"""What is saved, exported and embedded."""

import html
import struct
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from pyvis.network import Network

import fourw
from fourw_ontology.moment import Action, Concept, Detail, Keyword
from fourw_ontology.participant import Attribute, Region
from tests.explorer.reading import PHONE, headlines, rows, saved
from tests.servers import serving
from tests.stories import DUARTE, FINAL, FINAL_SILVA, FLOOD, GROUND, OKAFOR, SEMI_FINAL, STORIES, write_archive

MARKUP = '=</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}"&amp;\x1b'


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(write_archive(tmp_path_factory.mktemp("archive")).path) as address:
        yield address


def file_of(address):
    return Path(url2pathname(urlsplit(address).path))


def words_in(picture):
    return " ".join(ElementTree.parse(picture).getroot().itertext())


@pytest.mark.parametrize(
    ("part", "shown"), [("Timeline", "Posts per"), ("Network", "Named together"), ("Map", "Natural Earth")]
)
def test_each_picture_saves_as_svg_and_png_without_held_moments(visit, served, part, shown):
    tab = visit(served, story="flood", size=PHONE if part == "Map" else {"width": 1400, "height": 900})
    picture = saved(tab, f"{part} as SVG")
    words = words_in(picture)
    assert shown in words
    assert ("Inês Duarte" if part == "Network" else "Mill Bridge") in words
    assert "embezzled" not in words
    assert "Wrongdoing" not in words
    assert "var(--" not in picture.read_text(encoding="utf-8")
    assert tab.locator("#notice").inner_text() == "Saved without 1 moment held for review."
    size = tuple(2 * int(ElementTree.parse(picture).getroot().get(side)) for side in ("width", "height"))
    assert struct.unpack(">II", saved(tab, f"{part} as PNG").read_bytes()[16:24]) == size


def test_the_view_saves_as_tables(visit, served):
    tab = visit(served, story="flood", tz="America/St_Johns")
    table = rows(saved(tab, "Timeline as CSV"))
    assert [row["status"] for row in table] == ["reported", "disputed", "provisional"]
    assert [row["accounts"] for row in table] == ["15", "", "15"]
    assert table[0]["first_reported"] == "2026-05-20T04:00:00-02:30"
    assert (table[2]["agent"], table[2]["named"], table[2]["places"]) == ("Inês Duarte", "Tomas Reyl", "Port Ellery")
    did = [row for row in rows(saved(tab, "Network as CSV")) if row["relation"] == "did"]
    assert [(row["source"], row["target"], row["statuses"]) for row in did] == [
        ("Inês Duarte", "Announces", "provisional")
    ]
    assert len(headlines(tab)) == 4


def test_a_filtered_export_holds_only_what_it_shows(visit, export):
    goal = FINAL.moments[0]
    address = export(since=goal.begin, until=goal.begin + timedelta(minutes=1))
    text = file_of(address).read_text(encoding="utf-8")
    assert not [word for word in ("Duarte", "Okafor", "Haddad", "quay_watcher", "semi-final", "Reyl") if word in text]
    tab = visit(address)
    assert headlines(tab) == [goal.headline]
    assert "2 posts from 9 May 2026, 18:20:00 to 18:21:00" in tab.locator("#standfirst").inner_text()


def test_an_export_leaves_out_held_moments_and_can_leave_out_posts(visit, export):
    assert "embezzled" not in file_of(export()).read_text(encoding="utf-8")
    address = export(posts="none")
    text = file_of(address).read_text(encoding="utf-8")
    posts = [post for story in STORIES for moment in story.moments for post in moment.evidence]
    assert not [word for post in posts for word in (post.author, post.link, post.text) if word in text]
    tab = visit(address, moment=FLOOD.moments[0].iri)
    assert "The posts are not included" in tab.locator(".evidence").inner_text()


@pytest.mark.parametrize("frame", ['sandbox="allow-scripts" src="page.html"', 'srcdoc="{}"'])
def test_the_export_works_in_a_frame(visit, everything, frame):
    host = file_of(everything).with_name("host.html")
    frame = frame.format(html.escape(file_of(everything).read_text(encoding="utf-8")))
    host.write_text(f'<meta charset="utf-8"><iframe {frame} width="1000" height="900"></iframe>', encoding="utf-8")
    inside = visit(host.as_uri(), wait=False).frame_locator("iframe")
    inside.locator("#story").select_option("final")
    expect(inside.locator(".moment")).to_have_count(4)


def test_markup_and_script_links_stay_text(visit, export):
    link = " javascript:alert(1)"
    goal = SEMI_FINAL.moments[0]
    post = replace(goal.evidence[0], text=MARKUP, author=MARKUP, link=link)
    moment = replace(
        goal,
        headline=MARKUP,
        summary=MARKUP,
        evidence=(post,),
        action=Action(MARKUP, MARKUP),
        details=(Detail(MARKUP, MARKUP),),
        concepts=(Concept(MARKUP),),
        keywords=(Keyword(MARKUP, 1),),
    )
    profile = {"aliases": (MARKUP,), "article": link, "attributes": (Attribute(MARKUP, MARKUP, source=link),)}
    within = (Region(GROUND.within[0].iri, MARKUP),)
    people = tuple(
        replace(who, name=MARKUP, wikidata=None, within=within, **profile) for who in SEMI_FINAL.participants
    )
    story = replace(SEMI_FINAL, name=MARKUP[:-1], moments=(moment,), participants=people, notes=(MARKUP,))
    tab = visit(export([story]), who=DUARTE.iri, moment=moment.iri)
    assert tab.title() == f"{story.name} · fourw"
    for selector in ("#notes li", "#feed h4", "#card h3", ".evidence blockquote"):
        assert tab.locator(selector).text_content() == MARKUP
    for part in ("Timeline", "Network", "Map"):
        assert "=</script>" in words_in(saved(tab, f"{part} as SVG"))
    assert rows(saved(tab, "Timeline as CSV"))[0]["headline"] == f"'{MARKUP[:-1]} "
    assert tab.locator("img, a").count() == 0


def test_a_network_saved_with_a_moment_open_is_not_faded(visit, everything):
    tab = visit(everything, story="final", moment=FINAL.moments[0].iri)
    picture = saved(tab, "Network as SVG")
    assert "Substitution" in words_in(picture)
    assert ' opacity="' not in picture.read_text(encoding="utf-8")
    assert tab.locator("#graph-labels .faint").count()


def test_a_saved_page_keeps_its_time_zone(visit, served, tmp_path):
    saved(visit(served, story="final", tz="Asia/Tokyo"), "Page as HTML").rename(tmp_path / "view.html")
    assert visit((tmp_path / "view.html").as_uri()).locator(".moment > time").first.inner_text() == "03:20"


def test_in_a_frame_the_moments_come_first_and_the_chart_when_asked_for(visit, everything):
    host = file_of(everything).with_name("article.html")
    host.write_text('<iframe src="page.html#story=semi-final" width="680" height="900"></iframe>', encoding="utf-8")
    inside = visit(host.as_uri(), wait=False).frame_locator("iframe")
    expect(inside.locator(".moment").first).to_be_visible()
    assert inside.locator(".moment").first.evaluate("node => node.getBoundingClientRect().top") < 400
    inside.get_by_role("button", name="Chart").click()
    expect(inside.locator("#chart svg")).to_be_visible()


def test_without_posts_a_headline_in_our_own_words_stays_but_a_copied_detail_does_not(visit, export):
    first, topic = FLOOD.moments[0], "the water will keep on rising all night"
    texts = ("Forty people are moved out of their homes by boat", f"Council says {topic}")
    moments = tuple(
        replace(
            first,
            iri=f"{first.iri}{len(text)}",
            headline=text,
            template="{label} {topic}",
            details=(Detail("topic", topic),),
            evidence=tuple(replace(post, text=said) for post, said in zip(first.evidence, texts, strict=True)),
            leads_to=(),
        )
        for text in texts
    )
    tab = visit(export([replace(FLOOD, moments=moments)], posts="none"))
    assert headlines(tab) == [texts[0], "Council says [quotation]"]


def test_pyvis_gives_the_published_network_to_restyle_and_show_offline(visit, tmp_path):
    people = tuple(replace(who, name=MARKUP) if who.name == "Silva" else who for who in FINAL.participants)
    archive = fourw.open(write_archive(tmp_path / "a", [replace(FINAL, participants=people), FLOOD]).path)
    network = archive.pyvis()
    assert isinstance(network, Network)
    assert [(edge["from"], edge["to"]) for edge in network.edges if edge["label"]] == [(OKAFOR.iri, FINAL_SILVA.iri)]
    assert (
        len(archive.pyvis(named=True).edges) > len(network.edges) > len(archive.pyvis(what="goal", named=False).edges)
    )
    network.get_node(OKAFOR.iri)["color"] = "gold"
    network.heading = MARKUP[:-1]
    network.set_options('{"physics": {"enabled": false}}')
    network.write_html(str(tmp_path / "network.html"))
    assert "rongdoing" not in (tmp_path / "network.html").read_text(encoding="ascii")
    tab = visit((tmp_path / "network.html").as_uri(), wait=False)
    expect(tab.locator("canvas")).to_be_visible()
    assert tab.evaluate("iri => nodes.get(iri).color", OKAFOR.iri) == "gold"
    assert tab.locator("h1").text_content() == MARKUP[:-1]
