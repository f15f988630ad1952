"""The one file that says what an archive holds. Replacing it is the single step that makes any change.

People restore old copies of it, lose it, and copy one archive over another. So it is read together with the folders:
a whole story that it does not know is taken in, and one whose folder has gone is left out.
"""

import json
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from fourw_kg.archive import disk, layout, records
from fourw_kg.archive.layout import MANIFEST, token
from fourw_ontology.errors import FourwError

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Manifest:
    format: int = FORMAT
    revision: str = field(default_factory=token)  # New at every change.
    epoch: str = field(default_factory=token)  # New whenever older copies of the index must go.
    stories: dict[str, str] = field(default_factory=dict)  # Each story's name, and the folder of its files.
    forgotten: str | None = None  # The file that marks what was forgotten.
    replaced: list[str] = field(default_factory=list)  # Places that were listed before, and are to be deleted.

    @property
    def places(self) -> set[str]:
        return {*self.stories.values(), *filter(None, [self.forgotten])}

    def strays(self, archive: Path, pattern: str) -> list[str]:
        """The places that were once some manifest's, and that this one neither lists nor has replaced."""
        known = {*self.places, *self.replaced}
        found = (place for place in layout.places(archive, pattern) if place not in known)
        return [place for place in found if not (archive / (place + layout.NEW)).exists()]


def exists(archive: Path) -> bool:
    return (archive / MANIFEST).is_file() or any(archive.glob(f"{layout.VERSIONS}/{layout.STORY}"))


def read(archive: Path) -> Manifest:
    while True:
        state = _state(archive)
        manifest, notes = _cached(archive, state)
        if not notes or _state(archive) == state:  # Or else the folders were seen in the middle of a change.
            for note in notes:
                warn(note)
            return manifest


def current(archive: Path) -> Manifest:
    """For the holder of the lock, who must not act on an earlier look at the folders."""
    _cached.cache_clear()
    return read(archive)


def mend(archive: Path) -> Manifest:
    """As `current`, and save the manifest if it did not match the folders."""
    if (found := current(archive)) != _parsed(archive, _state(archive)[0]):
        write(archive, found)
    return found


def write(archive: Path, manifest: Manifest) -> None:
    draft = archive / f"{MANIFEST}.new"
    disk.save(draft, records.dumps(manifest))
    disk.sync(archive)
    disk.patiently(lambda: draft.replace(archive / MANIFEST))
    disk.sync(archive)


@lru_cache(maxsize=100)  # So that each is said once.
def warn(line: str) -> None:
    logging.getLogger("fourw").warning(line)


def _state(archive: Path) -> tuple[bytes, int]:
    """The saved manifest, and a number that changes when it is restored or a story's folder comes or goes."""
    saved, stamp = b"", 0
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            saved, stamp = disk.patiently((archive / MANIFEST).read_bytes), (archive / MANIFEST).stat().st_ctime_ns
        with suppress(FileNotFoundError, NotADirectoryError):
            stamp += (archive / layout.STORIES).stat().st_mtime_ns
    except OSError as error:
        raise FourwError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.") from error
    return saved, stamp


@lru_cache(maxsize=4)  # It is read again for each story, and checking it takes a step for each story.
def _cached(archive: Path, state: tuple[bytes, int]) -> tuple[Manifest, list[str]]:
    """The manifest as the folders bear it out, and what the user should know of any difference."""
    if not exists(archive):
        raise FourwError(f"{archive} is not an archive. Make one with `fourw build FILE --out ARCHIVE`.")
    saved = _parsed(archive, state[0]) or Manifest(revision="", epoch="")
    stories = {name: place for name, place in saved.stories.items() if (archive / place).exists()}
    strays = saved.strays(archive, layout.VERSIONS)
    whole = ((*found, place) for place in strays if (found := layout.whole_story(archive / place)))
    stories = {name: place for _, name, place in sorted(whole)} | stories
    if not saved.revision and not strays:  # It may be no manifest of ours at all.
        raise FourwError(f"Cannot read {archive / MANIFEST}, and there are no stories to list. Choose another folder.")
    forgotten = saved.forgotten
    if not forgotten or not (archive / forgotten).exists():
        forgotten = next(iter(saved.strays(archive, layout.MARKS)), forgotten)
    notes = [
        f"{archive / place} is a second or damaged copy of a story. No command reads or changes it, not even forget. "
        "Delete it, or remove the story to have a whole copy take its place."
        for place in strays
        if place not in stories.values()
    ]
    if saved.revision and (stories, forgotten) == (saved.stories, saved.forgotten):
        return saved, notes
    new = ", ".join(repr(name) for name in stories if stories[name] != saved.stories.get(name))
    gone = ", ".join(repr(name) for name in saved.stories if name not in stories)
    notes.append(
        f"{archive / MANIFEST} did not match the stories' folders, so they were listed afresh."
        + f" Taken in: {new}." * bool(new)
        + f" No longer there: {gone}." * bool(gone)
    )
    same = sha256(ascii((saved.revision, stories, forgotten)).encode()).hexdigest()[:16]  # For every reader.
    return replace(saved, revision=same, epoch=same, stories=stories, forgotten=forgotten), notes


def _parsed(archive: Path, saved: bytes) -> Manifest | None:
    """None if it is lost or damaged."""
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        data = json.loads(saved)
        if data["format"] > FORMAT:
            raise FourwError(
                f"{archive} has format {data['format']}, and this fourw reads up to {FORMAT}. Upgrade fourw to open it."
            )
        manifest = Manifest(**data)
        # An archive may come from someone else, and must not lead us to read or delete outside it.
        paths = [*manifest.places, *manifest.replaced, manifest.epoch, manifest.revision]
        if not any(Path(path).anchor or ".." in path for path in paths):
            return manifest
    return None
