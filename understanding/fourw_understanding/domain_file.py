"""Read a domain from its TOML file."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import fields
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import msgspec

from fourw_ontology.cast import Cast
from fourw_ontology.domain import Contest, Domain, Rule, Slot
from fourw_ontology.errors import FourwError

FOLDER = Path(__file__).parent / "domains"
FALLBACK = "general"
STORY_SLOTS = ("side", "score")  # Filled from the contest, not from patterns of their own.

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
    table["rules"] = [rule_table(notation, rule) for notation, rule in section(table, "actions", dict).items()]
    domain = convert(with_lists(table))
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


def rule_table(notation: str, rule: dict[str, Any]) -> dict[str, Any]:
    """An action that only the reader finds is worded as the reader's moments are, unless it has a headline."""
    if "action" in rule:
        raise mistake(f"[actions.{notation}] has the unknown key 'action'")
    action = {"notation": notation, "label": rule.pop("label", notation)}
    return {"action": action} | ({} if rule.get("says") else {"headline": "{gist}"}) | rule


def convert(table: dict[str, Any]) -> Domain:
    """The records for a table, or the first mistake in the file's own terms."""
    try:
        domain = msgspec.convert(table, Domain)
    except msgspec.ValidationError as error:
        at = re.search(r" - at `\$(\S+)`$", str(error))
        path: list[Any] = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", at[1] if at else "")]
        if missing := re.match(r"Object missing required field `(\w+)`", str(error)):
            raise mistake(f"{place_of(path, table)} needs the key {missing[1]!r}") from error
        raise mistake(f"{place_of(path, table)} cannot be {reduce(getitem, path, table)!r}") from error
    for *path, key in unknown_keys(table, domain):
        raise mistake(f"{place_of(path, table)} has the unknown key {key!r}")
    return domain


def unknown_keys(given: Any, record: Any) -> Iterator[list[Any]]:
    """The path to each key that its record has no field for. msgspec passes over those of a dataclass."""
    if isinstance(given, list):
        for place, pair in enumerate(zip(given, record, strict=True)):
            yield from ([place, *path] for path in unknown_keys(*pair))
    elif isinstance(given, dict):
        for key, value in given.items():
            is_known = key in record.__dataclass_fields__
            yield from ([key, *path] for path in (unknown_keys(value, getattr(record, key)) if is_known else [[]]))


def place_of(path: list[Any], table: dict[str, Any]) -> str:
    """As the file has it, such as "'seconds' in 'leads_to' in [actions.crash]"."""
    where = "the top level"
    match path:
        case ["rules", place, "action", *path] | ["rules", place, *path]:
            where = f"[actions.{table['rules'][place]['action']['notation']}]"
        case ["slots" | "concepts" as kind, place, *path]:
            where = f"[{kind}.{table[kind][place]['name']}]"
    return " in ".join([*(repr(step) for step in reversed(path) if isinstance(step, str)), where])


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
        if not (rule.says or rule.verbs):
            raise mistake(f"{where} needs 'says' (its patterns) or 'verbs' (the reader's verbs for it)")
        others = {other.action for links in (rule.follows, rule.replaces, rule.leads_to) for other in links}
        # In a slow domain any plain verb is an action, and the reader fills a slot that has no patterns.
        if not domain.slow and (unknown := sorted(others - notations) + sorted(set(rule.slots) - slots)):
            raise mistake(f"{where} refers to {unknown[0]!r}, which the file does not define")
        if not 0 <= rule.importance <= 1:
            raise mistake(f"'importance' in {where} must be between 0 and 1")


def mistake(what: str) -> FourwError:
    return FourwError(f"In the domain file, {what}. Compare it with {FOLDER / 'football.toml'}.")
