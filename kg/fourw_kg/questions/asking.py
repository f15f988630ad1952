"""Putting a question to an archive."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from fourw_kg.questions.registry import question
from fourw_kg.questions.slips import check, meant
from fourw_kg.results import rows
from fourw_kg.times import parse_time, zone

if TYPE_CHECKING:
    from fourw_kg.archive import Folder


def ask(
    folder: "Folder", name: str, given: Mapping[str, str], timezone: str | None = None
) -> tuple[list[str], list[tuple[object, ...]]]:
    """The answer's columns and rows, without the columns that only repeat a parameter.

    Times are read and shown in `timezone`, unless a parameter names another.
    """
    asked, given, timezone = question(name), dict(given), given.get("timezone") or timezone
    for time in (p.name for p in asked.parameters if p.kind == "time" and given.get(p.name, "").strip()):
        given[time] = str(parse_time(given[time], timezone, end=time == "until"))
    bindings = asked.bindings(meant(folder, given))
    columns, found = rows(folder.query(asked.quickest(bindings), bindings), zone(timezone))
    if not found:
        check(folder, name, given)
    kept = [index for index, column in enumerate(columns) if column not in asked.echoes]
    return [columns[index] for index in kept], [tuple([row[index] for index in kept]) for row in found]
