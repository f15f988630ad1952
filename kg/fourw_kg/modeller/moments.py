"""What, Who, Where and When of one moment, and the posts behind it."""

from collections.abc import Iterator
from dataclasses import replace

from pyoxigraph import NamedNode, Triple

from fourw_kg.modeller.terms import Facts, address, describe, folded, labels, node, part, state, term
from fourw_kg.roles import roles
from fourw_ontology.iris import iri
from fourw_ontology.moment import Concept, Moment
from fourw_ontology.story import Story


def as_it_stands(moment: Moment) -> Moment:
    """A retracted moment no longer says that anyone did anything."""
    return (
        replace(moment, action=None, agent=None, patient=None, details=(), leads_to=(), incident=None)
        if moment.status == "retracted"
        else moment
    )


def facts(moment: Moment, story: Story) -> Iterator[Triple]:
    """Everything about the moment that is not in anyone's own words."""
    moment = as_it_stands(moment)
    subject, whole = NamedNode(moment.iri), NamedNode(iri("story", story.name))
    yield state(whole, term("sem:hasSubEvent"), subject)
    yield from describe(
        subject,
        "fw:Moment sem:Event",
        {
            "rdfs:label": moment.headline,
            "sem:subEventOf": whole,
            "sem:hasBeginTimeStamp": moment.begin,
            "fw:lastPostedAt": moment.last_posted,
            "fw:agent": node(moment.agent),
            "fw:patient": node(moment.patient),
            "sem:hasActor": [node(moment.agent), node(moment.patient)],
            "fw:source": [node(detail.participant) for detail in moment.details if detail.name == "source"],
            "schema:mentions": [node(who) for who in roles(moment)],
            "sem:hasPlace": [node(place) for place in moment.places],
            "fw:inheritedPlace": node(moment.inherited_place),
            "fw:leadsTo": [node(later) for later in moment.leads_to],
            "fw:revises": node(moment.revises),
            "fw:incident": node(moment.incident),
            "fw:status": moment.status,
            "fw:confidence": float(moment.confidence),
            "fw:importance": float(moment.importance),
            "fw:postCount": moment.post_count,
            "fw:accountCount": moment.account_count,
            "prov:wasGeneratedBy": node(iri("run", story.name)),
        },
    )
    yield from _what(subject, moment, story.domain)
    for number, mention in enumerate(moment.mentions, 1):
        share: Facts = {"fw:participant": node(mention.participant), "fw:share": float(mention.share)}
        yield from part(subject, "fw:mention", f"{moment.iri}:mention:{number}", "fw:Mention", share)
    for number, turn in enumerate(moment.history, 1):
        step: Facts = {
            "fw:name": turn.kind,
            "prov:atTime": turn.time,
            "fw:voiceCount": turn.voices,
            "fw:cites": turn.source,
        }
        yield from part(subject, "fw:turn", f"{moment.iri}:turn:{number}", "fw:Turn", step)


def _what(subject: NamedNode, moment: Moment, domain: str) -> Iterator[Triple]:
    if action := moment.action:
        yield from part(
            subject,
            "sem:eventType",
            iri("action", domain, action.notation),
            "fw:Action sem:EventType skos:Concept",
            {
                "skos:notation": action.notation,
                "rdfs:label": action.label,
                "skos:hiddenLabel": folded(action.notation, action.label),
            },
        )
    for number, detail in enumerate(moment.details, 1):
        who = node(detail.participant)
        yield state(subject, NamedNode(iri("detail", detail.name)), who or detail.value)
        slot = {"fw:name": detail.name, "rdf:value": detail.value, "fw:participant": who}
        yield from part(subject, "fw:detail", f"{moment.iri}:detail:{number}", "fw:Detail", slot)
    for concept in moment.concepts:
        yield state(subject, term("dcterms:subject"), NamedNode(iri("concept", domain, concept.name)))
        yield from _concept(concept, domain)
    for number, keyword in enumerate(moment.keywords, 1):
        burst: Facts = {"rdf:value": keyword.word, "fw:score": float(keyword.score)}
        yield from part(subject, "fw:keyword", f"{moment.iri}:keyword:{number}", "fw:Keyword", burst)


def _concept(concept: Concept, domain: str) -> Iterator[Triple]:
    about: Facts = {**labels(concept.name), "fw:term": list(concept.terms)}
    return describe(NamedNode(iri("concept", domain, concept.name)), "skos:Concept", about)


def words(moment: Moment, story: Story) -> Iterator[Triple]:
    """The summary and the evidence. A post's IRI holds its story, because two files may number their rows alike."""
    subject = NamedNode(moment.iri)
    said: Facts = {
        "dcterms:description": moment.summary,
        "fw:quotes": [node(iri("post", story.name, key)) for key in moment.quoted],
        "fw:disputedBy": [node(iri("post", story.name, key)) for key in moment.denials],
    }
    yield from describe(subject, "", said)
    for number, turn in enumerate(moment.history, 1):
        first = [node(iri("post", story.name, post.key)) for post in moment.evidence if post.key == turn.post]
        yield from describe(NamedNode(f"{moment.iri}:turn:{number}"), "", {"fw:firstPost": [*first]})
    for post in moment.evidence:
        yield from part(
            subject,
            "prov:wasDerivedFrom",
            iri("post", story.name, post.key),
            "sioc:Post",
            {
                "dcterms:identifier": post.key,
                "sioc:id": post.id,
                "sioc:content": post.text,
                "dcterms:creator": post.author,
                "dcterms:created": post.time,
                "sioc:link": address(post.link),
            },
        )
