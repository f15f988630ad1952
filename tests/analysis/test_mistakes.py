"""What a reporter in a hurry types."""

from dataclasses import replace
from hashlib import sha256

import pytest

from fourw.archive import Archive
from fourw_kg.times import parse_time
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Concept
from fourw_ontology.story import Input
from tests.stories import FINAL, write_archive


def test_a_plural_means_the_action_even_beside_a_concept_of_that_name(tmp_path):
    talk = Concept("goals", ("goal",))
    moments = tuple(moment if moment.action else replace(moment, concepts=(talk,)) for moment in FINAL.moments)
    archive = Archive(write_archive(tmp_path, [replace(FINAL, moments=moments)]).path)
    assert archive.timeline(what="goals")["action"].to_list() == ["goal", "goal"]
    assert archive.ask("who-did-what", what="Goals")["action"].to_list() == ["goal", "goal"]
    assert archive.timeline(what="subject:goals")["action"].to_list() == [None]


def test_nobody_does_a_subject(archive):
    with pytest.raises(FourwError, match="is a subject"):
        archive.ask("who-did-what", what="scoring")


@pytest.mark.parametrize(("shown", "utc"), [("2026-10-25 01:30:00 BST", "00:30"), ("2026-10-25 01:30:00 GMT", "01:30")])
def test_a_time_can_be_pasted_from_a_table(shown, utc):
    assert f"{parse_time(shown, 'Europe/London'):%H:%M}" == utc


@pytest.mark.parametrize("filters", [{"who": ["Silva", "Duarte"]}, {"min_importance": "0.6"}, {"story": FINAL}])
def test_an_argument_of_the_wrong_kind_is_named(archive, filters):
    with pytest.raises(TypeError, match=f"^{next(iter(filters))} takes"):
        archive.timeline(**filters)


def test_an_export_replaces_neither_the_input_nor_the_archive(tmp_path):
    posts = tmp_path / "renamed.csv"
    posts.write_bytes(b"time,text\n")
    run = replace(FINAL.run, inputs=(Input("posts.csv", sha256(b"time,text\n").hexdigest()),))
    archive = Archive(write_archive(tmp_path, [replace(FINAL, run=run)]).path)
    for target in (posts, tmp_path / "fourw.json", next(tmp_path.glob("stories/*/*/posts.parquet"))):
        before = target.read_bytes()
        with pytest.raises(FourwError, match="Choose another"):
            archive.export(target, "csv")
        assert target.read_bytes() == before
    for _ in range(2):
        assert archive.export(tmp_path / "moments.csv").moments == 4


def test_a_live_blog_of_several_days_gives_the_day(archive, tmp_path):
    Archive(archive.path, "Asia/Karachi").export(tmp_path / "blog.md", story="final")
    headings = [line[3:16] for line in (tmp_path / "blog.md").read_text().splitlines() if line.startswith("## ")]
    assert (headings[0], headings[-1]) == ("10 May, 00:40", "9 May, 23:20 ")


def test_a_search_takes_words_and_phrases_as_the_shell_leaves_them(archive, run):
    def found(*text):
        return run("posts", archive.path, *text).stdout

    assert "Mill Bridge" in found("bridge", "mill") == found("bridge mill")
    assert "Mill Bridge" in found("mill bridge", "mill") == found("“mill bridge”")
    assert "Mill Bridge" not in found("bridge mill", "mill")


def test_a_query_reads_and_shows_times_in_the_zone(archive, run):
    period = ("--param", "since=2026-05-09T20:15", "--param", "until=2026-05-09T20:15")
    for asked in (("--question", "between", *period), ("SELECT ?time { ?m sem:hasBeginTimeStamp ?time }",)):
        assert "2026-05-09 20:15:00 BST" in run("query", archive.path, *asked, "--timezone", "Europe/London").stdout


def test_a_query_says_why_it_found_nothing(archive, run):
    assert "Did you mean fw:Moment?" in run("query", archive.path, "SELECT * { ?m a fw:moment }").stderr
    assert not run("query", archive.path, "ASK { <urn:fourw:story:final> a fw:Story }").stderr
    assert "fourw questions" in run("query", archive.path, "who scored?", code=1).stderr
