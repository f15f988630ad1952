"""The one file that says what an archive holds. Replacing it is the single step that makes any change."""

import json
import os
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from fourw_kg.archive import disk, records
from fourw_ontology.errors import FourwError

FORMAT = 1
NAME = "fourw.json"


def token() -> str:
    return os.urandom(8).hex()


TOKEN = "[0-9a-f]" * 16
"""A glob for a token, so that a sweep never takes a file that we did not write."""


@dataclass(frozen=True, slots=True)
class Manifest:
    format: int = FORMAT
    revision: str = field(default_factory=token)  # New at every change.
    epoch: str = field(default_factory=token)  # New whenever older copies of the index must go.
    stories: dict[str, str] = field(default_factory=dict)  # Each story's name, and the folder of its files.
    forgotten: str | None = None  # The file that marks what was forgotten.


def read(archive: Path) -> Manifest:
    path = archive / NAME
    try:
        return _parsed(archive, path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise FourwError(f"{archive} is not an archive. Make one with `fourw build FILE --out ARCHIVE`.") from None
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise FourwError(f"Cannot read {path}: {error}. Check its permissions, or restore it from a copy.") from error


@lru_cache(maxsize=4)  # It is read again for each story, and checking it takes a step for each story.
def _parsed(archive: Path, saved: bytes) -> Manifest:
    data = json.loads(saved)
    if data["format"] > FORMAT:
        raise FourwError(
            f"{archive} has format {data['format']}, and this fourw reads up to {FORMAT}. Upgrade fourw to open it."
        )
    manifest = Manifest(**data)
    # An archive may come from someone else, and must not lead us to read or delete outside it.
    paths = [*manifest.stories.values(), manifest.forgotten or "", manifest.epoch, manifest.revision]
    if any(Path(path).anchor or ".." in path for path in paths):
        raise ValueError("it names a file outside the archive")
    return manifest


def write(archive: Path, manifest: Manifest) -> None:
    draft = archive / f"{NAME}.new"
    disk.save(draft, records.dumps(manifest))
    disk.sync(archive)
    draft.replace(archive / NAME)
    disk.sync(archive)
