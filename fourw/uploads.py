"""Reads and builds the files that are dropped on the explorer."""

from dataclasses import asdict, dataclass
from pathlib import Path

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
        from fourw_tracking.reading import ReadError, read_posts

        notes: list[str] = []
        options = {name: value for name, value in asdict(choices).items() if name != "name"}
        try:
            reading = read_posts(file, **options, report=notes.append)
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
        )

    def build(self, file: Path, choices: Choices, report: Report) -> str:
        from fourw.building import build

        if choices.name in self.folder.names():
            raise FourwError(f"There is already a story called {choices.name!r}. Choose another name.")
        return build([file], self.folder.path, **asdict(choices), report=report).story.name
