"""Merging, renaming, retyping, relinking and rejecting."""

import json
from dataclasses import replace

import pytest

from fourw.archive import Archive
from fourw.knowledge import keywords
from fourw_kg.corrections.corrector import Corrector
from fourw_ontology.errors import FourwError
from tests.corrections.looking import headlines, people, rebuild, story
from tests.shapes import assert_conforms
from tests.stories import DUARTE, FINAL, HARBOUR, OKAFOR, SEMI_FINAL, SEMI_SILVA, posts_of


def test_a_rename_reaches_every_story_headline_and_detail(folder, correct):
    assert [row.story for row in correct.rename("Harbour", "Harbour Town")] == ["semi-final", "final"]
    correct.rename("duarte", "Inês Sá")
    assert headlines(folder, "semi-final")[0] == "Goal, 12': Inês Sá (Harbour Town), 1-0"
    assert headlines(folder, "flood")[3] == "Reported: Inês Sá opens a shelter in Port Ellery"
    club, player = people(folder, "final")["Harbour Town"], people(folder, "final")["Inês Sá"]
    assert club.iri == "urn:fourw:participant:name:football:harbour-town"
    assert (player.iri, player.attributes[1].participant) == (DUARTE.iri, club.iri)
    assert "Harbour City" in club.aliases
    assert story(folder, "final").moments[3].details[2].value == "Harbour Town"
    assert_conforms(folder)


def test_a_given_name_beats_a_fuller_one_in_a_story_built_later(folder, correct):
    correct.rename("Inês Duarte", "Nês")
    later = replace(SEMI_FINAL, name="replay", moments=(replace(SEMI_FINAL.moments[0], iri="urn:fourw:moment:r"),))
    folder.write(later, posts_of(later), {})
    assert headlines(folder, "replay") == ["Goal, 12': Nês (Harbour City), 1-0"]
    labels = Archive(folder.path).query(f"SELECT ?name {{ <{DUARTE.iri}> rdfs:label ?name }}")
    assert labels.rows() == [("Nês",)]


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("Goal: Duarte", "Inês M. Duarte", "Goal: Duarte"),
        ("Goal: Duarte", "Inês Sá", "Goal: Inês Sá"),
        ("Duarte's goal at Duarte-Ville", r"Sá \1", r"Sá \1's goal at Duarte-Ville"),
        ("Inês Duarte beats Ada Okafor", "Inês Duarte Sá", "Inês Duarte Sá beats Ada Okafor"),
    ],
)
def test_short_names_in_headlines(folder, correct, before, name, after):
    rebuild(folder, replace(SEMI_FINAL, moments=(replace(SEMI_FINAL.moments[0], headline=before),)))
    correct.rename("Inês Duarte", name)
    assert headlines(folder, "semi-final") == [after]


def test_a_merge_within_a_story(folder):
    Corrector(folder, story="semi-final").merge("Silva", "Okafor")
    merged = story(folder, "semi-final")
    assert (merged.moments[1].headline, merged.moments[1].agent) == ("Yellow card: Ada Okafor", OKAFOR.iri)
    assert [(who.name, who.rank) for who in merged.participants[2:]] == [("Ada Okafor", 3), ("Quayside Park", 4)]
    assert merged.participants[2].aliases == ("Okafor", "Silva")
    assert "Silva" in people(folder, "final")
    assert_conforms(folder)


def test_a_merge_leaves_one_mention_and_one_name(folder):
    talk = replace(SEMI_FINAL.moments[1], headline="Talk of Silva and Duarte: foul", action=None, agent=None)
    rebuild(folder, replace(SEMI_FINAL, moments=(talk,)))
    Corrector(folder, story="semi-final").merge("Silva", "Duarte")
    (moment,) = story(folder, "semi-final").moments
    assert moment.headline == "Talk of Duarte: foul"
    assert [(mention.participant, mention.share) for mention in moment.mentions] == [(DUARTE.iri, 1.0)]


