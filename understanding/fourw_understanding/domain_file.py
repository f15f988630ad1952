"""Read a domain from its TOML file."""

import json
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from fourw_ontology.cast import Cast
from fourw_ontology.domain import Contest, Domain, Rule, Slot
from fourw_ontology.errors import FourwError

FOLDER = Path(__file__).parent / "domains"
FALLBACK = "general"
STORY_SLOTS = ("side", "score")  # Filled from the contest, not from patterns of their own.

# In a list, because a dataclass alone takes no settings.
_DOMAINS = TypeAdapter(list[Domain], config=ConfigDict(extra="forbid", strict=True))
_RECORDS = (Domain, Rule, Slot, Contest, Cast)
_LISTS = {key.name for record in _RECORDS for key in fields(record) if key.type == tuple[str, ...]}


def bundled() -> list[str]:
    """The names of the domains that come with fourw."""
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def domain_text(name_or_file: str | Path) -> str:
    """The TOML of a bundled domain or of the user's own file."""
    path = FOLDER / f"{name_or_file}.toml" if name_or_file in bundled() else Path(name_or_file)
    try:
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise FourwError(
            f"Cannot read the domain {name_or_file}. Give a TOML file saved as UTF-8, or one of {', '.join(bundled())}."
        ) from error


def read_domain(text: str) -> Domain:
    """The domain that a file's text describes.

    >>> read_domain('name = "chess"\\n[concepts]\\nendings = ["mate", "draw"]').concepts
    (Concept(name='endings', terms=('mate', 'draw')),)
    """
    table = with_bases(text)
    # The file keys concepts, slots and actions by name, which reads better than lists of tables.
    table["concepts"] = [{"name": name, "terms": terms} for name, terms in section(table, "concepts", list).items()]
    table["slots"] = [{"name": name, **slot} for name, slot in section(table, "slots", dict).items()]
    actions = section(table, "actions", dict)
    table["rules"] = [
        {"action": {"notation": notation, "label": rule.pop("label", notation)}, **rule}
        for notation, rule in actions.items()
    ]
    domain = convert(table, list(actions))
    check(domain)
    return domain


def with_bases(text: str) -> dict[str, Any]:
    """A file's table, over those of the bundled files that it is `based_on`. Its own keys and names win."""
    try:
        own = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise FourwError(f"The domain file is not valid TOML: {error}. Mend that line.") from error
    bases = sorted(path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.toml"))
    tables = []
    named = own.pop("based_on", [])
    for name in named if isinstance(named, list) else str(named).split():
        if name not in bases:
            raise mistake(f"'based_on' cannot be {name!r}, only some of {', '.join(bases)}")
        tables.append(with_bases((FOLDER / f"{name}.toml").read_text("utf-8")))
    merged: dict[str, Any] = {}
    for table in (*tables, own):
        for key, value in table.items():
            is_section = isinstance(value, dict) and key in merged and key != "concepts"
            # A file's own names come first, as the first action that fits a sentence is the one that it reports.
            merged[key] = value | merged[key] | value if is_section else value
    return merged


def section(table: dict[str, Any], name: str, kind: type) -> dict[str, Any]:
    found = table.pop(name, {})
    if not isinstance(found, dict) or not all(isinstance(value, kind) for value in found.values()):
        raise mistake(f"[{name}] must give a {'list' if kind is list else 'table'} for each name")
    return found


def convert(table: dict[str, Any], notations: list[str]) -> Domain:
    """The records for a table, or the first mistake in the file's own terms."""
    try:
        # As JSON, for which strict checking still takes tables for records and lists for tuples.
        return _DOMAINS.validate_json(json.dumps([with_lists(table)], default=str))[0]
    except ValidationError as error:
        fault = error.errors()[0]
    _, *path = fault["loc"]
    where = "the top level"
    if path[0] == "rules":
        where, path = f"[actions.{notations[int(path[1])]}]", path[2:]
    *outer, key = (step for step in path if isinstance(step, str))
    where = " in ".join([*map(repr, reversed(outer)), where])
    if fault["type"] == "unexpected_keyword_argument":
        raise mistake(f"{where} has the unknown key {key!r}")
    if fault["type"] == "missing":
        raise mistake(f"{where} needs the key {key!r}")
    raise mistake(f"{key!r} in {where} cannot be {fault['input']!r}")


def with_lists(value: Any, key: str = "") -> Any:
    """A list of words may be written as one string."""
    if isinstance(value, dict):
        return {key: with_lists(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [with_lists(item) for item in value]
    return value.split() if isinstance(value, str) and key in _LISTS else value


def check(domain: Domain) -> None:
    if not 10 <= domain.window <= 86_400:
        raise mistake("'window' must be between 10 and 86400 seconds")
    notations = {rule.action.notation for rule in domain.rules}
    slots = {*STORY_SLOTS, *(slot.name for slot in domain.slots)}
    for rule in domain.rules:
        where = f"[actions.{rule.action.notation}]"
        others = {other.action for links in (rule.follows, rule.replaces, rule.leads_to) for other in links}
        if unknown := sorted(others - notations) + sorted(set(rule.slots) - slots):
            raise mistake(f"{where} refers to {unknown[0]!r}, which the file does not define")
        if not 0 <= rule.importance <= 1:
            raise mistake(f"'importance' in {where} must be between 0 and 1")


def mistake(what: str) -> FourwError:
    return FourwError(f"In the domain file, {what}. Compare it with {FOLDER / 'football.toml'}.")
