"""The event modeller: stories as RDF. docs/ontology.md describes the model."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pyoxigraph import Quad, RdfFormat, parse

from fourw_kg.modeller import moments, participants
from fourw_kg.modeller.terms import Facts, Node, Statement, describe, named, part, state, term
from fourw_ontology.iris import iri
from fourw_ontology.story import Story

_OWN = ("<urn:fourw:moment:", "<urn:fourw:post:")


def graph_names(story: str) -> tuple[Node, Node]:
    """The named graph of a story's facts, and that of its summaries and evidence."""
    return named(iri("graph", story)), named(iri("evidence", story))


def nquads(story: Story, *, evidence: bool = True) -> bytes:
    """The story's quads, once each and in a fixed order. Without evidence, none holds anyone's words."""
    facts, words = graph_names(story.name)
    return _lines(_facts(story), f" {facts} .\n") + _lines(_words(story) if evidence else (), f" {words} .\n")


def ntriples(stories: Iterable[Story], *, evidence: bool = True) -> Iterator[bytes]:
    """As `nquads`, a story at a time, merged into one graph that holds each triple once."""
    seen: set[Statement] = set()
    for story in stories:
        statements = chain(_facts(story), _words(story) if evidence else ())
        new = [statement for statement in statements if statement not in seen]
        # What is said of a story's moments and posts is its own, and no other story can repeat it.
        seen.update(statement for statement in new if not statement.startswith(_OWN))
        yield _lines(new, " .\n")


def quads(stories: Iterable[Story], *, evidence: bool = True) -> Iterator[Quad]:
    """`nquads`, parsed."""
    return chain.from_iterable(parse(nquads(story, evidence=evidence), RdfFormat.N_QUADS) for story in stories)


def _lines(statements: Iterable[Statement], ending: str) -> bytes:
    return ending.join([*dict.fromkeys(statements), ""]).encode()


def _words(story: Story) -> Iterator[Statement]:
    return chain.from_iterable(moments.words(moment, story) for moment in story.moments)


def _facts(story: Story) -> Iterator[Statement]:
    subject = named(iri("story", story.name))
    yield from describe(
        subject,
        "fw:Story sem:Event",
        {
            "rdfs:label": story.name,
            "dcterms:title": story.title or None,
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


def _method(subject: Node, story: Story) -> Iterator[Statement]:
    own = iri("run", story.name)
    run = named(own)
    made: Facts = {"fw:version": story.run.version, "prov:endedAtTime": story.run.time}
    yield from part(subject, "prov:wasGeneratedBy", own, "fw:Run prov:Activity", made)
    for number, (name, value) in enumerate(story.run.settings, 1):
        setting = {"fw:name": name, "rdf:value": value}
        yield from part(run, "fw:setting", f"{own}:setting:{number}", "fw:Setting", setting)
    for number, file in enumerate(story.run.inputs, 1):
        read = {"fw:name": file.name, "schema:sha256": file.sha256}
        yield from part(run, "prov:used", f"{own}:input:{number}", "fw:Input prov:Entity", read)


def _corrections(subject: Node, story: Story) -> Iterator[Statement]:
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
            yield state(named(correction.target), term("prov:wasInfluencedBy"), named(made))
