"""What a story's posts become: moments with their action, roles, source, hedge, figure and place."""

import pytest
from click.testing import CliRunner

from fourw.cli import main
from fourw.pipeline import analyse
from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import Row, read_posts, to_table
from tests.crowd import Crowd, facts
from tests.news.newsroom import (
    BRIDGE,
    EVACUATION,
    FIVE_DEAD,
    POLITICS,
    START,
    THREE_DEAD,
    Newsroom,
    at,
    begun,
    details,
    headlines,
    name,
    parts,
)

STANDING = (
    "The railway bridge has not collapsed, officials say",
    "Officials say the railway bridge did not collapse after all",
    "Correction: railway bridge has not collapsed - officials",
    "Officials deny that the railway bridge has collapsed",
)


def flooded():
    room = Newsroom()
    room.say(30, *THREE_DEAD)
    room.say(90, *BRIDGE)
    room.say(120, *STANDING)
    room.say(200, *FIVE_DEAD)
    return room


@pytest.fixture(scope="module")
def flood(tmp_path_factory):
    return flooded().build(tmp_path_factory.mktemp("flood"))


@pytest.fixture(scope="module")
def siege(tmp_path_factory):
    room = Newsroom()
    room.say(30, *EVACUATION)
    room.say(
        60,
        "I hope the police storm the bank soon",
        "Will police storm the bank?",
        "Police should just storm the bank",
    )
    room.say(
        120,
        "Police storm the bank",
        "BREAKING: police have stormed the bank",
        "Cops storm bank after a long wait",
        "Police stormed the bank a minute ago",
        "Cops have just stormed the bank",
        "Police storm bank, loud bangs heard",
    )
    room.say(
        200,
        "Cops arrest the gunman",
        "BREAKING: cops have arrested the gunman",
        "Gunman arrested by cops at the back door",
        "Cops arrested the gunman just now",
        "The gunman has been arrested by police",
        "Cops arrest gunman after three hours",
    )
    room.say(
        280,
        "The council will close the airport tomorrow",
        "Council to close airport on Friday",
        "BREAKING: council plans to close the airport",
        "The council is set to close the airport tomorrow morning",
        "Council will close airport for the weekend",
        "The council is going to close the airport from tomorrow",
    )
    return room.build(tmp_path_factory.mktemp("siege"))


@pytest.fixture(scope="module")
def reshuffle(tmp_path_factory):
    room = Newsroom(POLITICS)
    room.say(
        20,
        "Helen Varga resigns as home secretary",
        "BREAKING: Helen Varga has resigned as Home Secretary after a long row",
        "Varga steps down as home secretary, ending weeks of doubt",
        "Helen Varga quits as home secretary",
        "Home Secretary Helen Varga has resigned",
        "Just in: Helen Varga resigns from her job as home secretary",
    )
    room.say(
        90,
        "Peter Olund appoints Mariana Kestrel as home secretary",
        "Mariana Kestrel has been appointed home secretary",
        "Olund names Mariana Kestrel as the new home secretary in a small reshuffle",
        "BREAKING: Peter Olund has appointed Mariana Kestrel home secretary",
        "Mariana Kestrel appointed as home secretary by Peter Olund",
        "Peter Olund appoints Kestrel as his new home secretary",
    )
    room.say(
        200,
        'Marianna Kestrel says "the borders will stay open all winter"',
        "Marianna Kestrel says the borders will stay open this winter",
        '"The borders will stay open all winter," says Marianna Kestrel in parliament',
        "Borders will stay open all winter, Marianna Kestrel says",
        'In her first speech, Kestrel said: "the borders will stay open all winter long"',
        "Marianna Kestrel said today that the borders will stay open through the winter",
    )
    room.say(
        280,
        *(
            f'{opening} Peter Olund: "your budget has left the schools with nothing"'
            for opening in ("An aide tells", "A teacher tells", "A voter told", "One donor told", "A pupil tells")
        ),
    )
    return room.build(tmp_path_factory.mktemp("reshuffle"))


def test_a_figure_has_its_bound_tally_and_source(flood):
    first, second = at(flood.story, 30), at(flood.story, 200)
    assert flood.story.domain == "breaking-news"
    assert details(first).items() >= {"figure": 3, "bound": "at least", "tally": "total"}.items()
    assert "source" not in details(first) and "bound" not in details(second)
    assert (details(second)["figure"], details(second)["source"].lower()) == (5, "police")
    assert first.headline.startswith("Reported: At least 3") and second.headline.startswith("Police say: 5")


