"""A report is told once, and a figure is revised only by a new figure for the same thing."""

import pytest

from tests.news.newsroom import FIVE_DEAD, THREE_DEAD, Newsroom, at, begun, details, parts, published

SUNK = (
    "A passenger ferry has sunk in the estuary",
    "BREAKING: passenger ferry sinks in estuary",
    "Ferry sank in the estuary at dawn",
    "The passenger ferry sank in the estuary during the flood",
    "Passenger ferry sinks in the estuary, lifeboats on their way",
    "Just in: a ferry has sunk in the estuary",
)


def toll(number):
    return (
        f"{number} people killed in the flood",
        f"The flood has killed {number} people",
        f"Flood leaves {number} dead across the county",
        f"BREAKING: {number} dead in the flood",
        f"{number} people have died in the floods",
        f"Flood: {number} people are now dead",
    )


def figures(story):
    return [details(moment)["figure"] for moment in story.moments if "figure" in details(moment)]


@pytest.fixture(scope="module")
def ferry(tmp_path_factory):
    room = Newsroom()
    room.say(30, *SUNK)
    room.say(
        150,
        "A passenger boat sank in the estuary, police say",
        "Police confirm passenger vessel has sunk in the estuary",
        "Passenger boat has sunk in the estuary",
        "Update: passenger ship sinks in the estuary",
    )
    room.say(
        250,
        "Divers have found a cracked rudder on the ferry",
        "BREAKING: cracked rudder found on ferry by navy divers",
        "Divers find cracked rudder on ferry",
        "Update: divers found a cracked rudder under the ferry",
        "A cracked rudder has been found by divers",
    )
    return room.build(tmp_path_factory.mktemp("ferry")).story


def test_other_words_for_the_same_report_count_towards_it(ferry):
    assert [begun(moment) for moment in ferry.moments if begun(moment) < 250] == [30]
    assert at(ferry, 30).post_count > len(SUNK)


def test_a_new_fact_about_the_same_thing_is_a_new_moment(ferry):
    assert parts(ferry, at(ferry, 250)) == ("find", "divers", "cracked rudder")


def test_a_held_retelling_is_not_quoted_by_a_published_moment(tmp_path):
    room = Newsroom()
    room.say(30, *SUNK)
    endings = ("", " at dawn", " near the pier", " this morning")
    room.say(250, *(f"Drunk Qorvath was blamed as a passenger ferry sank in the estuary{end}" for end in endings))
    room.say(260, "Qorvath was drunk", "Skipper Zbyszek Qorvath arrested")
    public = published(room.build(tmp_path), tmp_path)
    assert "ferry" in public and "qorvath" not in public


def test_a_stale_repeat_revises_nothing(tmp_path):
    room = Newsroom()
    room.say(30, *THREE_DEAD)
    room.say(120, *FIVE_DEAD)
    room.say(200, "3 people dead in the Leeds floods, so sad", "Floods kill 3 in Leeds", "Three killed in Leeds flood")
    story = room.build(tmp_path).story
    assert figures(story) == [3, 5]
    assert [moment.revises for moment in story.moments] == [None, at(story, 30).iri]


def test_a_rounded_figure_is_no_change(tmp_path):
    room = Newsroom()
    room.say(30, *toll(63))
    room.say(90, "More than 60 dead in floods", "More than 60 people killed in the flood", "Over 60 died in the flood")
    room.say(200, *toll(71))
    story = room.build(tmp_path).story
    assert figures(story) == [63, 71]
    assert at(story, 200).revises == at(story, 30).iri


def test_a_count_of_some_is_not_the_count_of_all(tmp_path):
    room = Newsroom()
    room.say(30, *toll(63))
    room.say(
        90,
        "Two nurses were killed at the clinic",
        "2 nurses killed at a clinic",
        "Two nurses are dead at the clinic",
        "BREAKING: two nurses have died at the clinic",
    )
    story = room.build(tmp_path).story
    nurses = at(story, 90)
    assert figures(story) == [63, 2]
    assert "nurses" in details(nurses)["counts"] and nurses.revises is None


def test_a_toll_of_another_incident_revises_nothing(tmp_path):
    room = Newsroom()
    room.say(30, *toll(63))
    room.say(
        90,
        "Warehouse fire kills 8 overnight",
        "Fire at a warehouse kills eight",
        "8 dead in warehouse fire",
        "BREAKING: eight people killed in a fire at a warehouse",
    )
    room.say(200, *toll(71))
    story = room.build(tmp_path).story
    assert figures(story) == [63, 8, 71]
    assert (at(story, 90).revises, at(story, 200).revises) == (None, at(story, 30).iri)


def test_the_dead_and_the_injured_are_counted_apart(tmp_path):
    room = Newsroom()
    for start, hurt in ((30, 10), (200, 45)):
        room.say(
            start,
            f"4 dead and {hurt} injured in bus crash",
            f"Bus crash leaves 4 people dead, {hurt} injured",
            f"BREAKING: four killed, {hurt} injured in a bus crash",
            f"{hurt} people were injured and 4 killed in the bus crash",
            f"Bus crash update: 4 people killed and {hurt} hurt",
        )
    story = room.build(tmp_path).story
    counts = {details(moment)["figure"]: moment for moment in story.moments if "figure" in details(moment)}
    assert sorted(figures(story)) == [4, 10, 45]
    assert [details(counts[number])["counts"].split()[-1] for number in (4, 10, 45)] == ["dead", "injured", "injured"]
    assert counts[4].iri not in (counts[10].revises, counts[45].revises)


def test_louder_words_for_an_action_are_the_same_report_though_they_came_just_before(tmp_path):
    room = Newsroom(["the minister", "the government", "our parliament"])
    for number, word in enumerate(["chose", "picked", "has chosen", "names", "selected", "has picked"] * 2):
        room.add(
            20 + number / 10, f"BREAKING: Olund {word} Helen Varga as treasury secretary after talks on day {number}"
        )
    for number, end in enumerate(["today", "at last", "this morning"]):
        room.add(21 + number / 10, f"Peter Olund appoints Helen Varga as treasury secretary {end}")
    story = room.build(tmp_path, domain="politics").story
    (moment,) = story.moments
    assert (parts(story, moment), begun(moment)) == (("appoint", "peter olund", "helen varga"), 20)
    assert moment.post_count > 12
