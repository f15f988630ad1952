"""Writing so that a kill, a power cut or a full disk leaves the old state or the new one."""

import os
import shutil
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from locket import lock_file

from fourw_ontology.errors import FourwError

Result = TypeVar("Result")


@contextmanager
def durable(path: Path) -> Iterator[BinaryIO]:
    """A new file, which is on the disk when the block ends."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def save(path: Path, data: bytes) -> None:
    with durable(path) as file:
        file.write(data)


def patiently(use: Callable[[], Result]) -> Result:
    """Try for 2.5 s. Windows refuses to replace a file that is being read, and to read one that is being replaced."""
    for attempt in range(8):
        with suppress(PermissionError):
            return use()
        time.sleep(0.01 * 2**attempt)
    return use()


def sync(*folders: Path) -> None:
    """Put the folders' lists of files on the disk. Windows and some network disks have no way to ask for it."""
    for folder in folders:
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


def sweep(folder: Path, pattern: str, keep: Collection[Path] = ()) -> list[Path]:
    """Delete what matches and is not kept."""
    return delete(*(path for path in folder.glob(pattern) if path not in keep))


def delete(*unwanted: Path) -> list[Path]:
    """Return what could not be deleted, which the next change tries again."""
    for path in unwanted:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            with suppress(OSError):
                path.unlink()
    return [path for path in unwanted if path.exists()]


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    """Wait for other writers, and explain a failed write. The system frees the lock of a killed process."""
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        with lock_file(lock):
            yield
    except OSError as error:
        raise FourwError(
            f"Cannot write to {lock.parent}: {error.strerror or error}. No story was lost. "
            "Check its free space and permissions, and try again."
        ) from error
