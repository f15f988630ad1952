"""Frozen records as JSON and back, guided by their type hints, so that a new field needs no code here."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

Record = TypeVar("Record")


def dumps(record: object) -> bytes:
    return json.dumps(record, default=_plain, ensure_ascii=False).encode(errors="replace")


def loads(kind: type[Record], data: bytes) -> Record:
    hint: Any = kind
    record: Record = _reader(hint)(json.loads(data))
    return record


def _plain(value: Any) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _unchanged(value: Any) -> Any:
    return value


@cache
def _reader(hint: Any) -> Callable[[Any], Any]:
    """The function that turns parsed JSON into the hinted type."""
    if hint in (date, datetime):
        return date.fromisoformat if hint is date else datetime.fromisoformat
    if isinstance(hint, type) and is_dataclass(hint):
        readers = [(name, _reader(part)) for name, part in get_type_hints(hint).items()]
        needed = [(name, read) for name, read in readers if read is not _unchanged]

        def record(data: dict[str, Any]) -> Any:
            for name, read in needed:
                if name in data:
                    data[name] = read(data[name])
            return hint(**data)

        return record
    if get_origin(hint) not in (tuple, UnionType):
        return _unchanged
    read = _reader(get_args(hint)[0])  # A tuple holds one kind of item, and a union is an optional one.
    if get_origin(hint) is tuple:
        return lambda items: tuple(map(read, items))
    return read if read is _unchanged else lambda value: None if value is None else read(value)
