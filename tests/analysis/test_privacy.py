"""What may leave in an export, checked by searching every format's output."""

import json
import zipfile
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from fourw_kg.exports import FORMATS
from fourw_kg.redaction import without_posts
from fourw_kg.selection import Selection
from fourw_ontology.moment import Action, Mention
from tests.analysis.awkward import QUOTATION, moment
from tests.stories import DUARTE, FINAL, FLOOD

CASES = [(name, None) for name in FORMATS] + [
    (name, table) for name in ("csv", "parquet") for table in ("participants", "roles")
]
every_export = pytest.mark.parametrize(("format", "table"), CASES)


@pytest.fixture
def searchable(tmp_path, format, table):
    """An export as lower-case text, without the escapes and separators that could hide a match."""

    def export(archive, **options):
        path = archive.export(tmp_path / "out", format, table=table, **options).path
        if format == "xlsx":
            with zipfile.ZipFile(path) as book:
                text = b"".join(map(book.read, book.namelist())).decode()
        elif format == "parquet":
            text = json.dumps(pq.read_table(path).to_pylist(), default=str)
        else:
            text = path.read_text(encoding="utf-8")
        return plain(text)

    return export


def plain(text):
    return text.lower().replace("\\", "").replace("%20", " ").replace("-", " ").replace("_", " ")


def found_in(text, secrets):
    return [secret for secret in secrets if plain(secret) in text]


@every_export
def test_without_posts_there_is_no_text_handle_or_id(archive, awkward, searchable):
    posts = [post for moment in archive.moments() for post in moment.evidence]
    text = searchable(archive, posts="none")
    assert "duarte" in text or "q900000001" in text
    assert not found_in(text, ["inesduarte", *(part for p in posts for part in (p.text, p.author, p.key, p.link))])
    hidden = [
        "zoe_private",
        "only_a_handle",
        "StormDesk24",
        "hidden_source",
        "trusted_desk",
        "9123456789012",
        QUOTATION,
    ]
    assert not found_in(searchable(awkward, posts="none"), [*hidden, "wall gave way at high tide"])


@every_export
def test_held_moments_and_those_whom_only_they_name_stay_behind(archive, awkward, searchable):
    assert not found_in(searchable(archive, posts="evidence"), ["embezzled", "wrongdoing", "anon_gull", "T074500Z"])
    assert not found_in(searchable(awkward, posts="evidence"), ["Quentin", "looted"])


@every_export
def test_by_default_only_the_posts_that_it_quotes(archive, searchable, format):
    text = searchable(archive)
    assert not found_in(text, ["Unquoted early chatter", "night_owl"])
    assert bool(found_in(text, ["Okafor on, Silva off", "stats_sol"])) == (format == "html"), (
        "the page shows its evidence"
    )


@every_export
def test_a_filtered_export_holds_only_its_part(archive, searchable):
    assert not found_in(searchable(archive, status="confirmed"), ["Okafor", "Duarte", "semi-final", "Mill Bridge"])
    assert not found_in(searchable(archive, text="no such words"), ["Lindqvist", "semi-final"])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--format", "markdown"], "It quotes 8 posts and names 4 accounts. Left out until confirmed: 1 held moment."),
        (["--format", "turtle", "--posts", "evidence"], "It quotes 16 posts and names 7 accounts."),
        (["--format", "csv", "--table", "participants"], "It quotes 0 posts and names 1 account."),
        (["--format", "xlsx", "--posts", "none"], "It quotes 0 posts and names 0 accounts."),
        (["--format", "gexf", "--story", "final"], "final: The goals found add up to 1-1"),
    ],
)
def test_an_export_says_what_it_holds(archive, run, tmp_path, arguments, said):
    assert said in run("export", archive.path, "--out", tmp_path / "out", *arguments).stderr


def test_a_headline_of_bare_facts_survives_a_post_that_says_the_same():
    headline = "Full-time: Harbour City 2-0 Upland Rovers"
    story = replace(FINAL, moments=(moment(0, headline, [headline], action=Action("full-time", "Full-time")),))
    assert without_posts([story])[0].moments[0].headline == headline


def test_a_held_name_stays_out_of_its_story_though_another_story_has_it():
    accused = replace(FLOOD.moments[2], agent=None, mentions=(Mention(DUARTE.iri, 1.0),))
    final, flood = Selection().public([FINAL, replace(FLOOD, moments=(FLOOD.moments[0], accused))])
    assert DUARTE.iri in {who.iri for who in final.participants}
    assert [who.name for who in flood.participants] == ["Mill Bridge", "Tomas Reyl", "Port Ellery"]
