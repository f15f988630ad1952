"""The shapes of the JSON replies. Where they extend the ontology's records, a new field there appears here too."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from fourw_api.negotiation import GRAPHS, TABLES
from fourw_kg.particulars import Particulars
from fourw_kg.questions import Parameter
from fourw_ontology.moment import Moment, Status
from fourw_ontology.participant import Participant
from fourw_ontology.story import Run

Item = TypeVar("Item")


def values(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


class Page(BaseModel, Generic[Item]):
    """Part of a list. `next_offset` is null on the last page."""

    total: int
    next_offset: int | None
    items: list[Item]


class StoryItem(BaseModel):
    iri: str
    name: str
    title: str
    domain: str
    begin: datetime
    end: datetime
    post_count: int
    moment_count: int
    participant_count: int
    notes: tuple[str, ...]
    run: Run


@dataclass(frozen=True, kw_only=True)
class MomentItem(Particulars, Moment):
    """One thing that is reported to have happened. `names` gives the name for each participant's IRI in it."""

    story: str
    names: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ParticipantItem(Participant):
    """Someone, something or somewhere in one story. The same IRI in another story is the same participant."""

    story: str


class _Backed(BaseModel):
    weight: int
    moments: list[str]
    statuses: list[Status]


class Node(_Backed):
    """A participant, or an action that has no second one, with the moments that it figures in."""

    iri: str
    label: str
    kind: str


class Edge(_Backed):
    """A link, with the moments behind it. The label is its action, or else "named together"."""

    source: str
    target: str
    kind: str
    label: str


class Network(BaseModel):
    nodes: list[Node]
    edges: list[Edge]


class QuestionItem(BaseModel):
    name: str
    title: str
    sparql: str
    parameters: tuple[Parameter, ...]


class Failure(BaseModel):
    """What went wrong, and what to do."""

    detail: str


Responses = dict[int | str, dict[str, Any]]
_FAILURE = {"application/json": {"schema": Failure.model_json_schema()}}
FAILURES: Responses = {
    "4XX": {"description": "The request is refused.", "content": _FAILURE},
    503: {"description": "The server is busy, or cannot read the archive.", "content": _FAILURE},
}
RESULTS: Responses = {
    200: {
        "description": "The whole result, in the format that the Accept header prefers.",
        "content": {media_type: {} for media_type in (*TABLES.values(), *GRAPHS.values())},
    }
}
