"""Each format, read back by someone else's reader or schema."""

import json
import os
import shutil
import subprocess
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import igraph
import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree, html
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright
from python_calamine import CalamineWorkbook
from rdflib.compare import isomorphic

import fourw
from fourw_kg.archive import Folder
from tests.analysis.awkward import AWKWARD, MARKUP, NAME, ODD
from tests.shapes import as_graph, assert_conforms
from tests.shared import DATA, needs_data
from tests.stories import DUARTE, FINAL, FINAL_SILVA, OKAFOR, write_archive

STATUSES = [
    "reported",
    "reported",
    "confirmed",
    "retracted",
    "reported",
    "reported",
    "reported",
    "disputed",
    "provisional",
]
GEXF = {"g": "http://gexf.net/1.3"}
TIMELINEJS = os.environ.get("TIMELINEJS")  # The folder of the npm package @knight-lab/timelinejs.


@pytest.fixture
def written(tmp_path):
    return lambda archive, format, **options: archive.export(tmp_path / f"out.{format}", format, **options).path


@pytest.mark.parametrize(("format", "parser"), [("turtle", "turtle"), ("nquads", "nquads"), ("jsonld", "json-ld")])
def test_rdf_is_the_published_graph(archive, awkward, written, format, parser):
    for source in (archive, awkward):
        read = as_graph(rdflib.Dataset().parse(written(source, format, posts="evidence"), format=parser))
        assert isomorphic(read, as_graph(Folder(source.path, held=False).stories()))


@pytest.mark.parametrize("options", [{}, {"posts": "none"}, {"who": "Lindqvist"}])
def test_trimmed_rdf_still_has_the_shapes(archive, written, options):
    assert_conforms(rdflib.Graph().parse(written(archive, "turtle", **options), format="turtle"))


def test_csv(archive, awkward, written):
    moments = pd.read_csv(written(archive, "csv"), parse_dates=["first_reported"])
    assert moments["status"].tolist() == STATUSES
    assert moments["first_reported"][2] == FINAL.moments[0].begin
    roles = pd.read_csv(written(archive, "csv", table="roles", what="substitution"))
    assert dict(zip(roles["name"], roles["role"], strict=True)) == {
        "Ada Okafor": "agent",
        "Silva": "patient",
        "Harbour City": "named",
    }
    assert pd.read_csv(written(awkward, "csv"))["headline"][0] == "'=1+1"
    assert pd.read_csv(written(awkward, "csv", table="participants"))["name"][1] == "'@only_a_handle"


def test_parquet_keeps_types_and_ids(archive, awkward, written):
    moments = pq.read_table(written(archive, "parquet"))
    assert moments["status"].to_pylist() == STATUSES
    assert moments["named"][0].as_py() == ["Harbour City", "Ada Okafor"]
    assert str(moments["first_reported"].type) == "timestamp[us, tz=UTC]"
    assert pq.read_table(written(awkward, "parquet", table="posts"))["id"][0].as_py() == "91234567890120000"


def test_xlsx_has_no_formula_and_names_its_zone(awkward, tmp_path, run):
    run("export", awkward.path, "--out", tmp_path / "a.XLSX", "--timezone", "Europe/London")
    book = openpyxl.load_workbook(tmp_path / "a.XLSX")
    assert book.sheetnames == ["moments", "participants", "roles", "posts", "notes"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "d", "b"}
    heading, first = list(book["moments"].values)[:2]
    assert heading[0] == "first_reported (Europe/London)"
    assert first[:4] == (datetime.fromisoformat("2026-10-25T00:30"), NAME, "reported", "=1+1")
    assert list(book["posts"].values)[1][2:5] == ("{=SUM(A1:A2)}", None, "91234567890120000")


@needs_data
def test_gexf_is_valid(archive, awkward, written):
    schema = etree.XMLSchema(etree.parse(DATA / "standards" / "gexf" / "gexf.xsd"))
    for source in (archive, awkward):
        schema.assertValid(etree.parse(written(source, "gexf")))


