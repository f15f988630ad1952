"""Reads and builds the files that are dropped on the explorer."""

from dataclasses import asdict, dataclass
from hashlib import file_digest
from pathlib import Path
from typing import Any

from fourw_api.explorer import Choices, Preview
from fourw_kg.archive import Folder
from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Uploads:
    """The server's builder for one archive."""

    folder: Folder

    def preview(self, file: Path, choices: Choices) -> Preview:
        from fourw_tracking.inputs import ReadError, read_posts

        notes: list[str] = []
        try:
            reading = read_posts(file, **_reading(choices), report=notes.append)
        except FourwError as error:
            problem = str(error).replace(str(file), file.name)
            if isinstance(error, ReadError):
                return Preview(problem, error.columns, error.first_rows)
            return Preview(problem)
        sample = reading.sample(_SHOWN).select("time", "author", "text").rows()
        table = reading.files[0]
        return Preview(
            columns=table.columns,
            mapping=table.mapping,
            count=reading.count,
            posts=[(f"{time:%Y-%m-%d %H:%M:%S}", author, text) for time, author, text in sample],
            notes=[note.replace(str(file), file.name) for note in notes],
            replaces=self._read_from(file),
        )

    def build(self, file: Path, choices: Choices, report: Report) -> str:
        from fourw.building import build

        name = (choices.name or "").strip() or self._read_from(file)
        if name in self.folder.names() and name != choices.replace:
            raise FourwError(f"There is already a story called {name!r}. Choose another name, or agree to replace it.")
        return build([file], self.folder.path, name=name, **_reading(choices), report=report).story.name

    def _read_from(self, file: Path) -> str | None:
        """The story with these very posts, or else the latest from a file of this name, which may have grown."""
        inputs = [(given, story.name) for story in reversed(self.folder.outlines()) for given in story.run.inputs]
        with file.open("rb") as opened:
            sha256 = file_digest(opened, "sha256").hexdigest()
        same = [name for given, name in inputs if given.sha256 == sha256]
        return next(iter(same or [name for given, name in inputs if _stem(given.name) == _stem(file.name)]), None)


def _reading(choices: Choices) -> dict[str, Any]:
    return {name: value for name, value in asdict(choices).items() if name not in ("name", "replace")}


def _stem(name: str) -> str:
    return name.lstrip(".").split(".")[0]