def test_a_single_name_joins_the_same_participant_in_another_story(folder, correct):
    stories = "SELECT (COUNT(?a) AS ?n) { ?a fw:rank [] ; fw:participant ?p . ?p skos:hiddenLabel 'silva' } GROUP BY ?p"
    assert Archive(folder.path).query(stories).rows() == [(1,), (1,)]
    Corrector(folder, story="final").merge("Silva", "Silva")
    assert story(folder, "final").moments[2].patient == SEMI_SILVA.iri
    correct.rename("Silva", "Rui Silva")
    rebuild(folder, FINAL)
    assert Archive(folder.path).query(stories).rows() == [(2,)]
    assert headlines(folder, "final")[2] == "Substitution: Ada Okafor on for Rui Silva"
    assert_conforms(folder)


def test_a_name_takes_the_link_of_one_in_another_story(folder):
    Corrector(folder, story="semi-final").merge("Silva", "Maja Lindqvist")
    assert headlines(folder, "semi-final")[1] == "Yellow card: Maja Lindqvist"
    assert people(folder, "semi-final")["Maja Lindqvist"].iri == people(folder, "final")["Maja Lindqvist"].iri
    assert_conforms(folder)


def test_what_is_no_longer_a_place_leaves_the_map(folder, correct):
    correct.retype("Port Ellery", "Organization")
    now = people(folder, "flood")
    assert (now["Port Ellery"].kind, now["Port Ellery"].coordinates) == ("organisation", None)
    assert [region.name for region in now["Mill Bridge"].within] == ["Northland"]
    assert story(folder, "flood").moments[3].places == ()
    assert_conforms(folder)


def test_a_rejected_name_leaves_its_moments_behind(folder, correct):
    correct.reject("Harbour City")
    Corrector(folder, story="final").reject("Silva")
    assert headlines(folder, "final")[2:] == ["Substitution: Ada Okafor on for someone", "Goal, 82': Inês Duarte, 1-1"]
    assert HARBOUR.iri not in str(story(folder, "final"))
    assert "harbour city" not in [word.lower() for word in keywords(folder.path, story="semi-final")]
    assert_conforms(folder)


def test_earlier_corrections_do_not_give_away_a_rejected_name(folder, correct):
    correct.rename("Noor Haddad", "Noor Hadid", note="As her family spells it.")
    correct.reject("Noor Hadid")
    assert not [word for word in ("Noor", "family") if word in str(story(folder, "final"))]
    assert [row.problem for row in correct.history()] == [None, None]


def test_a_wrong_namesake_takes_its_profile_and_names_with_it(folder):
    Corrector(folder, story="flood").relink("Duarte", "https://wiki.example/wiki/Ana_Duarte_(nurse)")
    nurse = people(folder, "flood")["Ana Duarte"]
    assert (nurse.wikidata, nurse.attributes, nurse.aliases) == (None, (), ("Duarte",))
    assert headlines(folder, "flood")[3] == "Reported: Ana Duarte opens a shelter in Port Ellery"
    assert people(folder, "final")["Inês Duarte"].iri == DUARTE.iri != nurse.iri
    assert_conforms(folder)


def test_unlinking_and_linking_to_an_item(folder, correct):
    flood = Corrector(folder, story="flood")
    flood.relink("Duarte", "")
    assert people(folder, "flood")["Inês Duarte"].iri == "urn:fourw:participant:name:breaking-news:ines-duarte"
    flood.relink("Duarte", "https://www.wikidata.org/wiki/Q900000001")
    assert people(folder, "flood")["Inês Duarte"].attributes[0] == DUARTE.attributes[0]
    correct.relink("Okafor", "q77")
    assert story(folder, "final").moments[2].agent == "urn:fourw:participant:wikidata:Q77"


def test_a_title_brings_its_profile_from_the_source(folder, tmp_path):
    text = "Rui Silva is a Portuguese footballer who plays for Harbour City."
    snapshot = tmp_path / "wiki.jsonl"
    snapshot.write_text(json.dumps({"title": "Rui Silva (footballer)", "text": text, "wikidata": "Q5"}) + "\n")
    final = Corrector(folder, story="final")
    with pytest.raises(FourwError, match="no article called 'Nobody'"):
        final.relink("Silva", "Nobody", wikipedia=str(snapshot))
    final.relink("Silva", "Rui Silva (footballer)", wikipedia=str(snapshot))
    snapshot.unlink()
    rebuild(folder, FINAL)
    silva = people(folder, "final")["Rui Silva"]
    assert silva.wikidata == "Q5"
    assert ("plays_for", HARBOUR.iri) in [(line.name, line.participant) for line in silva.attributes]
    assert_conforms(folder)