def test_a_place_is_reported_and_located(flood):
    (place,) = (one for one in flood.story.participants if one.iri in at(flood.story, 30).places)
    assert (place.name, place.kind) == ("Leeds", "place")
    assert place.coordinates == pytest.approx((53.8, -1.55), abs=0.1)


def test_a_place_lies_in_its_country(flood):
    assert at(flood.story, 30) in flood.moments(where="United Kingdom")


def test_a_changed_figure_revises_the_earlier_one(flood):
    first, second = at(flood.story, 30), at(flood.story, 200)
    assert (first.revises, second.revises) == (None, first.iri)
    assert flood.ask("what-followed", after=first.iri).filter(link="revised by")["moment"].to_list() == [second.iri]
    assert flood.ask("figure-history")["figure"].to_list() == [3, 5]
    assert [moment.revises for moment in flood.stories(since=second.begin)[0].moments] == [None]


def test_a_denied_report_is_disputed_with_the_denials_as_evidence(flood):
    bridge = at(flood.story, 90)
    assert (at(flood.story, 30).status, bridge.status) == ("reported", "disputed")
    denials = {post.text for post in bridge.evidence if post.key in bridge.denials}
    assert len(denials) >= 3 and denials <= set(STANDING)
    assert [turn.kind for turn in bridge.history] == ["reported", "denied"]
    shown = CliRunner().invoke(main, ["timeline", str(flood.folder.path), "--evidence"]).output
    assert shown.count("[disputes this]") == len(denials)


def test_a_correction_revises_what_it_denies_and_is_no_deed(flood):
    rumour, correction = at(flood.story, 90), at(flood.story, 120)
    assert correction.revises == rumour.iri
    assert correction.headline.startswith("Officials say") and " not " in correction.headline
    assert correction.action != rumour.action


def test_a_fresh_report_lifts_a_dispute(tmp_path):
    room = Newsroom()
    room.say(30, *BRIDGE)
    room.say(40, *STANDING[:3])
    tellings = ("The railway bridge has collapsed", "Railway bridge collapsed", "Confirmed: railway bridge collapses")
    endings = ("as our pictures show", "and lies in the water", "with nobody on it", "right beside the old mill")
    for number, text in enumerate(f"{telling} {ending}" for ending in endings for telling in tellings):
        room.add(46 + number, text)
    built = room.build(tmp_path)
    bridge = built.story.moments[0]
    assert bridge.status == "reported"
    assert [turn.kind for turn in bridge.history] == ["reported", "denied", "reported afresh"]
    assert bridge.iri in built.ask("denied")["moment"]


def test_chunks_change_nothing(flood):
    posts = flood.folder.posts(flood.story.name).collect()
    assert analyse(posts, flood.story.name, {}, chunk_size=7).moments == flood.story.moments


def test_the_order_of_the_rows_changes_nothing(flood, tmp_path):
    room = flooded()
    room.random.shuffle(room.rows)
    story = room.build(tmp_path).story
    assert (story.moments, story.participants) == (flood.story.moments, flood.story.participants)


def test_those_who_act_and_are_acted_on_need_no_name(siege):
    assert parts(siege.story, at(siege.story, 120)) == ("storm", "police", "bank")
    assert at(siege.story, 120).headline.lower() == "reported: police storm bank"


def test_cops_and_police_are_one_participant(siege):
    storming, arrest = at(siege.story, 120), at(siege.story, 200)
    assert parts(siege.story, arrest)[::2] == ("arrest", "gunman")
    assert arrest.agent == storming.agent
    shown = CliRunner().invoke(main, ["timeline", str(siege.folder.path), "--who", "police"]).output
    assert storming.headline in shown and arrest.headline in shown and "museum" not in shown


def test_the_agent_is_empty_when_the_posts_give_none(siege):
    assert parts(siege.story, at(siege.story, 30)) == ("evacuate", None, "harbour museum")


def test_a_moment_is_not_dated_by_the_wishes_that_came_before_it(siege):
    assert [begun(moment) for moment in siege.story.moments if "storm" in moment.headline] == [120]


def test_a_plan_is_no_deed(siege):
    plan = at(siege.story, 280)
    assert parts(siege.story, plan) == ("plan-to-close", "council", "airport")
    assert "to close" in plan.headline


