"""What a slow story's posts become: reports with their source, hedge, figure, place and links."""

from datetime import timedelta

import pytest
from click.testing import CliRunner
from fourw_tracking.reading import Row, read_posts, to_table
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw.cli import main
from fourw.pipeline import analyse
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Detail
from fourw_understanding.domain_file import domain_text
from tests.crowd import Crowd, facts
from tests.news.newsroom import START, Newsroom, headlines, name

THREE_DEAD = (
    "At least 3 people dead after the river floods homes in Leeds",
    "BREAKING: at least three killed in Leeds flooding",
    "Flood water leaves at least 3 dead in Leeds, with more rain due",
)
FIVE_DEAD = (
    "Five people have died in the floods, police say",
    "Police confirm 5 dead as waters fall",
    "Flood death toll rises to 5 - police",
)
BRIDGE = (
    "The old railway bridge has collapsed into the river https://a.example/1",
    "BREAKING: railway bridge collapsed near the weir https://a.example/2",
    "Witnesses saw the railway bridge collapse at dawn https://a.example/3",
    "Railway bridge has collapsed, blocking barges https://a.example/4",
)
POLITICS = ["the minister", "the government", "our parliament", "the party", "all voters"]


@pytest.fixture(scope="module")
def flood(tmp_path_factory):
    room = Newsroom()
    room.say(30, *THREE_DEAD)
    rumour = room.say(90, *BRIDGE)
    for text in ("@user this is not true, I am standing on it", "@user False. It stands", "@user incorrect, sorry"):
        room.add(100, text, reply_to=rumour)
    room.say(200, *FIVE_DEAD)
    room.say(
        300,
        "A railway bridge collapsed today https://b.example",
        "So the railway bridge has collapsed https://c.example",
    )
    room.say(302, "Railway bridge collapsed in the morning https://d.example")
    return room.build(tmp_path_factory.mktemp("flood"))


def test_reports_keep_their_source_and_bound_and_are_told_once(flood):
    assert flood.story.domain == "breaking-news"
    first, bridge, second = headlines(flood.story)
    assert (first, second) == ("Reported: at least 3 dead", "Police say: 5 dead")
    assert bridge.startswith("Reported: railway bridge")
    assert flood.story.moments[2].details == (Detail("dead", 5), Detail("source", "Police"))


def test_a_place_is_reported_and_located(flood):
    (place,) = (one for one in flood.story.participants if one.iri in flood.story.moments[0].places)
    assert (place.name, place.kind) == ("Leeds", "place")
    assert place.coordinates == pytest.approx((53.8, -1.55), abs=0.1)


def test_a_changed_figure_revises_the_earlier_one(flood):
    first, _, second = flood.story.moments
    assert (first.revises, second.revises) == (None, first.iri)
    assert flood.ask("what-followed", after=first.iri)["link"].to_list() == ["", "revised by"]
    assert flood.timeline()["revises"].to_list() == [None, None, first.iri]
    assert [moment.revises for moment in flood.stories(since=second.begin)[0].moments] == [None]


def test_a_denied_report_is_disputed_with_the_denials_as_evidence(flood):
    first, bridge, _ = flood.story.moments
    assert (first.status, bridge.status) == ("reported", "disputed")
    assert [post.text[:5] for post in bridge.evidence if post.key in bridge.denials] == ["@user"] * 3
    shown = CliRunner().invoke(main, ["timeline", str(flood.folder.path), "--evidence"]).output
    assert shown.count("[disputes this]") == 3
    assert "Revises: Reported: at least 3 dead" in shown


@pytest.mark.parametrize(
    ("texts", "author"),
    [
        (THREE_DEAD, "one_account"),
        ([THREE_DEAD[0]] * 9, None),
        ([f"RT @first: {THREE_DEAD[0]}"] * 9, None),
        (("Are 3 people dead?", "Is it true that three were killed?", "3 dead in the flood?"), None),
        (("If 3 people are dead it is a scandal", "No sign that 3 are dead", "Let there not be 3 dead"), None),
    ],
)
def test_one_voice_questions_and_conditions_report_nothing(tmp_path, texts, author):
    room = Newsroom()
    room.say(30, *texts, author=author)
    assert room.build(tmp_path).story.moments == ()


