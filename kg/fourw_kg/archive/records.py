"""Frozen records as JSON and back, guided by their type hints, so that a new field needs no code here."""

import json
from datetime import date
from typing import Any, TypeVar

Record = TypeVar("Record")


def dumps(record: object) -> bytes:
    return json.dumps(record, default=_plain, ensure_ascii=False).encode(errors="replace")


def loads(kind: type[Record], data: bytes) -> Record:
    """Fields that the kind does not have are skipped, at next to no cost."""
    import msgspec

    return msgspec.json.decode(data, type=kind)


def _plain(value: Any) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return {name: getattr(value, name) for name in value.__dataclass_fields__}
