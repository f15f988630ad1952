"""Python values as RDF terms, written as in N-Triples. Text is several times quicker to make than a library's terms."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from functools import cache
from json.encoder import encode_basestring
from typing import Any
from urllib.parse import quote

from pyoxigraph import NamedNode

from fourw_ontology.iris import fold
from fourw_ontology.vocabulary import PREFIXES


class Node(str):
    """An IRI, between its angle brackets."""

    __slots__ = ()


Statement = str  # A subject, predicate and object, without the graph or full stop that ends a line.
Value = Node | str | int | float | date | None
Facts = Mapping[str, Value | list[Value]]

# XML cannot hold these even escaped, so one in a post would make every XML result that shows it unreadable.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_XSD = PREFIXES["xsd"]
_WRITERS: dict[type, Callable[[Any], str]] = {
    Node: str,
    str: lambda text: encode_basestring(text if text.isprintable() else _NOT_XML.sub(" ", text)),
    bool: lambda truth: f'"{str(truth).lower()}"^^<{_XSD}boolean>',
    int: lambda number: f'"{number}"^^<{_XSD}integer>',
    float: lambda number: f'"{repr(number).removesuffix(".0")}"^^<{_XSD}double>',
    date: lambda day: f'"{day}"^^<{_XSD}date>',
    datetime: lambda time: f'"{time.astimezone(UTC).isoformat().removesuffix("+00:00")}Z"^^<{_XSD}dateTime>',
}


@cache
def term(name: str) -> Node:
    """The term that a prefixed name such as `fw:agent` stands for."""
    prefix, _, rest = name.partition(":")
    return named(PREFIXES[prefix] + rest)


def named(iri: str) -> Node:
    """One of our own IRIs, in which `iris.py` has left nothing to escape."""
    return Node(f"<{iri}>")


def node(iri: str | None) -> Node | None:
    return named(iri) if iri else None


def address(link: str | None) -> Node | None:
    """A web address as an IRI. Anything else, such as `javascript:`, is no link."""
    if not link or not link.lower().startswith(("http://", "https://")):
        return None
    try:
        return Node(NamedNode(quote(link, safe="%/:?#@!$&'()*+,;=")))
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


def state(subject: Node, predicate: Node, value: Node | str | float) -> Statement:
    return f"{subject} {predicate} {_WRITERS[type(value)](value)}"


def describe(subject: Node, kinds: str, facts: Facts) -> list[Statement]:
    """One statement for each class in `kinds` and each value in `facts`. None states nothing."""
    statements = [subject + typed for typed in _typed(kinds)]
    for name, value in facts.items():
        if isinstance(value, list):
            opening = subject + _between(name)
            statements += [opening + _WRITERS[type(one)](one) for one in value if one is not None]
        elif value is not None:
            statements.append(subject + _between(name) + _WRITERS[type(value)](value))
    return statements


@cache
def _between(name: str) -> str:
    return f" {term(name)} "


@cache
def _typed(kinds: str) -> list[str]:
    return [f" {term('rdf:type')} {term(kind)}" for kind in kinds.split()]


def part(owner: Node, link: str, iri: str, kinds: str, facts: Facts) -> list[Statement]:
    """A thing of its own, and the statement that leads to it from its owner."""
    subject = named(iri)
    return [owner + _between(link) + subject, *describe(subject, kinds, facts)]
