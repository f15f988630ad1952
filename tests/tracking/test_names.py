"""Participants from the posts alone, and from a journalist's list."""

from itertools import product

from fourw.pipeline import track
from fourw_ontology.domain import Domain
from fourw_tracking.choices import Choices
from fourw_tracking.finish import finish
from fourw_tracking.inputs import read_posts
from fourw_tracking.text.language import language
from tests.crowd import Crowd, facts


def by_name(story):
    return {participant.name: participant for participant in story.participants}


def test_the_spellings_of_one_name_are_merged(tmp_path):
    spellings = [
        "Inés Marañón",
        "Ines Maranon",
        "Marañón",
        "MARANON",
        "maranon",
        "#Maranon",
        "#InesMaranon",
        "@imaranon7",
    ]
    crowd = Crowd().say(10, 80, *(f"Tidy work by {spelling} {{}}" for spelling in spellings))
    found = [participant for participant in crowd.story(tmp_path).participants if "ara" in participant.name]
    assert [(who.name, who.post_count) for who in found] == [("Inés Marañón", 80)]
    assert {"Ines Maranon", "Marañón", "#maranon", "#inesmaranon", "@imaranon7"} <= set(found[0].aliases)


def test_a_post_with_two_spellings_counts_once(tmp_path):
    story = Crowd().say(10, 20, "Tidy work by Daniel Ostrava {} #Ostrava").story(tmp_path)
    assert by_name(story)["Daniel Ostrava"].post_count == 20


def test_the_sides_come_first_and_capitalised_words_are_not_names(tmp_path):
    story = Crowd().say(10, 40, "Wonderful stuff {}", "Saturday is for football {}").story(tmp_path)
    assert {(who.name, who.kind) for who in story.participants[:2]} == {
        ("Northport", "organisation"),
        ("Eastvale", "organisation"),
    }
    assert len(story.participants) == 8


def test_a_name_that_is_an_ordinary_word(tmp_path):
    crowd = Crowd().say(5, 10, "I rate Peter Stone {}").say(40, 8, "Stone is booked {}")
    assert facts(crowd.story(tmp_path)) == [(40, "yellow-card", "Stone")]


def test_spellings_that_point_at_each_other_do_not_loop(tmp_path):
    crowd = Crowd().say(5, 60, "I rate Kalderonis {}").say(9, 5, "I rate Kalde Kalderonis {}", "So does Kalde {}")
    assert sum("Kalde" in name for name in by_name(crowd.story(tmp_path))) == 1


def test_the_journalists_list_gives_names_aliases_and_sides(tmp_path):
    listed = tmp_path / "squad.csv"
    listed.write_text(
        "name,type,team,aliases\nJonás Adeyaro,person,Eastvale,the Tank|Tank\nOliver Dunmarsh,person,Northport,\n",
        "utf-8",
    )
    story = Crowd().say(40, 8, "Tank is booked {}").story(tmp_path, participants=listed)
    assert [moment.headline for moment in story.moments if moment.action] == ["Yellow card: Jonás Adeyaro (Eastvale)"]
    absent = by_name(story)["Oliver Dunmarsh"]
    assert (absent.expected, absent.post_count) == (True, 0)


def test_a_long_story_forgets_its_rare_names_and_keeps_counting_the_rest(tmp_path):
    crowd = Crowd(chatter=60).say(10, 20, "Tidy work by Daniel Ostrava {}").say(800, 20, "More from Ostrava {}")
    for number, letters in enumerate(product("bdfgklmnpr", repeat=4)):
        crowd.add(number / 14, f"Greetings from Za{'a'.join(letters)}")
    choices = Choices(Domain("any"), language(), 60)
    tracked = track(read_posts(crowd.write(tmp_path / "posts.csv")).posts, choices)
    assert len(tracked.resolver.counts.spans) < 6000
    assert by_name(finish(tracked, choices, "long"))["Daniel Ostrava"].post_count == 40


def test_a_tag_is_not_the_first_name_that_it_spells(tmp_path):
    crowd = Crowd().say(5, 60, "Elsewhere it is level {} #ned").say(9, 6, "I rate Ned Kalderonis {}")
    assert by_name(crowd.story(tmp_path))["Ned Kalderonis"].post_count == 6


def test_a_verb_that_opens_a_question_is_no_first_name(tmp_path):
    crowd = Crowd().say(5, 12, "Will Kalderonis start {}?", "I rate Kalderonis {}").say(9, 8, "I rate Will Ostrava {}")
    assert {name for name in by_name(crowd.story(tmp_path)) if "Kald" in name or "Ostr" in name} == {
        "Kalderonis",
        "Will Ostrava",
    }


def test_oaths_advertisements_and_other_fixtures_are_no_participants(tmp_path):
    texts = ["What a Wanker {}", "Get it at Zorbo Download {}", "Kolvia v Japor {}", "Over at Kolvia-Japor {}"]
    crowd = Crowd().say(5, 8, *texts).say(7, 24, *texts[:2], texts[3], texts[3]).say(9, 8, "I rate Dick Ostrava {}")
    names = by_name(crowd.story(tmp_path))
    assert "Dick Ostrava" in names
    assert not {"Wanker", "Zorbo Download", "Kolvia-Japor"} & set(names)


def test_a_long_story_never_forgets_whoever_acted(tmp_path):
    crowd = Crowd(chatter=60).say(10, 6, "Rafael Zubéro is booked {}").say(750, 20, "More from Ostrava {}")
    for number, letters in enumerate(product("bdfgklmnpr", repeat=4)):
        for copy in range(7 * (number < 5200)):
            crowd.add(60 + number / 7.6, f"Greetings from Za{'a'.join(letters)} {copy}")
    assert by_name(crowd.story(tmp_path, domain="football"))["Rafael Zubéro"].post_count == 6


def test_one_post_cannot_give_a_much_used_name_its_first_name(tmp_path):
    crowd = Crowd().say(5, 7, "I rate Kalderonis {}").say(9, 18, "Good from Kalderonis {}")
    names = by_name(crowd.say(12, 1, "So much for Oliver Kalderonis {}").story(tmp_path))
    assert [name for name in names if "Kalderonis" in name] == ["Kalderonis"]