@pytest.mark.parametrize(
    ("texts", "author"),
    [
        (THREE_DEAD, "one_account"),
        ([THREE_DEAD[0]] * 9, None),
        ([f"RT @first: {THREE_DEAD[0]}"] * 9, None),
        (
            (
                "Are 3 people dead?",
                "Is it true that three were killed?",
                "Does anyone know if 3 people died?",
                "Has the railway bridge collapsed?",
                "Did the railway bridge collapse?",
                "Can anyone tell me whether the railway bridge collapsed?",
            ),
            None,
        ),
        (
            (
                "I hope they evacuate the harbour museum",
                "I wish they would evacuate the harbour museum",
                "They should evacuate the harbour museum",
                "Please evacuate the harbour museum",
                "If the harbour museum is evacuated I am going home",
                "If only they had evacuated the harbour museum",
            ),
            None,
        ),
    ],
    ids=["one account", "copies", "reposts", "questions", "wishes"],
)
def test_one_voice_questions_and_wishes_report_nothing(tmp_path, texts, author):
    room = Newsroom()
    room.say(30, *texts, author=author)
    assert headlines(room.build(tmp_path).story) == []


def test_a_hedge_survives_and_so_many_more_is_no_total(tmp_path):
    room = Newsroom()
    room.say(
        30,
        "12 people feared dead at the mill",
        "Unconfirmed reports of 12 dead at the mill",
        "Twelve people are feared dead at the mill",
        "12 people may have died at the mill",
        "BREAKING: 12 feared dead at flooded mill",
        "Unconfirmed: 12 people killed at the mill",
    )
    room.say(
        100,
        "Five hostages have escaped from the bank",
        "5 hostages escape from bank",
        "BREAKING: five hostages escaped the bank",
        "5 hostages have now escaped from the bank",
    )
    room.say(
        200,
        "Two more hostages have escaped from the bank",
        "2 more hostages escape from bank",
        "BREAKING: two more hostages escaped the bank",
        "Another two hostages have just escaped from the bank",
    )
    story = room.build(tmp_path).story
    assert at(story, 30).headline.startswith("Unconfirmed: 12")
    total, further = at(story, 100), at(story, 200)
    assert [(details(m)["figure"], details(m)["tally"]) for m in (total, further)] == [(5, "total"), (2, "more")]
    assert further.revises is None


def test_politics_has_offices_and_quotations(reshuffle):
    story = reshuffle.story
    resigning, appointing, saying = at(story, 20), at(story, 90), at(story, 200)
    assert story.domain == "politics"
    assert parts(story, resigning)[:2] == ("resign", "helen varga")
    assert parts(story, appointing)[:2] == ("appoint", "peter olund")
    assert name(story, appointing.patient).endswith("Kestrel")
    assert "home secretary" in details(appointing)["topic"].lower()
    assert name(story, saying.agent).endswith("Kestrel")
    assert "borders will stay open" in details(saying)["topic"].lower()


def test_one_person_under_two_spellings_is_one_participant(reshuffle):
    (kestrel,) = (one for one in reshuffle.story.participants if "Kestrel" in one.name)
    assert kestrel.kind == "person"
    assert at(reshuffle.story, 90).patient == at(reshuffle.story, 200).agent == kestrel.iri


def test_words_said_to_someone_are_not_theirs(reshuffle):
    story = reshuffle.story
    assert [begun(moment) for moment in story.moments if name(story, moment.agent) == "Peter Olund"] == [90]


def test_without_a_domain_someone_who_did_something_is_an_agent(tmp_path):
    room = Newsroom(["the gardeners", "my cousins", "the choir", "the bakers"])
    room.say(
        60,
        "Clara Whitlow donates her library to the village",
        "Clara Whitlow has donated her whole library to the village",
        "Local author Clara Whitlow donates library of rare books",
        "Whitlow donates her library today",
        "BREAKING: Clara Whitlow donates library to village",
        "Clara Whitlow donated her library this morning",
    )
    story = room.build(tmp_path).story
    assert story.domain == "general"
    assert [parts(story, moment) for moment in story.moments] == [("donate", "clara whitlow", "library")]


