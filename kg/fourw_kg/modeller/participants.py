"""A participant, its profile, and its appearance in one story."""

from collections.abc import Iterator
from hashlib import sha256
from urllib.parse import quote

from pyoxigraph import NamedNode, Triple

from fourw_kg.modeller.terms import address, describe, folded, labels, node, part, state
from fourw_ontology.iris import iri
from fourw_ontology.participant import Attribute, Participant
from fourw_ontology.vocabulary import PREFIXES

_CLASSES = {
    "person": "sem:Actor schema:Person",
    "organisation": "sem:Actor schema:Organization",
    "place": "sem:Place schema:Place",
    "unknown": "sem:Actor schema:Thing",
}


def facts(participant: Participant, story: str) -> Iterator[Triple]:
    subject, whole = NamedNode(participant.iri), NamedNode(iri("story", story))
    latitude, longitude = map(float, participant.coordinates) if participant.coordinates else (None, None)
    yield from describe(
        subject,
        f"fw:Participant {_CLASSES[participant.kind]}" + ("" if participant.is_named else " fw:Unnamed"),
        {
            **labels(participant.name, *participant.aliases),
            "schema:sameAs": node(participant.wikidata and PREFIXES["wd"] + quote(participant.wikidata)),
            "schema:subjectOf": address(participant.article),
            "schema:latitude": latitude,
            "schema:longitude": longitude,
        },
    )
    for region in participant.within:
        yield from part(subject, "schema:containedInPlace", region.iri, _CLASSES["place"], labels(region.name))
    for attribute in participant.attributes:
        yield from _attribute(subject, attribute)
    yield from part(
        whole,
        "fw:appearance",
        f"{iri('appearance', story)}:{participant.iri.removeprefix('urn:fourw:participant:')}",
        "fw:Appearance",
        {
            "fw:story": whole,
            "fw:participant": subject,
            "fw:postCount": participant.post_count,
            "fw:rank": participant.rank,
            "fw:expected": participant.expected,
        },
    )


def _attribute(subject: NamedNode, attribute: Attribute) -> Iterator[Triple]:
    who = node(attribute.participant)
    yield state(subject, NamedNode(iri("attribute", attribute.name)), who or attribute.value)
    # Named by its content, so that stories which state the same line share it.
    content = (subject.value, attribute.name, attribute.value, attribute.participant, attribute.source)
    yield from part(
        subject,
        "fw:profile",
        iri("profile", sha256(f"{content!a} {attribute.retrieved}".encode()).hexdigest()[:20]),
        "fw:Attribute",
        {
            "fw:name": attribute.name,
            "rdf:value": attribute.value,
            "skos:hiddenLabel": folded(attribute.value),
            "fw:participant": who,
            "dcterms:source": address(attribute.source) or attribute.source,
            "fw:retrieved": attribute.retrieved,
        },
    )
