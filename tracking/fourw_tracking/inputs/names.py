"""A journalist's own list of participants."""

import re
import unicodedata
from contextlib import ExitStack
from pathlib import Path

import polars as pl

from fourw_ontology.participant import Kind, KnownName
from fourw_ontology.paths import StrPath

from . import files, text
from .header import plain
from .reading import explained
from .sources import Source, sources
from .tables import without_blank_rows
from .tally import LINE, Tally

_COLUMNS = {
    "name": "name fullname participant participants participantname names person player playername candidate label "
    "nom nome nombre naam",
    "first": "firstname givenname forename",
    "last": "lastname surname familyname",
    "kind": "type kind category entitytype typ tipo",
    "side": "team side club party organisation organization org affiliation squad country",
    "aliases": "aliases alias aka alsoknownas nicknames nickname othernames altnames alternativenames handle handles",
}
_KNOWN = frozenset(name for names in _COLUMNS.values() for name in names.split())

_KINDS: dict[Kind, str] = {
    "person": "person people per human individual",
    "organisation": "organisation organization org group company party team club institution",
    "place": "place location loc gpe venue city town region",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}


def read_names(path: StrPath, *, encoding: str | None = None) -> tuple[KnownName, ...]:
    """Read a table with a name and perhaps a type, a side and aliases, or a bare list of one name a line."""
    tally = Tally(Path(path).name)
    if Path(path).is_dir():
        raise tally.error("it is a folder. Name the file that lists the participants.")
    with explained(str(path)), ExitStack() as stack:
        records = _records(sources(Path(path), stack)[0], encoding, tally)
    found: dict[tuple[str, str | None], KnownName] = {}
    for record in records:
        name = record.get("name") or f"{record.get('first', '')} {record.get('last', '')}".strip()
        if plain(name) and not name.startswith("```"):
            side = record.get("side") or None
            before = found.get((name, side), KnownName(name))
            aliases = (*before.aliases, *(alias.strip() for alias in re.split(r"[;|,]", record.get("aliases", ""))))
            kind = _KIND_OF.get(plain(record.get("kind", "")), before.kind)
            found[name, side] = KnownName(name, kind, tuple(dict.fromkeys(filter(None, aliases))), side)
    if not found:
        raise tally.error("it lists no names. Give one name a line, or a table with a column called name.")
    return tuple(found.values())


def _records(source: Source, encoding: str | None, tally: Tally) -> list[dict[str, str]]:
    kind, start = files.recognise(source, encoding, tally)
    batches = [without_blank_rows(batch) for batch in files.table(source, kind, start, encoding, _KNOWN)(tally)]
    table = pl.concat(batches, how="diagonal").drop(LINE) if batches else pl.DataFrame()
    if table.width > 1 and (mapping := _mapping(table)):
        for skipped in tally.skipped.values():  # The list is short and each name matters, so none is left out.
            raise tally.error(f"line {skipped.lines[0]}: {skipped.reason}. Put quotes around cells that have commas.")
        return [{field: _tidy(row[column]) for field, column in mapping.items()} for row in table.iter_rows(named=True)]
    if table.width > 1 and 2 * table[:, 1].count() > table.height:
        first = ", ".join(table.columns)[:200]
        raise tally.error(f"no column is called name. Its first row is: {first}. Add a header row with one.")
    if kind == "delimited":
        lines = b"".join(text.blocks(source, encoding, tally)).decode().splitlines()
        cells = [re.sub(r'^"(.*)"$', r"\1", line.strip(" \t,;")) for line in lines]
    else:
        cells = [cell for column in table[:, :1] for cell in (column.name, *column) if cell != "column 1"]
    names = list(filter(None, map(_tidy, cells)))
    header = next((at for at, name in enumerate(names[:3]) if plain(name) in _COLUMNS["name"].split()), -1)
    return [{"name": name} for name in names[header + 1 :]]


def _mapping(table: pl.DataFrame) -> dict[str, str]:
    """The column for each field, or nothing if none holds names."""
    columns = {plain(column): column for column in reversed(table.columns)}
    mapping = {
        field: columns[name] for field, names in _COLUMNS.items() for name in names.split()[::-1] if name in columns
    }
    names = mapping.get("name") or mapping.get("last")
    # With no header, a first row such as "Ana,person" would pass for one.
    if not names or 2 * sum(cell == names for cell in table[names]) > table.height:
        return {}
    if {"name", "last"} <= mapping.keys() and not any(
        (name or "").endswith(last) for name, last in table.select(names, mapping["last"]).rows() if last
    ):
        mapping["first"] = mapping.pop("name")  # Beside "Surname", "Name" can mean the given name.
    return mapping


def _tidy(cell: str | None) -> str:
    return unicodedata.normalize("NFC", " ".join((cell or "").split()))
