"""Nothing that accuses, identifies or exposes a person is published on a crowd's word."""

import re

import pytest

import fourw
from tests.crowd import Crowd
from tests.news.newsroom import Newsroom, headlines, published
from tests.shared import DATA, needs_data

ENDINGS = ("", ", neighbours told the paper", " last spring in town", " and everyone knew", " according to a blog")
EVACUATION = (
    "The harbour museum has been evacuated",
    "Harbour museum evacuated as the water rises",
    "Staff have evacuated the harbour museum",
)


@pytest.mark.parametrize(
    ("claim", "secret"),
    [
        ("Daniel Ferrow killed the watchman", "ferrow"),
        ("Mayor Daniel Ferrow embezzled the levee fund", "embezzled"),
        ("The gunman has been named as Zbyszek Qorvath", "qorvath"),
        ("The dead woman was identified as Alice Thornquist", "thornquist"),
        ("Qorvath murdered the ferry pilot", "qorvath"),
        ("Qorvath, the woman who was injured, has left the ferry", "qorvath"),
        ("The ferry captain was a Muslim convert", "convert"),
        ("The ferry captain was treated for depression", "depression"),
        ("Councillor Alice Thornquist is gay, leaked letters reveal", "thornquist"),
    ],
)
def test_a_harmful_claim_is_held_and_leaks_through_nothing_else(tmp_path, claim, secret):
    room = Newsroom()
    room.say(
        30,
        *(
            f"{opening}{claim}{ending} https://a.example"
            for opening, ending in zip(
                ("", "Wow. ", "Town news: ", "Just heard. ", "Big story. "), ENDINGS, strict=True
            )
        ),
    )
    room.say(
        100, *EVACUATION, f"The harbour museum was evacuated. {claim}", f"{claim} RT @desk: harbour museum is evacuated"
    )
    built = room.build(tmp_path)
    held, evacuation = built.story.moments
    assert (held.status, held.agent, evacuation.status) == ("held", None, "reported")
    assert secret in held.headline.lower()
    public = published(built, tmp_path)
    assert "harbour museum" in public
    assert secret not in public


def test_someone_who_is_cited_is_not_accused(tmp_path):
    room = Newsroom()
    room.say(
        30,
        "Mayor Daniel Ferrow says 4 people are dead",
        "Four killed in the flood, says Mayor Daniel Ferrow",
        "Flood leaves 4 dead downstream, according to Daniel Ferrow",
    )
    story = room.build(tmp_path).story
    assert (headlines(story), story.moments[0].status) == (["Daniel Ferrow says: 4 dead"], "reported")


def test_in_another_language_a_named_person_is_held(tmp_path):
    room = Newsroom()
    room.rows.clear()
    room.say(
        30,
        "Dicen que Daniel Ferrow robó el dinero de la presa https://a.example",
        "El dinero de la presa lo robó Daniel Ferrow https://b.example",
        "Daniel Ferrow robó todo el dinero que era para la presa https://c.example",
    )
    built = room.build(tmp_path)
    assert [moment.status for moment in built.story.moments] == ["held"]
    assert "only in English" in built.story.notes[0]


def test_a_match_quotes_no_accusation_and_keeps_its_figures_of_speech(tmp_path):
    crowd = Crowd().goal(20, "Tomas Okoreh", "1-0", 8)
    crowd.say(20, 6, "Tomas Okoreh scores with a killer shot {}", "Tomas Okoreh scores, the racist fraudster, {}")
    (goal,) = (moment for moment in crowd.story(tmp_path).moments if moment.action)
    texts = " ".join(post.text for post in goal.evidence)
    assert goal.status == "reported"
    assert "killer" in texts and "racist" not in texts


@needs_data
@pytest.mark.parametrize(
    ("file", "claim", "secrets"),
    [
        ("past-events/uk-politics/20220909.jsonl.gz", "killed", ("killed",)),
        ("news/germanwings-crash.jsonl.gz", "convert", ("convert", "muslim", "lubitz", "depress")),
    ],
)
def test_real_rumours_are_held(tmp_path, file, claim, secrets):
    built = fourw.build(DATA / file, tmp_path / "archive")
    assert {(m.status, m.agent) for m in built.story.moments if claim in m.headline} == {("held", None)}
    public = published(built, tmp_path)
    assert [secret for secret in secrets if secret in public] == []


@needs_data
@pytest.mark.parametrize("crisis", ["Boston_bombings", "LA_airport_shootings"])
def test_a_real_suspects_name_is_held(tmp_path, crisis):
    built = fourw.build(DATA / f"past-events/crises/2013_{crisis}-tweets_labeled.csv.gz", tmp_path / "archive")
    naming = (
        re.search(r"suspect (?:is|identified as) [A-Z]\w+ (?:\w\. )?(\w+)", m.headline) for m in built.story.moments
    )
    (surname,) = (found[1].lower() for found in naming if found)
    assert surname not in published(built, tmp_path)
