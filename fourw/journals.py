"""Where an archive keeps the journals of its watched stories."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from locket import LockError, lock_file

from fourw_kg.archive import LIVE, Folder
from fourw_ontology.errors import FourwError
from fourw_tracking.live.journal import Journal, digest


class BeingWatched(FourwError):
    """A watch has the story's journal open."""


@contextmanager
def journal_of(folder: Folder, name: str, is_kept: bool) -> Iterator[Journal]:
    """The story's journal, which only one watch may have open."""
    folder.create()
    path = _path(folder, name)
    lock = lock_file(path.with_suffix(".lock"), timeout=0)
    try:
        path.parent.mkdir(exist_ok=True)
        lock.acquire()
    except LockError:
        raise BeingWatched(f"{name!r} is already being watched. Stop that watch, or choose another --name.") from None
    except OSError as error:
        raise FourwError(f"Cannot write to {path.parent}: {error.strerror}. Check its permissions.") from error
    try:
        with closing(Journal(path if is_kept else None)) as journal:
            if journal.state("is saved") and name not in folder.names():
                journal.clear()  # The story was removed, so this is a new one.
            yield journal
    finally:
        lock.release()


def clear(folder: Folder, name: str) -> None:
    """Empty a removed story's journal of its keywords, headlines and unsaved posts, unless its watch goes on."""
    if _path(folder, name).exists():
        with suppress(BeingWatched), journal_of(folder, name, is_kept=True) as journal:
            journal.clear()


def journals(folder: Folder) -> dict[Path, str | None]:
    """Each journal's file, with the name of its story if the archive has that."""
    names = {_path(folder, name): name for name in folder.names()}
    return {path: names.get(path) for path in (folder.path / LIVE).glob("*.sqlite")}


def _path(folder: Folder, name: str) -> Path:
    return folder.path / LIVE / f"{digest(name):016x}.sqlite"
