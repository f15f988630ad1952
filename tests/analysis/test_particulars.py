"""Figures, sources, denials and unnamed actors, as an editor asks about them and publishes them."""

import csv
from dataclasses import asdict, replace

import polars as pl
import pytest

from fourw.archive import Archive
from fourw_kg.corrections.corrector import Corrector
from fourw_kg.publishing import published
from fourw_kg.redaction import without_posts
from fourw_ontology.errors import FourwError
from tests.shapes import assert_conforms
from tests.siege import CHARGE, FIRE, FIRST, SIEGE, STALE, STORM
from tests.stories import FLOOD, write_archive

MAYOR = "Tomas Reyl"
TOLLS = [(3, "at least", None, False), (1200, None, MAYOR, True), (3, None, None, False), (2, None, None, False)]


@pytest.fixture(scope="module")
def siege(tmp_path_factory):
    return Archive(write_archive(tmp_path_factory.mktemp("siege") / "archive", [FLOOD, SIEGE]).path)


ANSWERS = [
    ("figure-history", {"of": "Injured"}, "figure bound source latest", [*TOLLS, (1, None, None, True)]),
    ("figure-history", {}, "figure bound source latest", [*TOLLS, (1, None, None, True)]),
    (
        "denied",
        {},
        "status voices source author reported_afresh_at",
        [
            ("disputed", None, None, None, None),
            ("reported", 3, MAYOR, "second_30", FIRE.history[2].time),
            ("reported", None, None, None, None),
        ],
    ),
    ("first-reported", {"moment": SIEGE.moments[2].iri}, "author source", [("first_10", MAYOR)]),
    (
        "first-reported",
        {"story": "flood"},
        "author",
        [("ellery_news",), ("river_ro",), ("anon_gull",), ("ellery_news",)],
    ),
    ("by-and-to", {"who": "Police"}, "role action", [("agent", "storm"), ("patient", "not-hit")]),
    ("by-and-to", {"who": "the mayor", "story": "siege"}, "action", [("win",)]),
    ("who-won", {}, "winner award work", [(MAYOR, "bravery medal", "calming the raider")]),
    ("who-did-what", {"what": "burn"}, "agent patient", [(None, "bank")]),
    ("who-did-what", {"what": "injure"}, "agent", [(None,)] * 5),
]


@pytest.mark.parametrize(("name", "parameters", "columns", "rows"), ANSWERS)
def test_answers(siege, name, parameters, columns, rows):
    assert siege.ask(name, **parameters).select(columns.split()).rows() == rows


def test_of_unlinked_totals_the_last_is_the_latest(tmp_path):
    tolls = tuple(replace(moment, incident=None) for moment in (FIRST, STALE))
    archive = Archive(write_archive(tmp_path / "archive", [replace(SIEGE, moments=tolls)]).path)
    assert archive.ask("figure-history")["latest"].to_list() == [False, True]
    with pytest.raises(FourwError, match="Did you mean 'injured'"):
        archive.ask("figure-history", of="injurd")


def test_tables_have_typed_columns(siege, run, tmp_path):
    run("export", siege.path, "--story", "siege", "--out", tmp_path / "moments.parquet")
    table = pl.read_parquet(tmp_path / "moments.parquet")
    assert table.select("figure", "counts", "tally", "source", "incident").row(2) == (
        1200,
        "injured",
        "total",
        MAYOR,
        STORM.iri,
    )
    assert table.select("denied_at", "reported_afresh_at").drop_nulls().rows() == [
        tuple(turn.time for turn in FIRE.history[1:])
    ]
    rows = csv.DictReader(run("timeline", siege.path, "--what", "injure", "--format", "csv").stdout.splitlines())
    assert [row["figure"] for row in rows] == ["3", "1200", "3", "2", "1"]


def test_the_timeline_says_why_a_moment_is_held_and_what_became_of_a_report(siege, run):
    assert "Held because: it accuses someone." in run("timeline", siege.path, "--status", "held").stdout
    assert f"09:30:10 UTC by 3 voices, citing {MAYOR}." in run("timeline", siege.path, "--who", "bank").stdout


def test_nothing_of_a_held_moment_is_published_but_descriptions_stay():
    public = published(SIEGE)
    assert not [
        word for word in ("quill", "accuses", "attack", CHARGE.iri.lower()) if word in str(asdict(public)).lower()
    ]
    assert public.moments[-1].headline.endswith("calming the raider")
    assert_conforms(public)


def test_without_posts_no_turn_points_to_one():
    assert FIRE.evidence[1].key not in str(without_posts([SIEGE]))


@pytest.mark.parametrize(
    ("change", "moment", "headline"),
    [
        (
            lambda c: c.edit("09:00", patient="police", agent="Raider"),
            0,
            "Reported: Raider storm police in Port Ellery",
        ),
        (lambda c: c.reject("Port Ellery"), 0, "Reported: Police storm bank"),
        (lambda c: c.rename("police", "[armed] {police}"), 0, "Reported: [armed] {police} storm bank in Port Ellery"),
        (lambda c: c.edit("09:05", details={"figure": "6.5", "bound": ""}), 1, "Reported: 6.5 injured"),
        (lambda c: c.confirm("09:05"), 1, "At least 3 injured"),
        (lambda c: (c.confirm("09:05"), c.edit("09:05", details={"bound": ""})), 1, "3 injured"),
        (lambda c: c.rename(MAYOR, "Tom Reyl"), 2, "Tom Reyl says: 1,200 injured"),
        (lambda c: c.reject(MAYOR), 2, "Reported: 1,200 injured"),
        (
            lambda c: (c.edit("09:00", headline="Police in [live] {raid}"), c.reassign("09:00", "Raider")),
            0,
            "Raider in [live] {raid}",
        ),
    ],
)
def test_a_headline_is_worded_again_from_its_parts(tmp_path, change, moment, headline):
    path = write_archive(tmp_path / "archive", [SIEGE]).path
    change(Corrector(path))
    assert Archive(path).moments()[moment].headline == headline


def test_a_figure_stays_a_number(siege):
    with pytest.raises(FourwError, match="A figure is a number"):
        Corrector(siege.path).edit("09:05", details={"figure": "dozens"})
