"""`fourw learn`, from files to a domain that `fourw build` can use."""

import re
import shutil
import tomllib
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context

import pytest
from click.testing import CliRunner

import fourw
from fourw.cli import main
from fourw.learning import learn, study_file
from fourw_tracking.text.language import language
from fourw_understanding.domain_file import FOLDER, read_domain
from fourw_understanding.evate import domain_toml, is_unedited, learn_from
from tests.learning.regattas import SAILORS, STAR, regatta


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    return [regatta(folder, number) for number in range(3)]


@pytest.fixture(scope="module")
def learnt(events, tmp_path_factory):
    out = tmp_path_factory.mktemp("domains") / "new" / "sailing.toml"
    result = run(*events, "--out", out)
    assert result.exit_code == 0, result.output
    assert result.stdout.startswith("sailing: ")
    assert re.search(r"Event 3 of 3, .*: 904 posts, [1-9] topics", result.stderr)
    return out


def run(*arguments):
    return CliRunner().invoke(main, ["learn", *map(str, arguments)], catch_exceptions=False)


def test_it_learns_words_and_phrases_but_no_names_or_exclamations(learnt):
    terms = set(tomllib.loads(learnt.read_text("utf-8"))["terms"])
    assert {"hull", "mast", "jury", "protest", "buoy", "black flag"} <= terms
    words = {word for term in terms for word in term.split()}
    assert words.isdisjoint(
        name.lower() for name in [STAR, *SAILORS, "wow", "lol", "omg", "love", "shouldve", "quickly"]
    )
    assert "flag" not in terms  # It is never used but in the phrase.


def test_a_taunt_ranks_below_the_things_that_posts_discuss_though_it_is_used_more(learnt):
    terms = tomllib.loads(learnt.read_text("utf-8"))["terms"]
    assert terms.index("fraud") > max(map(terms.index, ["hull", "mast", "jury", "buoy"]))


def test_a_concept_holds_the_terms_of_one_kind_of_incident(learnt):
    kinds = [{"hull", "mast"}, {"jury", "protest", "black flag"}, {"buoy", "spinnaker"}]
    concepts = read_domain(learnt.read_text("utf-8")).concepts
    found = [[kind for kind in kinds if not kind.isdisjoint(concept.terms)] for concept in concepts]
    assert sorted(map(len, filter(None, found))) == [1, 1, 1]
    for concept in concepts:
        assert len(concept.terms) > 1
        assert set(concept.name.split(" and ")) <= set(concept.terms)


def test_the_louder_of_two_actions_is_the_more_important(learnt):
    importance = {rule.verbs: rule.importance for rule in read_domain(learnt.read_text("utf-8")).rules}
    assert importance["win",] > importance["overtake",]


def test_the_learnt_actions_give_another_event_its_moments(learnt, tmp_path):
    story = fourw.build(regatta(tmp_path, 4), tmp_path / "archive", domain=learnt).story
    names = {participant.iri: participant.name for participant in story.participants}
    [moment] = (moment for moment in story.moments if moment.action and moment.action.notation == "overtakes")
    assert (names[moment.agent], names[moment.patient], moment.begin.minute) == (SAILORS[4], STAR, 5)
    assert (moment.action.label, moment.headline) == ("Overtakes", f"Reported: {SAILORS[4]} overtakes {STAR}")


def test_one_event_is_enough(events, tmp_path):
    domain = learn(events[0], tmp_path / "one.toml")
    assert {"hull", "mast", "jury"} <= set(domain.terms)
    assert domain.terms != tuple(sorted(domain.terms))  # As they would be if all scored nothing.
    assert {"wins", "overtakes"} <= {rule.action.notation for rule in domain.rules}
    assert read_domain((tmp_path / "one.toml").read_text("utf-8")) == domain


def test_neither_order_nor_a_repeated_file_changes_the_result(events, learnt, tmp_path):
    out = shutil.copy(learnt, tmp_path)  # Unedited, so it may be replaced.
    notes = []
    learn([*reversed(events), shutil.copy(events[0], tmp_path / "copy.csv")], out, report=notes.append)
    assert (tmp_path / "sailing.toml").read_text("utf-8") == learnt.read_text("utf-8")
    assert "left out" in notes[-1]


def test_a_large_event_is_studied_in_a_sample_but_keeps_its_own_pace(tmp_path):
    start, path = datetime(2026, 5, 1, tzinfo=UTC), tmp_path / "long.csv"
    rows = (f"{(start + timedelta(seconds=5 * n)).isoformat()},the jury hears protest {n}\n" for n in range(45_000))
    path.write_text("time,text\n" + "".join(rows), "utf-8")
    _, event = study_file(path)
    # Twelve posts a minute are enough for the shortest window, though the sample has only five.
    assert (event.posts, event.window) == (45_000, 60)
    assert 0 < event.texts <= 20_000


def test_events_can_be_studied_in_another_process(events, learnt):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        studied = [event for _, event in pool.map(study_file, events)]
    assert domain_toml(learn_from("sailing", studied, language())) == learnt.read_text("utf-8")


@pytest.mark.parametrize(
    "edit", [lambda text: text.replace("hull", "keel"), lambda text: text + "# Mine\n", "a,b".join]
)
def test_it_never_replaces_someones_work(events, learnt, tmp_path, edit):
    out, text = tmp_path / "mine.toml", edit(learnt.read_text("utf-8"))
    out.write_text(text, "utf-8")
    assert "would replace" in run(*events, "--out", out).stderr
    assert out.read_text("utf-8") == text


@pytest.mark.parametrize("text", ["hello", "123", "これは何ですか", "el barco vuelca junto al puerto"])
def test_events_with_nothing_to_learn_are_refused(tmp_path, text):
    files = [tmp_path / f"{day}.csv" for day in (1, 2)]
    for file in files:
        file.write_text(f"time,text\n2026-05-0{file.stem}T10:00:00Z,{text}\n", "utf-8")
    result = run(*files, "--out", tmp_path / "none.toml")
    assert (result.exit_code, "too few" in result.stderr) == (1, True)
    assert not (tmp_path / "none.toml").exists()


def test_mistakes_get_one_line_before_any_work(events, tmp_path):
    out = tmp_path / "out.toml"
    for arguments, words in [
        ((events[0], tmp_path / "gone.csv", "--out", out), "no file"),
        ((*events, "--out", tmp_path), "file's name"),
    ]:
        result = run(*arguments)
        assert (result.exit_code, result.stderr.count("\n"), words in result.stderr) == (1, 1, True)


@pytest.mark.parametrize("name", ["football", "formula1", "politics", "breaking-news"])
def test_the_bundled_output_is_unedited(name):
    text = (FOLDER / "learnt" / f"{name}.toml").read_text("utf-8")
    assert is_unedited(text)
    assert read_domain(text).name == name
