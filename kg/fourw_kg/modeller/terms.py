"""Python values as RDF terms and triples."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from functools import cache
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from fourw_ontology.iris import fold
from fourw_ontology.vocabulary import PREFIXES

Value = NamedNode | str | int | float | date | None
Facts = Mapping[str, Value | list[Value]]

# XML cannot hold these even escaped, so one in a post would make every XML result that shows it unreadable.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def term(name: str) -> NamedNode:
    """The term that a prefixed name such as `fw:agent` stands for."""
    prefix, _, rest = name.partition(":")
    return NamedNode(PREFIXES[prefix] + rest)


def node(iri: str | None) -> NamedNode | None:
    return NamedNode(iri) if iri else None


def address(link: str | None) -> NamedNode | None:
    """A web address as an IRI. Anything else, such as `javascript:`, is no link."""
    if not link or not link.lower().startswith(("http://", "https://")):
        return None
    try:
        return NamedNode(quote(link, safe="%/:?#@!$&'()*+,;="))
    except ValueError:
        return None


def folded(*spellings: str) -> list[Value]:
    """Hidden labels, by which a query finds a thing whatever the case or accents typed."""
    return [fold(spelling) or None for spelling in spellings]


def labels(name: str, *aliases: str) -> Facts:
    """What a thing is called."""
    return {
        "rdfs:label": name,
        "skos:altLabel": [alias for alias in aliases if alias != name],
        "skos:hiddenLabel": folded(name, *aliases),
    }


def state(subject: NamedNode, predicate: NamedNode, value: NamedNode | str | int | float | date) -> Triple:
    return Triple(subject, predicate, value if isinstance(value, NamedNode) else _literal(value))


def _literal(value: str | int | float | date) -> Literal:
    if isinstance(value, datetime):
        return Literal(value.astimezone(UTC).isoformat().replace("+00:00", "Z"), datatype=term("xsd:dateTime"))
    if isinstance(value, date):
        return Literal(value.isoformat(), datatype=term("xsd:date"))
    return Literal(_NOT_XML.sub(" ", value) if isinstance(value, str) else value)


def describe(subject: NamedNode, kinds: str, facts: Facts) -> Iterator[Triple]:
    """One triple for each class in `kinds` and each value in `facts`. None states nothing."""
    yield from (Triple(subject, term("rdf:type"), term(kind)) for kind in kinds.split())
    for name, value in facts.items():
        values = value if isinstance(value, list) else [value]
        yield from (state(subject, term(name), one) for one in values if one is not None)


def part(owner: NamedNode, link: str, iri: str, kinds: str, facts: Facts) -> list[Triple]:
    """A thing of its own, and the triple that leads to it from its owner."""
    subject = NamedNode(iri)
    return [Triple(owner, term(link), subject), *describe(subject, kinds, facts)]
