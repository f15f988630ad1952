"""Reads and builds the files that are dropped on the explorer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import file_digest
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from fourw_api.explorer import Choices, Preview
from fourw_kg.archive import Folder
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.progress import Report

_SHOWN = 5
# The reader's advice names options, and the page has fields.
_FIELDS = {
    r"pass --timezone": "give their zone",
    r"Pass --date-order .*first": "Choose the order of its dates",
    r"with --(timezone|\w+-column|encoding(?=\.))": "in the form",
    r"--encoding": "the encoding",
    r"try --(\w+)-column": r"choose the \1 column",
}


@dataclass(frozen=True, slots=True)
class Uploads:
    """The server's builder for one archive."""

    folder: Folder

    def preview(self, files: Sequence[Path], choices: Choices) -> Preview:
        from fourw_tracking.inputs import ReadError, read_posts

        notes: list[str] = []
        try:
            reading = read_posts(files, **_reading(choices), report=notes.append)
        except ReadError as error:
            return Preview(_for_page(str(error), files), error.columns, error.first_rows)
        except FourwError as error:
            return Preview(_for_page(str(error), files))
        sample = reading.sample(_SHOWN).select("time", "author", "text").rows()
        return Preview(
            columns=reading.files[0].columns,
            mapping=reading.files[0].mapping,
            count=reading.count,
            posts=[(time.isoformat(), author, text) for time, author, text in sample],
            notes=[_for_page(note, files) for note in notes],
            replaces=self._read_from(files[0]),
        )

    def build(self, files: Sequence[Path], choices: Choices, report: Report) -> tuple[str, list[str]]:
        from fourw.adding import add
        from fourw.building import build

        options = {**_reading(choices), "report": lambda line: report(_for_page(line, files))}
        if choices.story:
            return choices.story, list(add(self.folder.path, files, story=choices.story, **options).lines())
        name = (choices.name or "").strip() or self._read_from(files[0])
        if name in self.folder.names() and name != choices.replace:
            raise FourwError(f"There is already a story called {name!r}. Choose another name, or agree to replace it.")
        return build(files, self.folder.path, name=name, **options).story.name, []

    def remove(self, story: str) -> None:
        from fourw.archive import Archive

        Archive(self.folder.path).remove(story)

    def _read_from(self, file: Path) -> str | None:
        """The story with these very posts, or else the latest from a file of this name, which may have grown."""
        inputs = [(given, story.name) for story in reversed(self.folder.outlines()) for given in story.run.inputs]
        with file.open("rb") as opened:
            sha256 = file_digest(opened, "sha256").hexdigest()
        same = [name for given, name in inputs if given.sha256 == sha256]
        return next(iter(same or [name for given, name in inputs if _stem(given.name) == _stem(file.name)]), None)


def _reading(choices: Choices) -> dict[str, Any]:
    given = {name: getattr(choices, name) for name in ("columns", "date_order", "encoding")}
    return given | {"timezone": choices.timezone and _zone_meant(choices.timezone)}


def _zone_meant(given: str) -> str:
    """The zone of a city, or one that always has an offset.

    >>> [_zone_meant(given) for given in ("new york", "+02:00", "UTC-5", "+05:30", "Nowhere")]
    ['America/New_York', 'Etc/GMT-2', 'Etc/GMT+5', 'Asia/Calcutta', 'Nowhere']
    """
    zones = sorted(available_timezones())
    if offset := re.fullmatch(r"(?i)(?:UTC|GMT)?\s*([+-])(\d\d?):?(\d\d)?", given):
        wanted = f"{offset[1]}{offset[2]:0>2}{offset[3] or '00'}"
        zones.sort(key=lambda name: not name.startswith("Etc/"))
        seasons = ({f"{datetime(2026, month, 1, tzinfo=ZoneInfo(name)):%z}" for month in (1, 7)} for name in zones)
        return next((name for name, offsets in zip(zones, seasons, strict=True) if offsets == {wanted}), given)
    named = (name for name in zones if fold(given) in (fold(name), fold(name.rpartition("/")[2])))
    return given if given in zones else next(named, given)


def _for_page(line: str, files: Sequence[Path]) -> str:
    for file in files:
        line = line.replace(str(file), file.name)
    for option, field in _FIELDS.items():
        line = re.sub(option, field, line)
    return line


def _stem(name: str) -> str:
    return name.lstrip(".").split(".")[0]