def test_gexf_has_time(archive, awkward, written):
    (edge,) = etree.parse(written(archive, "gexf")).xpath(
        "//g:edge[@source=$who][@kind='did'][@weight='2']", namespaces=GEXF, who=DUARTE.iri
    )
    assert edge.xpath(".//@start") == ["2026-05-02T14:12:00+00:00", "2026-05-09T19:40:00+00:00"]
    assert edge.xpath(".//g:attvalue[@for='statuses']/@value", namespaces=GEXF) == ["reported"]
    (node,) = etree.parse(written(awkward, "gexf")).xpath("//g:node[@id=$who]", namespaces=GEXF, who=ODD.iri)
    assert node.xpath(".//@start | .//@end") == ["2026-10-24T23:30:00+00:00", "2026-10-24T23:37:00+00:00"]


def test_graphml_and_the_node_and_edge_tables_are_one_network(archive, awkward, written):
    graph = igraph.Graph.Read_GraphML(str(written(archive, "graphml")))
    nodes, edges = (pd.read_csv(written(archive, name)) for name in ("nodes", "edges"))
    assert sorted(graph.vs["id"]) == sorted(nodes["id"])
    found = {(e.source_vertex["id"], e.target_vertex["id"], e["kind"], e["weight"], e["statuses"]) for e in graph.es}
    assert found == set(edges[["source", "target", "kind", "weight", "statuses"]].itertuples(index=False, name=None))
    assert (OKAFOR.iri, FINAL_SILVA.iri, "did", 1, "reported") in found
    assert "Substitution" in graph.es["label"]
    assert len(set(etree.parse(written(archive, "graphml")).xpath("//*[@source]/@id"))) == len(edges)
    assert '=Zoë <b>O\'Neill</b> & "Co"' in igraph.Graph.Read_GraphML(str(written(awkward, "graphml"))).vs["label"]


def test_triples_and_quadruples(archive, awkward, written):
    def read(source, format):
        return pd.read_csv(written(source, format), sep="\t", header=None, dtype=str, keep_default_na=False)

    triples = set(read(archive, "triples").itertuples(index=False, name=None))
    change = FINAL.moments[2].iri
    assert {
        (change, "agent", OKAFOR.iri),
        (change, "patient", FINAL_SILVA.iri),
        (change, "status", "reported"),
    } <= triples
    quadruples = read(archive, "quadruples")
    assert [
        OKAFOR.iri,
        "reported:substitution",
        FINAL_SILVA.iri,
        "2026-05-09T19:15:00+00:00",
    ] in quadruples.to_numpy().tolist()
    assert quadruples[3].is_monotonic_increasing
    assert {relation.split(":")[0] for relation in quadruples[1]} == set(STATUSES) - {
        "retracted",
        "disputed",
    }  # It has only a place.
    assert (read(awkward, "triples").shape[1], read(awkward, "quadruples").shape[1]) == (3, 4)


def test_markdown_is_a_live_blog_in_which_text_stays_text(archive, awkward, written):
    def read(source):
        return html.fromstring(MarkdownIt().render(written(source, "markdown").read_text(encoding="utf-8")))

    blog = read(archive)
    assert blog.xpath("h1/text()") == ["flood", "final", "semi-final"]
    assert blog.xpath("h2/text()")[1] == "07:10 Disputed: Reported: Mill Bridge has collapsed"
    assert FINAL.moments[0].evidence[0].link in blog.xpath("blockquote//a/@href")
    odd = read(awkward)
    assert {element.tag for element in odd.iter()} == {"div", "h1", "h2", "p", "strong", "blockquote"}
    assert f"# {MARKUP} - item" in odd.xpath("blockquote/p/text()")


def test_timelinejs_has_local_dates_and_no_markup_from_posts(awkward, tmp_path, run):
    run("export", awkward.path, "--format", "timelinejs", "--out", tmp_path / "t.json", "--timezone", "Europe/London")
    event = json.loads((tmp_path / "t.json").read_bytes())["events"][2]
    assert event["start_date"] == {"year": 2026, "month": 10, "day": 25, "hour": 0, "minute": 32, "second": 0}
    assert event["display_date"] == "2026-10-25 00:32:00 BST"
    assert {element.tag for element in html.fromstring(event["text"]["text"]).iter()} == {
        "div",
        "p",
        "blockquote",
        "cite",
    }