def test_a_hedge_and_a_range_survive(tmp_path):
    room = Newsroom()
    room.say(
        30, "Two or three people feared dead at the mill", "2 or 3 believed killed by the flood", "2-3 feared dead"
    )
    assert headlines(room.build(tmp_path).story) == ["Unconfirmed: 2-3 feared dead"]


def test_a_correction_revises_what_it_denies(tmp_path):
    room = Newsroom()
    room.say(30, *BRIDGE)
    room.say(
        120,
        "The railway bridge has not collapsed, officials say",
        "Officials say the railway bridge did not collapse after all",
        "Correction: railway bridge has not collapsed - officials",
    )
    rumour, correction = room.build(tmp_path).story.moments
    assert correction.headline.startswith("Officials say: railway bridge") and " not " in correction.headline
    assert (correction.revises, rumour.status) == (rumour.iri, "disputed")


def test_politics_has_offices_and_quotations(tmp_path):
    room = Newsroom(POLITICS)
    room.say(
        20,
        "Helen Varga resigns as home secretary",
        "BREAKING: Helen Varga has quit as Home Secretary after a long row",
        "Varga steps down as home secretary, ending weeks of doubt",
    )
    room.say(
        90,
        "Peter Olund appoints Maria Kestrel as home secretary",
        "Maria Kestrel has been appointed home secretary",
        "Olund names Maria Kestrel as the new home secretary in a small reshuffle",
    )
    room.say(
        200,
        'Maria Kestrel says "the borders will stay open all winter"',
        'In her first speech, Kestrel said: "the borders will stay open all winter long"',
        '"The borders will stay open all winter," says Maria Kestrel in parliament',
    )
    story = room.build(tmp_path).story
    assert story.domain == "politics"
    assert headlines(story)[:2] == [
        "Reported: Helen Varga resigns as home secretary",
        "Reported: Maria Kestrel is named home secretary by Peter Olund",
    ]
    said = story.moments[2]
    assert (said.action.notation, name(story, said.agent)) == ("says", "Maria Kestrel")
    assert said.details[0].value.lower() == "the borders will stay open all winter"


def test_words_said_to_someone_are_not_theirs(tmp_path):
    room = Newsroom(POLITICS)
    for opening in ("An aide tells", "A letter to", "The note sent to", "One donor told"):
        room.say(20, f'{opening} Peter Olund: "your rhetoric has done lasting harm"')
    assert [moment for moment in room.build(tmp_path).story.moments if moment.agent] == []


def test_without_a_domain_someone_who_did_something_is_an_agent(tmp_path):
    room = Newsroom(["the gardeners", "my cousins", "the choir", "the bakers"])
    room.say(
        60,
        "Clara Whitlow donates her library to the village",
        "Clara Whitlow has donated the whole library, some 4,000 books",
        "Local author Clara Whitlow donates library of rare books",
        "Whitlow donates her library today",
    )
    story = room.build(tmp_path).story
    assert story.domain == "general"
    assert [(moment.action.notation, name(story, moment.agent)) for moment in story.moments] == [
        ("donates", "Clara Whitlow")
    ]


@pytest.mark.parametrize("given_as", ["@River_Agency, other", "https://social.example/@river_agency?s=1", "file"])
def test_a_sources_single_post_is_an_attributed_moment(tmp_path, given_as):
    room = Newsroom()
    room.add(40, "The north barrier has been raised at the estuary", "river_agency")
    room.add(90, "The south pumps have been flooded at the estuary", "someone_else")
    room.add(140, "RT @river_agency: the dam has burst above the town", "a_forger")
    (tmp_path / "sources.txt").write_text("@river_agency\nother\n")
    story = room.build(tmp_path, sources=tmp_path / "sources.txt" if given_as == "file" else given_as).story
    assert headlines(story) == ["@river_agency says: north barrier raised at estuary"]


