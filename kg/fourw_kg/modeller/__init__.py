"""The event modeller: stories as RDF. docs/ontology.md describes the model."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pyoxigraph import NamedNode, Quad, RdfFormat, Triple, serialize

from fourw_kg.modeller import moments, participants
from fourw_kg.modeller.terms import Facts, describe, part, state, term
from fourw_ontology.iris import iri
from fourw_ontology.story import Story

_OWN = ("<urn:fourw:moment:", "<urn:fourw:post:")


def graph_names(story: str) -> tuple[NamedNode, NamedNode]:
    """The named graph of a story's facts, and that of its summaries and evidence."""
    return NamedNode(iri("graph", story)), NamedNode(iri("evidence", story))


def quads(stories: Iterable[Story], *, evidence: bool = True) -> Iterator[Quad]:
    """Each story's quads, once each and in a fixed order. Without evidence, none holds anyone's words."""
    for story in stories:
        for graph, stated in zip(
            graph_names(story.name), (_facts(story), _words(story) if evidence else ()), strict=True
        ):
            yield from (Quad(one.subject, one.predicate, one.object, graph) for one in dict.fromkeys(stated))


def nquads(story: Story, *, evidence: bool = True) -> bytes:
    return serialize(quads([story], evidence=evidence), format=RdfFormat.N_QUADS) or b""


def triples(stories: Iterable[Story], *, evidence: bool = True) -> Iterator[Triple]:
    """As `quads`, merged into one graph that holds each triple once."""
    seen: set[Triple] = set()
    for story in stories:
        stated = dict.fromkeys(chain(_facts(story), _words(story) if evidence else ()))
        new = [triple for triple in stated if triple not in seen]
        # What is said of a story's moments and posts is its own, and no other story can repeat it.
        seen.update(triple for triple in new if not str(triple.subject).startswith(_OWN))
        yield from new


def _words(story: Story) -> Iterator[Triple]:
    return chain.from_iterable(moments.words(moment, story) for moment in story.moments)


def _facts(story: Story) -> Iterator[Triple]:
    subject = NamedNode(iri("story", story.name))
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


def _method(subject: NamedNode, story: Story) -> Iterator[Triple]:
    own = iri("run", story.name)
    run = NamedNode(own)
    made: Facts = {"fw:version": story.run.version, "prov:endedAtTime": story.run.time}
    yield from part(subject, "prov:wasGeneratedBy", own, "fw:Run prov:Activity", made)
    for number, (name, value) in enumerate(story.run.settings, 1):
        setting = {"fw:name": name, "rdf:value": value}
        yield from part(run, "fw:setting", f"{own}:setting:{number}", "fw:Setting", setting)
    for number, file in enumerate(story.run.inputs, 1):
        read = {"fw:name": file.name, "schema:sha256": file.sha256}
        yield from part(run, "prov:used", f"{own}:input:{number}", "fw:Input prov:Entity", read)


def _corrections(subject: NamedNode, story: Story) -> Iterator[Triple]:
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
            yield state(NamedNode(correction.target), term("prov:wasInfluencedBy"), NamedNode(made))