def test_who_won_what_is_a_question(tmp_path):
    room = Newsroom(["the hosts", "the nominees", "the orchestra", "everyone on the red carpet"])
    for start, award, winner in ((30, "Best Actor", "Daniel Ferrow"), (90, "Best Director", "Clara Whitlow")):
        room.say(
            start,
            f"{award} goes to {winner}",
            f"And the award for {award} goes to {winner}!",
            f"{winner} wins {award}",
            f"{award} goes to {winner}, well deserved",
            f"{winner} has won {award} tonight",
            f"No surprise as {award} goes to {winner} #awards",
        )
    assert room.build(tmp_path).ask("who-won").select("winner", "award").rows() == [
        ("Daniel Ferrow", "Best Actor"),
        ("Clara Whitlow", "Best Director"),
    ]


def test_the_unexpected_is_kept_in_a_match(tmp_path):
    crowd = Crowd().goal(20, "Tomas Okoreh", "1-0")
    tellings = (
        "A steward has been stabbed in the tunnel",
        "BREAKING: steward stabbed in the tunnel",
        "Steward stabbed in stadium tunnel",
        "A steward was stabbed in the players' tunnel",
    )
    endings = ("", " at half time", ", police say", ", medics on the scene", " at Northport v Eastvale")
    crowd.say(50, 20, *(telling + ending for ending in endings for telling in tellings))
    story = crowd.story(tmp_path, domain="football")
    assert facts(story) == [(20, "goal", "Okoreh"), (50, "stab", None)]
    assert name(story, story.moments[1].patient).lower() == "steward"


@pytest.mark.parametrize("given_as", ["@River_Agency, other", "https://social.example/@river_agency?s=1", "file"])
def test_a_sources_single_post_is_an_attributed_moment(tmp_path, given_as):
    room = Newsroom()
    room.add(40, "The north barrier has been closed at the estuary", "river_agency")
    room.add(90, "The south pumps have been flooded at the estuary", "someone_else")
    room.add(140, "RT @river_agency: the dam has burst above the town", "a_forger")
    (tmp_path / "sources.txt").write_text("@river_agency\nother\n")
    story = room.build(tmp_path, sources=tmp_path / "sources.txt" if given_as == "file" else given_as).story
    (moment,) = story.moments
    assert parts(story, moment) == ("close", None, "north barrier")
    assert moment.headline.startswith("@river_agency says: ") and details(moment)["source"] == "@river_agency"


def test_a_feed_is_a_source_by_its_title(tmp_path):
    (tmp_path / "feed.xml").write_text(
        "<rss version='2.0'><channel><title>River Agency</title><item><title>The north barrier has been closed</title>"
        "<author>Ann Reporter</author><pubDate>Thu, 09 Apr 2026 09:00:00 GMT</pubDate></item></channel></rss>"
    )
    story = analyse(read_posts([tmp_path / "feed.xml"]).posts, "feed", {"sources": ["river agency"]})
    assert headlines(story) == ["River Agency says: North barrier closed"]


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


def test_the_window_follows_the_pace_of_the_posts():
    def window(seconds):
        rows = [
            Row("x", str(n), int(START.timestamp()) + n * seconds, f"Police on the flood, part {n}") for n in range(400)
        ]
        return dict(analyse(to_table(rows), "pace", {}).run.settings)["window"]

    assert (window(1), window(5), window(4000)) == ("300", "900", "1800")


def test_a_moment_has_the_time_and_the_posts_of_its_own_action(tmp_path):
    room = Newsroom()
    room.say(
        30,
        "The rescue barge has arrived at the quay",
        "The rescue barge is waiting by the quay",
    )
    room.say(
        60,
        "The rescue barge has sunk at the quay",
        "Rescue barge sank at the quay just now",
        "BREAKING: rescue barge sinks at the quay",
        "The rescue barge has sunk, crew safe",
        "Rescue barge sinks in strong current",
    )
    moment = at(room.build(tmp_path).story, 60)
    assert (moment.action.notation, begun(moment)) == ("sink", 60)
    assert min(post.time for post in moment.evidence) == moment.begin


def test_being_named_as_something_other_than_an_office_is_no_appointment(tmp_path):
    room = Newsroom(POLITICS)
    room.say(20, *(f"Peter Olund named as {what} witness in ferry case" for what in ("key", "a", "main", "the first")))
    room.say(90, *(f"Helen Varga named as {what} climate envoy" for what in ("new", "the", "special", "our first")))
    story = room.build(tmp_path, domain="politics").story
    appointed = [m.patient for m in story.moments if m.action and m.action.notation == "appoint"]
    assert [name(story, iri) for iri in appointed] == ["Helen Varga"]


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
