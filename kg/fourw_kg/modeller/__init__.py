"""The event modeller: stories as RDF. docs/ontology.md describes the model."""

from collections.abc import Iterable, Iterator
from itertools import chain, starmap

from pyoxigraph import NamedNode, Quad, Triple

from fourw_kg.modeller import moments, participants
from fourw_kg.modeller.terms import Facts, Statement, describe, part, term
from fourw_ontology.iris import iri
from fourw_ontology.story import Story


def graph_names(story: str) -> tuple[NamedNode, NamedNode]:
    """The named graph of a story's facts, and that of its summaries and evidence."""
    return NamedNode(iri("graph", story)), NamedNode(iri("evidence", story))


def quads(stories: Iterable[Story], *, evidence: bool = True) -> Iterator[Quad]:
    """Each story's quads, once each and in a fixed order. Without evidence, none holds anyone's words."""
    for story in stories:
        facts, words = graph_names(story.name)
        yield from (Quad(*statement, facts) for statement in dict.fromkeys(_facts(story)))
        if evidence:
            yield from (Quad(*statement, words) for statement in dict.fromkeys(_words(story)))


def triples(stories: Iterable[Story], *, evidence: bool = True) -> Iterator[Triple]:
    """As `quads`, merged into one graph that holds each triple once."""
    statements = (chain(_facts(story), _words(story) if evidence else ()) for story in stories)
    return starmap(Triple, dict.fromkeys(chain.from_iterable(statements)))


def _words(story: Story) -> Iterator[Statement]:
    return chain.from_iterable(moments.words(moment, story) for moment in story.moments)


def _facts(story: Story) -> Iterator[Statement]:
    subject = NamedNode(iri("story", story.name))
    yield from describe(
        subject,
        "fw:Story sem:Event",
        {
            "rdfs:label": story.name,
            "fw:domain": story.domain,
            "sem:hasBeginTimeStamp": story.begin,
            "fw:lastPostedAt": story.end,
            "fw:postCount": story.post_count,
            "fw:note": list(story.notes),
        },
    )
    yield from _method(subject, story)
    yield from _corrections(subject, story)
    for moment in story.moments:
        yield from moments.facts(moment, story)
    for participant in story.participants:
        yield from participants.facts(participant, story.name)


def _method(subject: NamedNode, story: Story) -> Iterator[Statement]:
    run = NamedNode(iri("run", story.name))
    made: Facts = {"fw:version": story.run.version, "prov:endedAtTime": story.run.time}
    yield from part(subject, "prov:wasGeneratedBy", run.value, "fw:Run prov:Activity", made)
    for number, (name, value) in enumerate(story.run.settings, 1):
        setting = {"fw:name": name, "rdf:value": value}
        yield from part(run, "fw:setting", f"{run.value}:setting:{number}", "fw:Setting", setting)
    for number, file in enumerate(story.run.inputs, 1):
        read = {"fw:name": file.name, "schema:sha256": file.sha256}
        yield from part(run, "prov:used", f"{run.value}:input:{number}", "fw:Input prov:Entity", read)


def _corrections(subject: NamedNode, story: Story) -> Iterator[Statement]:
    for correction in story.corrections:
        made = iri("correction", story.name, str(correction.number))
        facts: Facts = {
            "fw:name": correction.kind,
            "rdfs:label": correction.summary,
            "rdfs:comment": correction.note,
            "prov:endedAtTime": correction.time,
        }
        yield from part(subject, "fw:correction", made, "fw:Correction prov:Activity", facts)
        if correction.target:
            yield NamedNode(correction.target), term("prov:wasInfluencedBy"), NamedNode(made)
