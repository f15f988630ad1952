"""Adding, editing, reassigning, confirming and retracting, and what exports then hold."""

import csv
from dataclasses import replace

import pytest

from fourw.archive import Archive
from fourw_kg.corrections.corrector import Corrector
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Detail
from tests.corrections.looking import headlines, people, rebuild, run, story
from tests.shapes import assert_conforms
from tests.stories import BRIDGE, FINAL, FLOOD, LINDQVIST, MAYOR, OKAFOR, SEMI_FINAL


def exported(folder, *options):
    texts = []
    for name in ("a.nq", "a.html", "a.md", "a.csv"):
        result = run("export", folder.path, "--out", folder.path.parent / name, *options)
        assert result.exit_code == 0, result.output
        texts.append((folder.path.parent / name).read_text(encoding="utf-8"))
    return texts


def test_the_side_follows_the_agent(folder, correct):
    correct.reassign("19:40", "Lindqvist")
    correct.reassign("14:12 goal", "Okafor")
    assert headlines(folder, "final")[3] == "Goal, 82': Maja Lindqvist (Upland Rovers), 1-1"
    assert story(folder, "final").moments[3].agent == LINDQVIST.iri
    assert headlines(folder, "semi-final")[0] == "Goal, 12': Ada Okafor, 1-0"
    assert_conforms(folder)


def test_agent_and_patient_change_places(folder, correct):
    correct.reassign("substitution", "Silva", patient="Okafor")
    assert headlines(folder, "final")[2] == "Substitution: Silva on for Ada Okafor"
    correct.reassign("substitution", patient="")
    assert headlines(folder, "final")[2] == "Substitution: Silva"


def test_a_headline_in_other_words_keeps_them(folder, correct):
    correct.reassign("shelter", "the mayor")
    assert headlines(folder, "flood")[3] == "Reported: Tomas Reyl opens a shelter in Port Ellery"
    correct.edit("14:12", headline="Duarte's 12th-minute header makes it 1-0")
    correct.edit("14:12", agent="Okafor", details={"score": "2-0"})
    assert headlines(folder, "semi-final")[0] == "Ada Okafor's 12th-minute header makes it 2-0"


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("40 of 40,000 leave", {"details": {"quantity": 1200}}, "1,200 of 40,000 leave"),
        ("40 leave Mill Bridge", {"place": "Port Ellery"}, "40 leave Port Ellery"),
        ("Reyl says: Reyl is safe", {"agent": "Duarte"}, "Inês Duarte says: Reyl is safe"),
        ("Reyl leads 40 out", {"agent": ""}, "Someone leads 40 out"),
    ],
)
def test_only_what_was_changed_changes_in_a_headline(folder, correct, before, change, after):
    moment = replace(FLOOD.moments[0], headline=before, agent=MAYOR.iri, leads_to=())
    rebuild(folder, replace(FLOOD, moments=(moment,)))
    correct.edit(moment, **change)
    assert headlines(folder, "flood") == [after]


def test_a_figure_in_words_does_not_outlast_its_correction(folder, correct):
    details = (Detail("minute", 2),)
    rebuild(
        folder,
        replace(
            SEMI_FINAL, moments=(replace(SEMI_FINAL.moments[1], headline="Booked in minute two", details=details),)
        ),
    )
    correct.edit("14:40", details={"minute": 40})
    assert headlines(folder, "semi-final") == ["Yellow card, 40': Silva"]


def test_what_is_confirmed_is_not_called_unconfirmed(folder, correct):
    correct.edit("evacuated", headline="Unconfirmed: up to 40 evacuated")
    correct.confirm("evacuated")
    assert headlines(folder, "flood")[0] == "Up to 40 evacuated"


def test_a_new_name_has_to_be_meant(folder, correct):
    with pytest.raises(FourwError, match="Did you mean 'Ada Okafor'"):
        correct.reassign("14:12", "Ada Okafur")
    correct.reassign("14:12", "Bo Lund", new=True)
    correct.reassign("14:40", "Maja Lindqvist")
    assert headlines(folder, "semi-final") == ["Goal, 12': Bo Lund, 1-0", "Yellow card: Maja Lindqvist"]
    assert people(folder, "semi-final")["Maja Lindqvist"].iri == LINDQVIST.iri
    assert_conforms(folder)


def test_edits(folder):
    lisbon = Corrector(folder, story="semi-final", timezone="Europe/Lisbon")
    lisbon.edit("15:12", action="own goal", details={"minute": "44", "score": ""}, time="15:45", importance=0)
    card, goal = story(folder, "semi-final").moments
    assert goal.headline == "Own goal, 44': Inês Duarte (Harbour City)"
    assert (goal.action.notation, f"{goal.begin:%H:%M}", goal.importance) == ("own-goal", "14:45", 0)
    assert goal.details[0].value == 44
    lisbon.edit(card, action="")
    card = story(folder, "semi-final").moments[0]
    assert (card.headline, card.action, card.agent) == ("Talk of Silva", None, None)
    Corrector(folder).edit("shelter", place="Mill Bridge")
    assert story(folder, "flood").moments[3].places == (BRIDGE.iri,)
    assert_conforms(folder)