@pytest.fixture
def tab():
    """A page in Chromium, with no network."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_context(offline=True).new_page()


@pytest.mark.parametrize("posts", [None, "none"])
def test_the_page_opens_offline(archive, written, tab, posts):
    tab.goto(written(archive, "html", story="flood", posts=posts).as_uri())
    tab.wait_for_selector("text=Mill Bridge has collapsed", state="attached")
    assert ("Hearing that" in tab.locator("body").inner_text()) == (posts is None)


@pytest.mark.skipif(not TIMELINEJS, reason="needs TimelineJS at $TIMELINEJS")
def test_timelinejs_draws_the_export(awkward, written, tab):
    tab.set_content('<div id="here" style="height:600px"></div>')
    tab.add_script_tag(path=Path(TIMELINEJS, "dist", "js", "timeline.js"))
    data = json.loads(written(awkward, "timelinejs").read_bytes())
    tab.evaluate("data => { window.made = new TL.Timeline('here', data, {font: null}) }", data)
    tab.wait_for_selector(".tl-timemarker", state="attached")
    assert tab.evaluate("made.config.getErrors()") == []
    assert tab.locator(".tl-timemarker").count() == 5
    assert f"1. {MARKUP}" in tab.locator(".tl-slide .tl-headline").all_text_contents()
    assert tab.evaluate("window.ran") is None


def test_followthemoney_involves_only_those_who_acted(archive, written):
    entities = [json.loads(line) for line in written(archive, "followthemoney").read_bytes().splitlines()]
    names = {entity["id"]: entity["properties"]["name"][0] for entity in entities}
    events = [entity["properties"] for entity in entities if entity["schema"] == "Event"]
    assert [names[id_] for id_ in events[0]["involved"]] == ["Inês Duarte"]
    assert all(f"Status: {status}." in event["summary"][0] for event, status in zip(events, STATUSES, strict=True))


@pytest.mark.skipif(not shutil.which("ftm"), reason="needs followthemoney's ftm command")
def test_followthemoney_keeps_every_value(archive, written):
    def values(lines):
        entities = map(json.loads, lines.splitlines())
        return {
            (e["id"], e["schema"], key, value)
            for e in entities
            for key, found in e["properties"].items()
            for value in found
        }

    path = written(archive, "followthemoney")
    assert values(subprocess.check_output(["ftm", "validate", "-i", path])) == values(path.read_bytes())


def test_a_failed_export_leaves_the_earlier_file(archive, tmp_path, run):
    out = tmp_path / "kept.csv"
    out.write_text("earlier")
    for arguments, message in [
        (["--out", out, "--status", "held"], "never exported"),
        (["--out", out, "--who", "Nobody"], "No participant"),
        (["--out", out, "--format", "gexf", "--table", "posts"], "Only csv and parquet"),
        (["--out", out / "inside.csv"], "Cannot write"),
        (["--out", tmp_path / "what.txt"], "does not say which format"),
    ]:
        assert message in run("export", archive.path, *arguments, code=1).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.csv", "earlier")]


def test_an_export_can_be_piped_and_a_private_file_stays_private(archive, tmp_path, run):
    out = tmp_path / "private.csv"
    out.touch(mode=0o600)
    assert (
        run("export", archive.path, "--format", "csv", "--out", "-").stdout_bytes
        == archive.export(out).path.read_bytes()
    )
    assert out.stat().st_mode & 0o777 == 0o600


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["_x0041_", "&amp;", "<t>", "]]>", " ", "\n", '"', "é", "⚽", "=", "a"]), max_size=6))
@example(["long"] * 10_000)
def test_xlsx_and_rdf_give_back_the_text_that_they_were_given(tmp_path_factory, pieces):
    text, home = f"A {''.join(pieces)}.", tmp_path_factory.mktemp("text")
    story = replace(AWKWARD, moments=(replace(AWKWARD.moments[0], headline=text),))
    archive = fourw.open(write_archive(home / "archive", [story]).path)
    heading, row = CalamineWorkbook.from_path(archive.export(home / "a.xlsx").path).get_sheet_by_index(0).to_python()
    assert row[heading.index("headline")] == (text if len(text) < 32_768 else text[:32_766] + "…")
    for name in ("a.nq", "a.ttl"):
        quads = rdflib.Dataset().parse(archive.export(home / name).path).quads()
        assert rdflib.Literal(text) in {quad[2] for quad in quads}
