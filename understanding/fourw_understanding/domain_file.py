"""Read a domain from its TOML file."""

import tomllib
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from fourw_ontology.domain import Domain
from fourw_ontology.errors import FourwError

FOLDER = Path(__file__).parent / "domains"
FALLBACK = "general"
STORY_SLOTS = ("side", "score")  # Filled from the contest, not from patterns of their own.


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
    table["rules"] = [
        {"action": {"notation": notation, "label": rule.pop("label", notation)}, **rule}
        for notation, rule in section(table, "actions", dict).items()
    ]
    domain: Domain = convert(table, Domain, "the top level")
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
    for name in convert(own.pop("based_on", []), tuple[str, ...], "'based_on'"):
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


def convert(value: Any, kind: Any, where: str) -> Any:
    """Turn TOML values into the record, or the field of one, that `kind` names."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return convert(value, arguments[0], where)
    if origin is tuple and isinstance(value, list | str):
        return tuple(
            convert(item, arguments[0], where) for item in (value.split() if isinstance(value, str) else value)
        )
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        types = get_type_hints(kind)
        where = f"[actions.{value['action']['notation']}]" if isinstance(value.get("action"), dict) else where
        needed = [field.name for field in fields(kind) if field.default is MISSING is field.default_factory]
        if unknown := sorted(value.keys() - types.keys()):
            raise mistake(f"{where} has the unknown key {unknown[0]!r}")
        if missing := [name for name in needed if name not in value]:
            raise mistake(f"{where} needs the key {missing[0]!r}")
        return kind(**{key: convert(item, types[key], f"{key!r} in {where}") for key, item in value.items()})
    if origin is Literal and value in arguments:
        return value
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise mistake(f"{where} cannot be {value!r}")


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
