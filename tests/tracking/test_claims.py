"""What becomes a fact, and what does not."""

import pytest

from tests.crowd import Crowd, facts


def details(moment):
    return {detail.name: detail.value for detail in moment.details}


def typed(story):
    return [moment for moment in story.moments if moment.action]


def test_a_goal_has_its_scorer_side_score_minute_and_headline(tmp_path):
    crowd = (
        Crowd().goal(52, "Okoreh", "1-0").say(52.2, 6, "53' Okoreh heads home {}", "Lovely assist from Brandolin {}")
    )
    story = crowd.story(tmp_path)
    [goal] = typed(story)
    assert goal.headline == "Goal, 53': Okoreh (Northport), 1-0"
    assert details(goal) == {"minute": 53, "score": "1-0", "side": "Northport"}
    assert (goal.post_count, goal.account_count, goal.status) == (33, 33, "reported")
    assert all("Okoreh" in post.text for post in goal.evidence)


@pytest.mark.parametrize(
    "wording",
    [
        "I hope Okoreh scores {}",
        "If Okoreh scores {} I am buying the shirt",
        "Prediction: goal by Okoreh {}",
        "Okoreh scores {}, just kidding",
        "Okoreh scored {}?",
        "Okoreh scored {} last season",
        "Okoreh nearly scores {}",
        "I thought Okoreh scored {}",
        "Halvorn should be sent off {}",
        "That has to be a red card for Halvorn {}",
        "How is that not a red card for Halvorn {}",
        "Red card Halvorn, ref! {}",
        "Get Tessaly on for Okoreh {}",
        "GOAL! Westmoor 1-0 Southby (Kalderon) {}",
    ],
)
def test_wishes_predictions_jokes_questions_recaps_and_other_matches_are_not_facts(tmp_path, wording):
    assert facts(Crowd().say(30, 40, wording).story(tmp_path)) == []


def test_a_few_reports_in_a_crowd_that_calls_for_a_red_card_are_not_one(tmp_path):
    crowd = Crowd().say(30, 60, "Halvorn must be sent off {}", "Why no red card for Halvorn {}")
    assert facts(crowd.say(30, 4, "Red card for Halvorn {}").story(tmp_path)) == []


def test_one_account_cannot_make_a_fact(tmp_path):
    assert facts(Crowd().say(30, 50, "Halvorn is sent off {}", author="loud").story(tmp_path)) == []


@pytest.mark.parametrize("authors", [True, False])
def test_copies_of_one_text_cannot_make_a_fact(tmp_path, authors):
    crowd = Crowd()
    text = "Halvorn is sent off after a bad tackle"
    for number in range(100):
        copy = [text, f"RT @first: {text}", f"{text} #tag{number}", f'wow {number} "@first: {text}"'][number % 4]
        crowd.add(30 + number / 100, f"{copy} https://t.example/{number}")
    assert facts(crowd.story(tmp_path, authors)) == []


def test_two_posts_make_a_moment_in_a_thin_stream_with_less_confidence_than_many(tmp_path):
    crowd = Crowd(chatter=150).say(20, 2, "Yellow card for Halvorn {}", "Halvorn is booked {}")
    story = crowd.say(60, 30, "Yellow card for Tessaly {}").story(tmp_path)
    assert facts(story) == [(20, "yellow-card", "Halvorn"), (60, "yellow-card", "Tessaly")]
    assert typed(story)[0].confidence < 0.7 < 0.9 < typed(story)[1].confidence


@pytest.mark.parametrize("delay", [0.5, 3])
def test_a_disallowed_goal_does_not_stay_a_goal(tmp_path, delay):
    crowd = Crowd().goal(30, "Okoreh", "1-0").say(30 + delay, 25, "The goal is disallowed {}", "Goal ruled out {}")
    assert [fact[1:] for fact in facts(crowd.story(tmp_path))] == [("disallowed-goal", "Okoreh")]


def test_a_goal_given_again_after_a_disallowed_one_counts(tmp_path):
    crowd = Crowd().goal(30, "Okoreh", "1-0").say(31, 25, "The goal is disallowed {}").goal(50, "Brandolin", "1-0")
    assert [fact[1:] for fact in facts(crowd.story(tmp_path))] == [("disallowed-goal", "Okoreh"), ("goal", "Brandolin")]


