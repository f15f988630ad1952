"""The graph says what the records say, and the shapes notice when a graph does not."""

import re
from dataclasses import fields, is_dataclass, replace
from datetime import date, timedelta
from pathlib import Path

import pytest
import rdflib
from rdflib import Literal, Namespace, URIRef

from fourw_kg.modeller import quads
from fourw_ontology.moment import Detail
from fourw_ontology.vocabulary import PREFIXES, TURTLE
from tests.shapes import as_graph, assert_conforms
from tests.siege import SIEGE
from tests.stories import DUARTE, FINAL, OKAFOR, SEMI_FINAL
from tests.stories import STORIES as OLDER

FW, SEM = Namespace(PREFIXES["fw"]), Namespace(PREFIXES["sem"])
STORIES = (*OLDER, SIEGE)
GOAL = SEMI_FINAL.moments[0]


def declared():
    return {str(term) for term in rdflib.Graph().parse(TURTLE).subjects() if term != FW[""]}


def test_the_stories_conform():
    assert_conforms(STORIES)
    assert_conforms(quads(STORIES, evidence=False))


@pytest.mark.parametrize(
    "fault",
    [
        {"confidence": 1.5},
        {"status": "true"},
        {"agent": "urn:fourw:participant:nobody"},
        {"quoted": ("absent",)},
        {"incident": "urn:fourw:moment:none"},
        {"details": (Detail("figure", "2-3"),)},
    ],
    ids=str,
)
def test_the_shapes_catch(fault):
    with pytest.raises(AssertionError, match="Violation"):
        assert_conforms(replace(SEMI_FINAL, moments=(replace(GOAL, **fault),)))


def test_the_vocabulary_declares_exactly_the_terms_in_use():
    used = {term.value for quad in quads(STORIES) for term in (quad.predicate, quad.object)}
    assert {term for term in used if re.fullmatch(r"urn:fourw:\w+", term)} <= declared() <= used


def test_every_term_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "ontology.md").read_text(encoding="utf-8")
    used = {quad.predicate.value for quad in quads(STORIES)}
    used |= {quad.object.value for quad in quads(STORIES) if quad.predicate.value == str(rdflib.RDF.type)}
    namespaces = sorted(PREFIXES.items(), key=lambda item: -len(item[1]))
    for term in used | declared():
        prefix, address = next(item for item in namespaces if term.startswith(item[1]))
        name = "NAME" if prefix in ("attribute", "detail") else term.removeprefix(address)
        assert f"`{prefix}:{name}`" in page


def alterations(value, path):
    """Copies of a record, each with one plain value changed."""
    if is_dataclass(value):
        for field in fields(value):
            for where, changed in alterations(getattr(value, field.name), f"{type(value).__name__}.{field.name}"):
                yield where, replace(value, **{field.name: changed})
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            for where, changed in alterations(item, path):
                yield where, (*value[:index], changed, *value[index + 1 :])
    elif path == "Participant.kind":
        yield path, "unknown"
    elif isinstance(value, bool):
        yield path, not value
    elif value is not None:
        yield path, value + (timedelta(days=1) if isinstance(value, date) else "x" if isinstance(value, str) else 1)


def test_every_field_reaches_the_graph():
    modelled, seen = set(), set()
    for story in STORIES:
        original = set(quads([story]))
        for where, changed in alterations(story, ""):
            seen.add(where)
            if where not in modelled and set(quads([changed])) != original:
                modelled.add(where)
    assert len(seen) > 50
    assert seen - modelled == {"Moment.template", "Moment.revised_elsewhere"}  # These are only for wording.


def test_only_agent_and_patient_are_actors():
    graph = as_graph(SEMI_FINAL)
    assert set(graph.objects(URIRef(GOAL.iri), SEM.hasActor)) == {URIRef(DUARTE.iri)}
    assert URIRef(OKAFOR.iri) in set(graph.objects(URIRef(GOAL.iri), FW.mention / FW.participant))


def test_a_summary_leads_to_the_post_that_it_quotes():
    graph = as_graph(SEMI_FINAL)
    said = graph.objects(URIRef(GOAL.iri), FW.quotes / URIRef(PREFIXES["sioc"] + "content"))
    assert list(said) == [Literal("Duarte scores for Harbour City, 1-0")]


def test_a_retracted_moment_has_no_action_or_agent():
    story = replace(SEMI_FINAL, moments=(replace(GOAL, status="retracted"),))
    assert not {SEM.eventType, FW.agent, SEM.hasActor, FW.detail} & set(as_graph(story).predicates())


def test_without_evidence_no_post_shows():
    text = "\n".join(map(str, quads([FINAL], evidence=False)))
    for post in (post for moment in FINAL.moments for post in moment.evidence):
        assert not any(word in text for word in (post.text, post.author, post.id))


def test_awkward_text_mints_no_term_and_no_script_link():
    post = replace(GOAL.evidence[0], text="bell\x07", link="javascript:alert(1)")
    other = replace(GOAL.evidence[1], link='https://social.example/a b"<é>')
    moment = replace(GOAL, evidence=(post, other), details=(replace(GOAL.details[0], name='a> <b "c'),))
    story = replace(SEMI_FINAL, name='x> <y "z', moments=(moment,))
    assert_conforms(story)
    links = set(as_graph(story).objects(None, URIRef(PREFIXES["sioc"] + "link")))
    assert links == {URIRef("https://social.example/a%20b%22%3C%C3%A9%3E")}
