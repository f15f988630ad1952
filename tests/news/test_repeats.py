"""A report is told once, and what its later tellings add is not lost."""

import re

from tests.news.newsroom import Newsroom, headlines, published

CAPSIZED = (
    "A passenger ferry has capsized in the estuary https://a.example/1",
    "BREAKING: passenger ferry capsizes in estuary https://a.example/2",
    "Ferry capsized in the estuary at dawn https://a.example/3",
    "The passenger ferry capsized in the estuary during the flood https://a.example/4",
)
TOLL = ("63 people killed in the flood", "The flood has killed 63", "Flood leaves 63 dead across the county")


def test_other_words_for_the_same_report_count_towards_it(tmp_path):
    room = Newsroom()
    room.say(30, *CAPSIZED)
    room.say(
        250,
        "A passenger boat overturned in the estuary, police say https://b.example/1",
        "Police confirm passenger vessel overturned in the estuary https://b.example/2",
        "BREAKING: passenger ship has overturned in the estuary https://b.example/3",
        "Update: estuary passenger boat has overturned, police say https://b.example/4",
    )
    (moment,) = room.build(tmp_path).story.moments
    assert "capsize" in moment.headline
    assert moment.post_count == 8
    assert "Later:" in moment.summary and "overturned" in moment.summary
    assert len(moment.quoted) == 2 and set(moment.quoted) <= {post.key for post in moment.evidence}


def test_a_new_fact_about_the_same_thing_is_a_new_moment(tmp_path):
    room = Newsroom()
    room.say(30, *CAPSIZED)
    room.say(
        250,
        "Divers have found a cracked rudder on the ferry https://b.example/1",
        "BREAKING: cracked rudder found on ferry by navy divers https://b.example/2",
        "Divers found that the ferry had a cracked rudder https://b.example/3",
        "Update: ferry rudder was cracked, divers find https://b.example/4",
    )
    _, second = headlines(room.build(tmp_path).story)
    assert "rudder" in second


def test_a_held_retelling_is_not_quoted_by_a_published_moment(tmp_path):
    room = Newsroom()
    room.say(30, *CAPSIZED)
    endings = ("", " at dawn", " near the pier", " this morning")
    room.say(250, *(f"Drunk Qorvath was blamed as a passenger ferry capsized in the estuary{end}" for end in endings))
    room.say(260, "Qorvath was drunk", "Skipper Zbyszek Qorvath arrested")
    public = published(room.build(tmp_path), tmp_path)
    assert "ferry" in public and "qorvath" not in public


def test_a_rounded_figure_is_no_change(tmp_path):
    room = Newsroom()
    room.say(30, *TOLL)
    room.say(90, "More than 60 dead in floods", "More than 60 people killed by the water", "Over 60 died, a record")
    room.say(200, "Death toll rises to 71", "71 people are now dead", "The floods have killed 71")
    assert headlines(room.build(tmp_path).story) == ["Reported: 63 dead", "Reported: 71 dead"]


def test_a_count_of_some_is_not_the_count_of_all(tmp_path):
    room = Newsroom()
    room.say(30, *TOLL)
    room.say(90, "Two nurses were killed at the clinic", "2 nurses killed at a clinic", "Two clinic nurses are dead")
    room.say(
        150, "80 passengers on board the ferry", "Ferry had 80 passengers aboard", "80 passengers were on board it"
    )
    toll, nurses, *others = room.build(tmp_path).story.moments
    assert "nurses" in nurses.headline
    assert (toll.headline, nurses.revises) == ("Reported: 63 dead", None)
    assert not any("80 people" in moment.headline for moment in others)


def test_a_second_figure_is_as_it_stood_at_the_time(tmp_path):
    room = Newsroom()
    for minute, hurt in ((30, 10), (60, 10), (200, 45), (210, 45), (220, 45)):
        room.say(minute, *(f"{words} {minute}: 4 dead, {hurt} injured" for words in ("Route", "Near gate", "At pier")))
    assert headlines(room.build(tmp_path).story) == ["Reported: 4 dead, 10 injured", "Reported: 45 injured"]


def test_a_summary_does_not_run_ahead_of_the_timeline(tmp_path):
    room = Newsroom()
    room.say(
        30, "Passenger ferry has capsized in the estuary. Talk of 12", *(f"{text} Rain goes on." for text in CAPSIZED)
    )
    room.say(200, "Toll rises to 12", "12 people killed, police say", "12 dead in ferry disaster")
    ferry, toll = room.build(tmp_path).story.moments
    assert "12" in toll.headline
    assert "12" not in re.sub(r"@\w+", "", ferry.summary)


def test_a_far_smaller_toll_is_of_something_else(tmp_path):
    room = Newsroom()
    room.say(30, *TOLL)
    room.say(90, "Warehouse fire kills 2 overnight", "Fire at a warehouse kills two", "2 dead in warehouse fire")
    _, fire = room.build(tmp_path).story.moments
    assert ("warehouse" in fire.headline.lower(), fire.revises) == (True, None)


def test_louder_words_for_an_action_are_the_same_report_though_they_came_just_before(tmp_path):
    room = Newsroom(["the minister", "the government", "our parliament"])
    for number, word in enumerate(["chose", "picked", "has chosen", "will choose", "selected", "has picked"] * 2):
        room.add(20 + number / 10, f"BREAKING: Olund {word} Helen Varga, new treasury secretary, aide {number} says")
    for number, end in enumerate(["today", "at last", "this morning"]):
        room.add(21 + number / 10, f"Peter Olund picks Helen Varga as treasury secretary {end}")
    (moment,) = room.build(tmp_path, domain="politics").story.moments
    assert (moment.action.notation, moment.post_count) == ("appoints", 15)