def test_two_goals_a_minute_apart(tmp_path):
    story = Crowd().goal(30, "Okoreh", "1-0").goal(31, "Sandvoll", "1-1").story(tmp_path)
    assert facts(story) == [(30, "goal", "Okoreh"), (31, "goal", "Sandvoll")]
    assert [(details(goal)["side"], details(goal)["score"]) for goal in typed(story)] == [
        ("Northport", "1-0"),
        ("Eastvale", "1-1"),
    ]


@pytest.mark.parametrize("later", [32, 70])
def test_a_second_goal_by_the_same_player(tmp_path, later):
    story = Crowd().goal(30, "Okoreh", "1-0").goal(later, "Okoreh", "2-0").story(tmp_path)
    assert facts(story) == [(30, "goal", "Okoreh"), (later, "goal", "Okoreh")]


def test_an_echo_joins_the_first_moment_and_a_recap_makes_none(tmp_path):
    crowd = Crowd().goal(30, "Okoreh", "1-0").say(36, 5, "Still cannot get over it. Okoreh scored {}")
    story = crowd.goal(70, "Okoreh", "1-0", count=10).story(tmp_path)
    assert facts(story) == [(30, "goal", "Okoreh")]
    assert typed(story)[0].post_count == 35
    assert typed(story)[0].last_posted.minute == 36


def test_a_double_substitution_is_two_and_pairs_nobody_by_guess(tmp_path):
    crowd = Crowd().say(60, 10, "Adeyaro and Marrowby on for Okoreh and Tessaly {}")
    story = crowd.say(60.3, 3, "Adeyaro replaces Tessaly {}").story(tmp_path)
    assert sorted(moment.headline for moment in typed(story)) == [
        "Substitution: Adeyaro on for Tessaly",
        "Substitution: Marrowby",
    ]


def test_an_own_goal_is_not_also_a_goal(tmp_path):
    crowd = Crowd().goal(30, "Okoreh", "1-0").say(30.5, 10, "Own goal by Halvorn, Northport 1-0 Eastvale {}")
    [moment] = typed(crowd.story(tmp_path))
    assert moment.headline == "Own goal: Halvorn (Eastvale), 1-0"


def test_a_second_booking_is_a_red_card(tmp_path):
    crowd = Crowd().say(20, 10, "Halvorn is booked {}").say(60, 20, "Second yellow for Halvorn {}", "Halvorn booked {}")
    assert facts(crowd.story(tmp_path)) == [(20, "yellow-card", "Halvorn"), (60, "red-card", "Halvorn")]


def test_penalties_chances_saves_and_injuries(tmp_path):
    crowd = Crowd().say(10, 12, "Okoreh hits the post {}").say(25, 12, "Great save by Weisz {}")
    crowd.say(40, 12, "Tessaly is down injured {}").say(55, 20, "Penalty to Northport {}")
    assert facts(crowd.say(57, 20, "Brandolin misses the penalty {}").story(tmp_path)) == [
        (10, "big-chance", "Okoreh"),
        (25, "save", "Weisz"),
        (40, "injury", "Tessaly"),
        (55, "penalty", None),
        (57, "missed-penalty", "Brandolin"),
    ]


def test_namesakes_are_not_credited_with_each_others_actions(tmp_path):
    crowd = Crowd().say(5, 30, "I rate Marco Varela {}").say(15, 12, "I rate Pedro Varela {}")
    story = crowd.say(40, 8, "Pedro Varela is booked {}").say(70, 8, "Marco Varela is booked {}").story(tmp_path)
    names = {participant.iri: participant.name for participant in story.participants}
    assert [names[moment.agent] for moment in typed(story)] == ["Pedro Varela", "Marco Varela"]


@pytest.mark.parametrize(("result", "notes"), [("1-0", 0), ("2-0", 1)])
def test_it_says_when_the_goals_do_not_add_up(tmp_path, result, notes):
    story = Crowd().goal(30, "Okoreh", "1-0").say(98, 20, f"FT: Northport {result} Eastvale {{}}").story(tmp_path)
    assert len(story.notes) == notes
    assert all(f"Northport {result} Eastvale" in note and "timeline has 1" in note for note in story.notes)