def test_a_feed_is_a_source_by_its_title(tmp_path):
    (tmp_path / "feed.xml").write_text(
        "<rss version='2.0'><channel><title>River Agency</title><item><title>The north barrier has been raised</title>"
        "<author>Ann Reporter</author><pubDate>Thu, 09 Apr 2026 09:00:00 GMT</pubDate></item></channel></rss>"
    )
    story = analyse(read_posts([tmp_path / "feed.xml"]).posts, "feed", {"sources": ["river agency"]})
    assert headlines(story) == ["River Agency says: north barrier raised"]


def test_missing_sources_are_told(tmp_path):
    assert "None of the listed sources" in Newsroom().build(tmp_path, sources="nobody").story.notes[0]
    with pytest.raises(FourwError, match="no file of sources"):
        Newsroom().build(tmp_path, sources="trusted.txt")


def test_in_a_match_a_source_adds_only_what_the_crowd_has_not_told(tmp_path):
    crowd = Crowd().goal(20, "Tomas Okoreh", "1-0")
    crowd.add(20.2, "Tomas Okoreh scores for the hosts", "club")
    crowd.add(50, "Luca Brandolin is booked for a late tackle", "club")
    story = crowd.story(tmp_path, sources="club")
    assert facts(story) == [(20, "goal", "Okoreh"), (50, "yellow-card", "Brandolin")]
    assert story.moments[-1].headline == "@club says: Yellow card: Luca Brandolin"


def test_stems_and_stop_words_follow_the_language(tmp_path):
    room = Newsroom()
    room.rows.clear()
    for minute in range(40):
        room.add(
            minute * 9, f"Qué día tan largo para todos los que esperan desde hace {minute} horas en la {minute * 'a'}"
        )
    room.say(
        30,
        "Cierran los puentes del norte por la crecida https://a.example",
        "La crecida cierra el puente del norte https://b.example",
        "Cierra un puente en el norte tras las crecidas https://c.example",
        "Por la crecida se cierra ya el puente norte https://d.example",
    )
    story = room.build(tmp_path).story
    assert ("language", "es") in story.run.settings
    (bridge,) = (moment for moment in story.moments if "puente" in moment.headline)
    assert bridge.post_count == 4
    assert not {"el", "la", "del"} & {keyword.word for keyword in bridge.keywords}


def test_the_window_follows_the_pace_of_the_posts():
    def window(seconds):
        rows = [
            Row("x", str(n), int(START.timestamp()) + n * seconds, f"Police on the flood, part {n}") for n in range(200)
        ]
        return dict(analyse(to_table(rows), "pace", {}).run.settings)["window"]

    assert (window(10), window(220), window(4000)) == ("300", "900", "1800")


def test_chunks_change_nothing(flood):
    posts = flood.folder.posts(flood.story.name).collect()
    assert analyse(posts, flood.story.name, {}, chunk_size=7).moments == flood.story.moments


ODDS = '" “ ” : - ? … ❝ # @ @a #B RT ( ) police say says not 0 1,0 or five Ann Lee in at the'
PIECES = [*THREE_DEAD, *ODDS.split(), "\n"]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map(" ".join), min_size=1, max_size=8))
def test_any_text_by_a_source_gives_a_sound_story(texts):
    rows = [Row("x", str(n), int(START.timestamp()) + n, text, author="desk") for n, text in enumerate([*texts, "end"])]
    story = analyse(to_table(rows), "odd", {"domain": domain_text("breaking-news"), "sources": ["desk"]})
    listed = {participant.iri for participant in story.participants}
    for moment in story.moments:
        assert moment.headline.startswith("@desk says") and moment.evidence
        assert {moment.agent, moment.patient, *moment.places} - {None} <= listed


def test_a_headline_has_the_verb_the_time_and_the_post_of_one_report(tmp_path):
    room = Newsroom()
    room.say(
        30,
        "The rescue barge Marigold has arrived at the quay https://a.example",
        "The rescue barge Marigold is waiting by the quay https://b.example",
    )
    room.say(
        60,
        "The rescue barge Marigold has left the quay https://c.example",
        "Rescue barge Marigold left the quay just now https://d.example",
        "Rescue barge Marigold leaves the quay at last https://e.example",
        "Marigold, the rescue barge, has left its quay https://f.example",
    )
    (moment,) = room.build(tmp_path).story.moments
    assert moment.begin >= START + timedelta(minutes=60)
    assert "left" in moment.headline
    assert "left" in moment.summary


