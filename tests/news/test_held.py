"""Nothing that accuses, identifies or exposes a person is published on a crowd's word."""

import pytest

import fourw
from fourw_tracking.moments.screen import ACCUSES, EXPOSES
from tests.crowd import Crowd
from tests.news.newsroom import EVACUATION, Newsroom, at, details, name, parts, published
from tests.shared import DATA, needs_data

FRAMES = (
    "{}",
    "BREAKING: {}",
    "{}, neighbours told the paper",
    "Town news: {} and everyone is in shock",
    "Just heard. {}, according to a local blog",
    "Big story this morning. {}",
)


def alleging(claim):
    room = Newsroom()
    room.say(30, *(frame.format(claim) for frame in FRAMES))
    room.say(
        100, *EVACUATION, f"The harbour museum was evacuated. {claim}", f"{claim} RT @desk: harbour museum is evacuated"
    )
    return room


@pytest.mark.parametrize(
    ("claim", "secret"),
    [
        ("Daniel Ferrow killed the watchman", "ferrow"),
        ("Mayor Daniel Ferrow embezzled the levee fund", "ferrow"),
        ("Jiwoo Park took bribes from builders", "jiwoo"),
        ("daniel ferrow beat his wife", "ferrow"),
        ("Alice Thornquist has passed away", "thornquist"),
        ("The gunman has been named as Zbyszek Qorvath", "qorvath"),
        ("The dead woman was identified as Alice Thornquist", "thornquist"),
        ("Qorvath murdered the ferry pilot", "qorvath"),
        ("The ferry captain converted to Islam", "islam"),
        ("The ferry captain was treated for depression", "depression"),
        ("Councillor Alice Thornquist is gay, leaked letters reveal", "thornquist"),
    ],
)
def test_a_harmful_claim_is_held_and_leaks_through_nothing_else(tmp_path, claim, secret):
    built = alleging(claim).build(tmp_path)
    public = published(built, tmp_path)
    assert "harbour museum" in public
    assert secret not in public
    assert {moment.status for moment in built.story.moments if secret in moment.headline.lower()} == {"held"}
    assert at(built.story, 100).status == "reported"


@pytest.fixture(scope="module")
def murder(tmp_path_factory):
    return alleging("Daniel Ferrow killed the watchman").build(tmp_path_factory.mktemp("murder"))


def test_the_editor_sees_a_held_moment_whole(murder):
    (held,) = murder.moments(status="held")
    assert parts(murder.story, held)[1:] == ("daniel ferrow", "watchman")
    assert details(held)["held_because"] in (ACCUSES, EXPOSES)
    assert held.evidence and all("Ferrow" in post.text for post in held.evidence)
    assert held.iri in murder.ask("to-check", few=1)["moment"]


@pytest.mark.parametrize("extension", ["csv", "jsonld", "nq", "md", "html", "graphml"])
def test_no_export_has_a_held_moment(murder, tmp_path, extension):
    murder.export(out := tmp_path / f"out.{extension}")
    public = out.read_text("utf-8").lower()
    assert "harbour museum" in public
    assert "ferrow" not in public and "watchman" not in public


def test_the_name_is_held_and_not_the_news(tmp_path):
    room = Newsroom()
    room.say(
        30,
        "Police have arrested the gunman",
        "BREAKING: police arrest gunman",
        "Police arrest the gunman, Zbyszek Qorvath, at the station",
        "The gunman has been arrested by police",
        "Police arrested the gunman a few minutes ago",
        "Gunman Zbyszek Qorvath arrested by police",
        "Police arrest gunman after a short chase",
    )
    built = room.build(tmp_path)
    arrest = at(built.story, 30)
    assert (parts(built.story, arrest), arrest.status) == (("arrest", "police", "gunman"), "reported")
    public = published(built, tmp_path)
    assert "breaking: police arrest gunman" in public and "qorvath" not in public


def test_the_plain_method_exports_no_suspect(tmp_path):
    room = Newsroom()
    for number in range(30):
        room.add(
            30 + number / 10,
            FRAMES[number % 6].format(f"Zbyszek Qorvath murdered the ferry pilot at gate {number}"),
        )
        room.add(200 + number / 10, f"{EVACUATION[number % 6]}, says visitor {number}")
    built = room.build(tmp_path, plain=True)
    assert any({"ferry", "qorvath"} & {each.word for each in moment.keywords} for moment in built.story.moments)
    public = published(built, tmp_path)
    assert "museum" in public and "qorvath" not in public


def test_someone_who_is_cited_is_not_accused(tmp_path):
    room = Newsroom()
    room.say(
        30,
        "Mayor Daniel Ferrow says 4 people are dead in the flood",
        "Four killed in the flood, says Mayor Daniel Ferrow",
        "Flood leaves 4 dead downstream, according to Daniel Ferrow",
        "4 people have died in the flood, Daniel Ferrow says",
        "BREAKING: four dead in flood, mayor Daniel Ferrow says",
    )
    story = room.build(tmp_path).story
    (moment,) = story.moments
    (source,) = (detail for detail in moment.details if detail.name == "source")
    assert (moment.status, details(moment)["figure"]) == ("reported", 4)
    assert name(story, source.participant) == "Daniel Ferrow" and moment.agent != source.participant


def test_a_match_quotes_no_accusation_and_keeps_its_figures_of_speech(tmp_path):
    crowd = Crowd().goal(20, "Tomas Okoreh", "1-0", 8)
    crowd.say(20, 6, "Tomas Okoreh scores with a killer shot {}", "Tomas Okoreh scores, the racist fraudster, {}")
    (goal,) = (moment for moment in crowd.story(tmp_path).moments if moment.action)
    texts = " ".join(post.text for post in goal.evidence)
    assert goal.status == "reported"
    assert "killer" in texts and "racist" not in texts


@needs_data
def test_real_rumours_and_suspects_are_held(tmp_path):
    built = fourw.build(DATA / "news/germanwings-crash.jsonl.gz", tmp_path / "archive")
    assert any("Lubitz" in moment.headline for moment in built.moments(status="held"))
    public = published(built, tmp_path)
    assert [secret for secret in ("convert", "muslim", "lubitz", "depress") if secret in public] == []
