"""Mining, against values worked out by hand or by another library."""

import os
import subprocess
import sys
from dataclasses import replace
from math import log, sqrt

import igraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw.archive import Archive
from fourw_kg.mining.follows import follows
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import participant_iri
from fourw_ontology.moment import Action, Mention
from fourw_ontology.participant import Participant
from tests.analysis.awkward import AWKWARD, moment
from tests.stories import FINAL, SEMI_FINAL, write_archive


def archive_of(path, groups):
    """One moment for each group of letters, which names the participants called by them."""
    people = {name: Participant(participant_iri(name, "s", "news"), name) for name in sorted(set("".join(groups)))}
    moments = [
        moment(minute, group, story="s", mentions=tuple(Mention(people[name].iri, 1.0) for name in group))
        for minute, group in enumerate(groups)
    ]
    story = replace(AWKWARD, name="s", moments=tuple(moments), participants=tuple(people.values()))
    return Archive(write_archive(path, [story]).path)


@pytest.fixture(scope="module")
def triangles(tmp_path_factory):
    """Two triangles joined by C and D, and G alone."""
    return archive_of(tmp_path_factory.mktemp("triangles") / "a", ["ABC", "AB", "CD", "DEF", "EF", "G"])


def test_ties_are_weighted_by_frequency(archive):
    ties = {(a, kind, b): weight for a, kind, b, weight, *_ in archive.ties().rows()}
    assert ties["Inês Duarte", "did", "Goal"] == ties["Harbour City", "named together", "Inês Duarte"] == 2
    assert ties["Ada Okafor", "did", "Silva"] == 1
    assert not any("Mill Bridge" in tie for tie in ties), "a place would join everyone"


def test_those_who_act_are_more_central_than_those_who_are_only_named(archive):
    ranked = archive.central(story="final").select("name", "acts", "strength").rows()
    assert ranked[-2:] == [("Harbour City", 0, 4), ("Upland Rovers", 0, 1)]
    assert min(strength for *_, strength in ranked[:-2]) < 4


def test_centrality(triangles):
    rows = triangles.central().select("name", "strength", "others", "betweenness").rows()
    # C lies between A or B and D, E or F: 6 of the 15 pairs of the other six.
    assert rows[:3] == [("C", 3, 3, pytest.approx(6 / 15)), ("D", 3, 3, pytest.approx(6 / 15)), ("A", 3, 2, 0)]
    assert rows[-1] == ("G", 0, 0, 0)


def test_betweenness_agrees_with_igraph(archive):
    graph = igraph.Graph.TupleList(archive.ties().filter(kind="named together").select("source", "target").rows())
    pairs = (graph.vcount() - 1) * (graph.vcount() - 2) / 2
    expected = {name: value / pairs for name, value in zip(graph.vs["name"], graph.betweenness(), strict=True)}
    assert dict(archive.central().select("participant", "betweenness").rows()) == pytest.approx(expected)


def test_communities(triangles):
    assert triangles.communities().select("community", "name", "inside", "outside").rows() == [
        (1, "A", 3, 0), (1, "B", 3, 0), (1, "C", 2, 1), (2, "E", 3, 0), (2, "F", 3, 0), (2, "D", 2, 1), (3, "G", 0, 0),
    ]  # fmt: skip


def test_communities_are_the_same_in_every_process(tmp_path):
    ring = archive_of(tmp_path / "a", ["AB", "BC", "CD", "DE", "EF", "FG", "GH", "HI", "IA"])
    command = [sys.executable, "-c", "from fourw.cli import main; main()", "mine", "communities", str(ring.path)]
    assert len({subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}) == 1


def test_a_path_has_the_fewest_steps_and_then_the_most_moments(tmp_path):
    made = archive_of(tmp_path / "a", ["AB", "BZ", "AC", "AC", "CZ", *["AD", "DE", "EZ"] * 5, "Q"])
    assert made.path_between("a", "z").select("step", "name", "other", "headline").rows() == [
        (1, "A", "C", "AC"), (1, "A", "C", "AC"), (2, "C", "Z", "CZ"),
    ]  # fmt: skip
    assert made.path_between("A", "Q").is_empty()


