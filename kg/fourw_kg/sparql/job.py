"""What is sent to a worker, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal as OneOf

from pyoxigraph import BlankNode, DefaultGraph, Literal, NamedNode

from fourw_kg.limits import Limits
from fourw_ontology.errors import FourwError

Bindings = Mapping[str, NamedNode | BlankNode | Literal]
Cause = OneOf["invalid", "format", "failed"]

MEGABYTE = 1_000_000
LONGEST_QUERY = MEGABYTE


@dataclass(frozen=True, slots=True)
class Job:
    index: str
    sparql: str
    limits: Limits
    bindings: Bindings = field(default_factory=dict)
    # Only the parser knows what kind of query it is, so each kind has its media type ready. None refuses that kind.
    table_type: str | None = "application/sparql-results+json"  # For SELECT and ASK.
    graph_type: str | None = "application/n-triples"
    # When given, these replace the query's FROM and FROM NAMED.
    default_graphs: list[NamedNode | BlankNode | DefaultGraph] | None = None
    named_graphs: list[NamedNode | BlankNode] | None = None
    prefixes: Mapping[str, str] = field(default_factory=dict)  # Besides the built-in ones.


@dataclass(frozen=True, slots=True)
class Answer:
    """A complete result. A query that is cut off has none."""

    media_type: str
    body: bytes


class QueryError(FourwError):
    """Why a query has no answer."""

    def __init__(self, message: str, cause: Cause = "invalid") -> None:
        super().__init__(message)
        self.cause = cause
