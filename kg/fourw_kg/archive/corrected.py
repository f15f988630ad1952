"""A story's corrections on disk, and the story that they give."""

import json
from collections.abc import Sequence
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from pathlib import Path
from typing import Any

from fourw_kg.archive import records
from fourw_kg.corrections.entry import Entry
from fourw_kg.corrections.replay import Replayed, replay
from fourw_ontology.errors import FourwError
from fourw_ontology.post import Post
from fourw_ontology.story import Story


def read(path: Path) -> list[Entry]:
    """The entries of a corrections file."""
    data = path.read_bytes()
    try:
        return records.loads(list[Entry], data)
    except (ValueError, TypeError) as error:
        raise FourwError(f"Cannot read {path}: {error}. Mend it, or restore it from a copy.") from error


def carried(entries: Sequence[Entry], old: Path, new: Path) -> list[Entry]:
    """The corrections of the story in one folder, for the build that replaces it in another."""
    from fourw_kg.archive import parts
    from fourw_kg.corrections.following import followed

    try:
        before = parts.whole(old)
    except (OSError, ValueError):  # Building again is how damaged posts are mended.
        return list(entries)
    return followed(entries, before, parts.whole(new))


def dumps(entries: Sequence[Entry]) -> bytes:
    """Indented, and without the fields that were not set, for people to read."""
    return json.dumps(entries, default=_set_fields, ensure_ascii=False, indent=2).encode(errors="replace") + b"\n"


def _set_fields(value: Any) -> object:
    if isinstance(value, date) or not is_dataclass(value):
        return value.isoformat()
    given = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: own for field, own in given if own != field.default and (own or field.default is not MISSING)}


def applied(built: Story, entries: Sequence[Entry], folder: Path) -> Replayed:
    """Correct a story whose posts are in this folder."""
    posts = {}
    if keys := [entry.post for entry in entries if entry.post]:
        import polars as pl

        from fourw_kg.archive import parts

        found = parts.whole(folder).filter(pl.col("key").is_in(keys)).select(*Post.__slots__).collect()
        posts = {row["key"]: Post(**row) for row in found.iter_rows(named=True)}
    return replay(built, entries, posts)