def test_a_path_shows_roles_and_never_guesses_between_namesakes(archive, run):
    found = archive.path_between("Okafor", "Silva", story="final")
    assert found.select("role", "other_role", "status").rows() == [("agent", "patient", "reported")]
    assert "Several participants" in run("mine", "path", archive.path, "Okafor", "Silva", code=1).stderr
    assert "No chain" in run("mine", "path", archive.path, "Okafor", "Noor Haddad").stderr


def test_similarity_is_a_weighted_cosine_of_earlier_moments(triangles):
    found = triangles.similar(triangles.moments()[3])
    assert found.select("headline", "shared").rows() == [("CD", ["participant: D"])]
    assert found["similarity"][0] == pytest.approx(1 / sqrt(3 * 2))


def test_rare_things_weigh_more(tmp_path):
    made = archive_of(tmp_path / "a", ["A", "B", "B", "AB"])
    rare, common = log(1 + 4 / 2), log(1 + 4 / 3)
    expected = [weight / sqrt(rare**2 + common**2) for weight in (rare, common, common)]
    assert made.similar(made.moments()[3])["similarity"].to_list() == pytest.approx(expected)


def test_similar_moments_cross_stories(archive):
    assert archive.similar(FINAL.moments[3], top=1)["moment"].to_list() == [SEMI_FINAL.moments[0].iri]
    assert archive.similar(FINAL.moments[3], top=1, story="final")["moment"].to_list() == [FINAL.moments[0].iri]
    with pytest.raises(FourwError, match="No moment is"):
        archive.similar("the goal")


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("st"), st.integers(0, 30), st.sampled_from("xyz")), max_size=15))
def test_follows_agrees_with_counting_every_pair(events):
    moments = [replace(moment(at, "", action=Action(kind, kind)), iri=str(n)) for n, (_, at, kind) in enumerate(events)]
    stories = [
        replace(AWKWARD, name=name, moments=tuple(m for m, e in zip(moments, events, strict=True) if e[0] == name))
        for name in "st"
    ]

    def followed(event, then):
        return any(e[0] == event[0] and e[2] == then and 0 < e[1] - event[1] <= 5 for e in events)

    found = {(row[0], row[1]): row[2:6] for row in follows(stories, 5).rows()}
    for first in "xyz":
        for then in "xyz":
            own = [event for event in events if event[2] == first]
            if times := sum(followed(event, then) for event in own):
                usual = sum(followed(event, then) for event in events) / len(events)
                assert found.pop((first, then)) == pytest.approx(
                    (times, len(own), times / len(own), times / len(own) / usual)
                )
    assert not found


def test_follows_gives_the_wait_and_the_statuses(archive):
    row = archive.follows(45).filter(first="Goal", then="Talk of cards").row(0, named=True)
    assert (row["median_seconds"], row["statuses"]) == (900, ["confirmed", "retracted"])


def test_comparison(archive):
    row = archive.compare("final", "flood").filter(name="flooding").row(0, named=True)
    assert (row["first"], row["second"], row["second_share"]) == (0, 3, 0.75)
    # The table is [[0, 4], [3, 1]], and each side expects 1.5 and 2.5.
    assert row["g2"] == pytest.approx(2 * (4 * log(4 / 2.5) + 3 * log(3 / 1.5) + log(1 / 2.5)))
    assert archive.compare("2026-05-03..2026-05-09", "2026-05-10..").equals(archive.compare("final", "flood"))
    assert archive.compare("semi-final", "final").filter(name="Silva").height == 2


@pytest.mark.parametrize(("first", "message"), [("fnal", "Did you mean 'final'"), ("..2020-01-01", "has no moments")])
def test_a_comparison_needs_two_sides(archive, first, message):
    with pytest.raises(FourwError, match=message):
        archive.compare(first, "flood")


def test_the_terminal_tells_namesakes_apart(archive, run):
    both = run("mine", "compare", archive.path, "semi-final", "final")
    assert "share a name" in both.stderr
    assert "story:semi-final:silva" in both.stdout
    assert "urn:" not in run("mine", "central", archive.path, "--story", "final").output
    assert "Goal, 12'" in run("mine", "similar", archive.path, FINAL.moments[3].iri, "--top", 1).stdout
