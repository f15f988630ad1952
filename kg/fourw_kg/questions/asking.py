"""Putting a question to an archive."""

from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from pyoxigraph import Literal, NamedNode

from fourw_kg.names import unknown
from fourw_kg.questions.registry import Parameter, question
from fourw_kg.results import rows
from fourw_kg.times import zone
from fourw_ontology.errors import FourwError

if TYPE_CHECKING:
    from fourw_kg.archive import Folder


def ask(folder: "Folder", name: str, given: Mapping[str, str]) -> tuple[list[str], list[tuple[object, ...]]]:
    """The answer's columns and rows, without the columns that only repeat a parameter, and in the zone asked for."""
    asked = question(name)
    bindings = asked.bindings(given)
    columns, found = rows(folder.query(asked.sparql, bindings))
    if not found:
        for parameter in asked.parameters:
            if parameter.name in bindings:
                _check(folder, parameter, bindings[parameter.name], given.get(parameter.name, ""))
    kept = [index for index, column in enumerate(columns) if column not in asked.echoes]
    shown = zone(given.get("timezone"))
    return [columns[index] for index in kept], [
        tuple([value.astimezone(shown) if isinstance(value := row[index], datetime) else value for index in kept])
        for row in found
    ]


def _check(folder: "Folder", parameter: Parameter, term: Literal | NamedNode, typed: str) -> None:
    """A slip must not read as "nothing was reported"."""
    if parameter.name == "story" and term.value not in folder.names():
        raise unknown("story", typed, folder.names(), "stories")
    if parameter.kind == "moment" and not _holds(folder, "?it a fw:Moment", term):
        raise FourwError(f"No moment is {typed!r}. Copy one from the moment column of `fourw timeline --format csv`.")
    if parameter.kind == "name" and not _holds(folder, "[] skos:hiddenLabel ?it", term):
        _, names = rows(folder.query("SELECT DISTINCT ?name { [] skos:hiddenLabel [] ; rdfs:label ?name }"))
        raise unknown("participant, action or subject", typed, (str(name) for (name,) in names), "timeline")


def _holds(folder: "Folder", pattern: str, term: Literal | NamedNode) -> bool:
    return bool(rows(folder.query(f"SELECT ?it {{ {pattern} }} LIMIT 1", {"it": term}))[1])