def test_the_summary_is_factual_and_attributed(tmp_path):
    crowd = Crowd().say(30, 30, "OKOREH SCORES WHAT A HIT I AM LOSING MY MIND {}".upper(), "Okoreh scores, fuck yes {}")
    crowd.say(30, 8, "Okoreh scores {}, watch the free stream", "Okoreh scores, I love him, best ever lol {}")
    crowd.add(30.5, "31' Okoreh scores with a low shot from the edge of the box. Northport 1-0 Eastvale", "desk")
    [goal] = typed(crowd.story(tmp_path))
    assert (
        goal.summary == "“31' Okoreh scores with a low shot from the edge of the box. Northport 1-0 Eastvale” (@desk)"
    )


def test_the_unexpected_is_a_moment_with_a_plain_verb(tmp_path):
    crowd = Crowd().say(40, 40, "A swarm of bees has settled on the pitch {}", "Players lie flat as bees pass over {}")
    [moment] = crowd.story(tmp_path).moments
    assert moment.action.notation == "lie"
    assert moment.headline.startswith("Reported: Players lie")
    assert "bees" in moment.summary


def test_two_voices_are_not_enough_for_the_unexpected(tmp_path):
    for voices, expected in ((2, []), (6, ["arrest"])):
        crowd = Crowd()
        for number in range(6):
            text = f"Police have arrested a naked streaker {crowd.remark()}"
            crowd.add(40 + number / 10, text, f"witness{number % voices}")
        assert [moment.action.notation for moment in crowd.story(tmp_path, name="match").moments] == expected


def test_plain_seer_finds_the_flare_but_types_nothing(tmp_path):
    story = Crowd().goal(30, "Okoreh", "1-0").story(tmp_path, plain=True)
    [flare] = [moment for moment in story.moments if "goals" in {concept.name for concept in moment.concepts}]
    assert facts(story) == []
    assert "Okoreh" in flare.summary


def test_the_engine_takes_its_actions_from_the_domain_file(tmp_path):
    domain = tmp_path / "rugby.toml"
    domain.write_text('name = "rugby"\n[actions.try]\nlabel = "Try"\nsays = ["{agent} touches down"]\n')
    story = Crowd().say(30, 10, "Okoreh touches down {}").goal(50, "Tessaly", "1-0").story(tmp_path, domain=domain)
    assert facts(story) == [(30, "try", "Okoreh")]
    assert typed(story)[0].headline == "Try: Okoreh"


def test_a_rout_with_two_goals_by_one_player_in_70_seconds(tmp_path):
    goals = [(23, "Tessaly"), (24.5, "Okoreh"), (25.67, "Okoreh"), (29, "Brandolin")]
    crowd = Crowd()
    for number, (minute, scorer) in enumerate(goals, 1):
        crowd.goal(minute, scorer, f"{number}-0", count=60).goal(minute + 0.7, scorer, f"{number}-0", count=25)
    assert [moment.headline for moment in typed(crowd.story(tmp_path))] == [
        f"Goal: {scorer} (Northport), {number}-0" for number, (_, scorer) in enumerate(goals, 1)
    ]


def test_extra_time_counts_and_a_shoot_out_does_not(tmp_path):
    crowd = Crowd().say(0, 20, "We are underway {}").say(108, 40, "FT: Northport 0-0 Eastvale {}")
    crowd.goal(118, "Okoreh", "1-0").goal(135, "Sandvoll", "1-1").say(140, 4, "Adeyaro replaces Tessaly {}")
    crowd.say(150, 40, "It goes to penalties {}", "Penalty shootout now {}")
    crowd.say(154, 20, "Brandolin scores. 1-0 {}").say(155, 20, "Halvorn scores. 1-1 {}")
    crowd.say(156, 20, "Tessaly scores. 2-1 {}")
    assert [fact[1:] for fact in facts(crowd.story(tmp_path)) if fact[2]] == [
        ("goal", "Okoreh"),
        ("goal", "Sandvoll"),
        ("substitution", "Adeyaro"),
    ]


def test_scores_are_remembered_for_as_many_windows_however_long(tmp_path):
    crowd = Crowd().goal(10, "Okoreh", "1-0").goal(62, "Brandolin", "2-0")
    assert [details(goal).get("score") for goal in typed(crowd.story(tmp_path, window=600))] == ["1-0", "2-0"]
