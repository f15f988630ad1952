"""Putting a question to an archive."""

from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from fourw_kg.questions.registry import question
from fourw_kg.questions.slips import check
from fourw_kg.results import rows
from fourw_kg.times import zone

if TYPE_CHECKING:
    from fourw_kg.archive import Folder


def ask(folder: "Folder", name: str, given: Mapping[str, str]) -> tuple[list[str], list[tuple[object, ...]]]:
    """The answer's columns and rows, without the columns that only repeat a parameter, and in the zone asked for."""
    asked = question(name)
    columns, found = rows(folder.query(asked.sparql, asked.bindings(given)))
    if not found:
        check(folder, name, given)
    kept = [index for index, column in enumerate(columns) if column not in asked.echoes]
    shown = zone(given.get("timezone"))
    return [columns[index] for index in kept], [
        tuple([value.astimezone(shown) if isinstance(value := row[index], datetime) else value for index in kept])
        for row in found
    ]