def test_a_moment_is_added_from_any_saved_post(folder, correct):
    correct.add("final-last", action="yellow-card", agent="Okafor", details={"minute": 90}, note="On the report.")
    added = story(folder, "final").moments[-1]
    assert (added.headline, added.agent, added.begin) == ("Yellow card, 90': Ada Okafor", OKAFOR.iri, FINAL.end)
    assert [post.text for post in added.evidence] == ["Unquoted late chatter"]
    with pytest.raises(FourwError, match="already has"):
        correct.add("final-last", action="yellow-card", agent="Okafor")
    correct.add(FINAL.moments[0].evidence[0].link + "?s=20", headline="A flare is thrown")
    correct.confirm("flare")
    rebuild(folder, FINAL)
    assert [(m.headline, m.status) for m in story(folder, "final").moments][1] == ("A flare is thrown", "confirmed")
    assert_conforms(folder)


def test_a_retracted_moment_has_no_action_or_agent_until_it_is_confirmed(folder, correct):
    correct.retract("14:12", note="It was offside.")
    moment = story(folder, "semi-final").moments[0]
    assert (moment.status, moment.action, moment.agent, moment.details) == ("retracted", None, None, ())
    assert Archive(folder.path).ask("who-did-what", what="goal", story="semi-final").is_empty()
    assert "Retracted. It was offside." in run("timeline", folder.path).stdout
    assert_conforms(folder)
    correct.confirm("14:12")
    assert story(folder, "semi-final").moments[0] == replace(SEMI_FINAL.moments[0], status="confirmed")


def test_confirming_releases_a_held_moment_and_undoing_holds_it_again(folder, correct):
    correct.edit("embezzled", importance=0.9, note="Sources point at the levee fund.")
    assert not any("levee" in text for text in exported(folder))
    correct.confirm("embezzled")
    assert all("embezzled the levee fund" in text for text in exported(folder))
    correct.undo()
    assert story(folder, "flood").moments[2].status == "held"
    assert not any("levee" in text for text in exported(folder))


def test_retracting_a_held_moment_releases_nothing(folder, correct):
    rebuild(folder, replace(FLOOD, moments=FLOOD.moments[1:3]))
    correct.retract("embezzled", note="Reyl never touched the levee fund.")
    assert story(folder, "flood").moments[1].status == "retracted"
    assert not any("levee" in text or "Reyl" in text for text in exported(folder))
    assert correct.history()[0].target == FLOOD.moments[2].headline
    assert_conforms(folder)


def test_someone_taken_off_a_held_moment_is_not_released(folder, correct):
    rebuild(folder, replace(FLOOD, moments=(FLOOD.moments[1], replace(FLOOD.moments[2], mentions=()))))
    correct.reassign("embezzled", "")
    assert not any("Reyl" in text for text in exported(folder))
    correct.undo()
    assert story(folder, "flood").moments[1].agent == MAYOR.iri


def test_a_new_action_drops_the_details_that_it_has_no_place_for(folder, correct):
    correct.edit("14:12", action="disallowed-goal")
    assert [detail.name for detail in story(folder, "semi-final").moments[0].details] == ["minute", "side"]


def test_nothing_leads_to_a_retracted_moment(folder, correct):
    correct.retract("shelter")
    assert story(folder, "flood").moments[0].leads_to == ()
    correct.confirm("shelter")
    assert story(folder, "flood").moments[0].leads_to == (FLOOD.moments[3].iri,)


def test_an_export_can_be_limited_to_confirmed_moments(folder, correct):
    correct.confirm("14:40")
    texts = exported(folder, "--status", "confirmed")
    rows = list(csv.DictReader(texts[-1].lstrip("\ufeff").splitlines()))
    assert [row["headline"] for row in rows] == ["Yellow card: Silva", FINAL.moments[0].headline]
    assert not any("Substitution" in text for text in texts)


def test_an_export_without_posts_has_no_notes(folder, correct):
    correct.confirm("14:40", note="As terrace_tam put it")
    assert all("As terrace" in text for text in exported(folder)[:3])
    assert not any("As terrace" in text for text in exported(folder, "--posts", "none"))


def test_a_moment_that_changed_since_it_was_read_is_not_confirmed(folder, correct):
    correct.reassign("14:12", "Okafor")
    with pytest.raises(FourwError, match="now reads"):
        correct.confirm(SEMI_FINAL.moments[0])


def test_another_action_does_not_lead_where_the_old_one_did(folder, correct):
    first = FLOOD.moments[0]
    assert first.leads_to
    correct.edit(first.iri, importance=0.9)
    assert story(folder, "flood").moments[0].leads_to == first.leads_to
    correct.edit(first.iri, action="announces", headline="Something else")
    assert story(folder, "flood").moments[0].leads_to == ()