def test_an_office_that_a_speaker_only_mentions_is_not_the_source(tmp_path):
    room = Newsroom()
    for ending in ("and wants the mayor", "in a call to the mayor", "and asks for the mayor", "to scare the mayor"):
        room.say(30, f'Caller says he has "opened every gate on the river" {ending} https://a.example')
    assert not any("Mayor says" in headline for headline in headlines(room.build(tmp_path).story))


def test_a_place_lies_in_the_country_that_it_is_named_after(tmp_path):
    room = Newsroom()
    room.say(30, "3 dead in the French Alps", "Three killed in French Alps flood", "Flood kills 3 in the French Alps")
    room.say(90, "9 injured in France", "Nine people hurt in France", "Flood injures 9 in France")
    assert "Reported: 3 dead" in room.build(tmp_path).timeline(where="France")["headline"].to_list()


def test_a_unit_after_a_number_is_no_participant(tmp_path):
    room = Newsroom()
    room.say(
        30, *(f"Bridge in Leeds collapsed at 09.{n}0 UTC, {n} barges stuck https://a.example" for n in range(1, 6))
    )
    room.say(36, *(f"{word} bridge collapsed in Leeds at 09.10 UTC" for word in ("Old", "Rail", "Iron", "Stone", "A")))
    assert [participant.name for participant in room.build(tmp_path).story.participants] == ["Leeds"]


def test_being_named_as_something_other_than_an_office_is_no_appointment(tmp_path):
    room = Newsroom(POLITICS)
    room.say(20, *(f"Peter Olund named as {what} witness in ferry case" for what in ("key", "a", "main", "the first")))
    room.say(90, *(f"Helen Varga named as {what} climate envoy" for what in ("new", "the", "special", "our first")))
    story = room.build(tmp_path, domain="politics").story
    appointed = [m.patient for m in story.moments if m.action and m.action.notation == "appoints"]
    assert [name(story, iri) for iri in appointed] == ["Helen Varga"]


def test_a_long_description_of_someone_does_not_push_the_news_out_of_the_headline(tmp_path):
    room = Newsroom(POLITICS)
    rest = "palace official and the son of the former speaker's personal lawyer, has cancelled the harbour summit"
    room.say(20, *(f"BREAKING: Peter Olund, a {word} {rest}" for word in ("senior", "top", "veteran", "leading")))
    assert "Peter Olund has cancelled harbour summit" in headlines(room.build(tmp_path, domain="politics").story)[0]


@pytest.mark.parametrize(
    "text",
    [
        "BREAKING: Helen Varga dismisses Peter Olund lawsuit {}",
        'Helen Varga on retired Judge Peter Olund: "{} he gets a post that he never sought"',
    ],
)
def test_a_name_that_only_describes_something_has_no_role(tmp_path, text):
    room = Newsroom(POLITICS)
    room.say(20, *(text.format(word) for word in ("today", "again", "now", "here")))
    story = room.build(tmp_path, domain="politics").story
    assert "Peter Olund" not in [name(story, iri) for m in story.moments for iri in (m.agent, m.patient) if iri]


def test_a_concept_brings_no_word_of_wrongdoing_to_an_innocent_report(tmp_path):
    domain = tmp_path / "own.toml"
    concepts = '[concepts]\n"charter and crimes" = ["charter", "reform", "crimes"]\nreform = ["charter", "reform"]\n'
    domain.write_text(f'name = "own"\nbased_on = ["general"]\n{concepts}', "utf-8")
    room = Newsroom(POLITICS)
    room.say(
        20,
        *(
            f"BREAKING: Helen Varga {verb} charter reform plan"
            for verb in ("unveils", "has unveiled", "unveiled", "unveils new")
        ),
    )
    (moment,) = room.build(tmp_path, domain=domain).story.moments
    assert [concept.name for concept in moment.concepts] == ["reform"]
