"""What a written file may replace: an earlier export, but never what cannot be made again."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from fourw_kg.archive import Folder, layout
from fourw_ontology.errors import FourwError

_OUR_COLUMNS = {"story", "status", "moment"}  # These tell an exported table of evidence from somebody's posts.


def marks_of(paths: Iterable[Path], folder: Folder) -> tuple[str, ...]:
    """Know these files again after an edit, or a move with the archive. Hashed, since archives get shared."""
    places = set()
    for path in map(Path.resolve, paths):
        places.add(str(path))
        with suppress(ValueError):  # They are on different drives.
            places.add(os.path.relpath(path, folder.path.resolve()))
    return tuple(sorted(sha256(os.fsencode(place)).hexdigest() for place in places))


def check_target(path: Path, folder: Folder) -> None:
    from fourw_tracking.inputs import columns_of_posts

    if layout.is_own(path):
        raise FourwError(f"{path} would be among an archive's own files. Choose another place.")
    if not os.access(path, os.F_OK) or not path.is_file():
        return
    if not os.access(path, os.W_OK | os.R_OK):
        raise FourwError(f"{path} is read-only or protected. Choose another file.")
    with path.open("rb") as file:
        marks = {file_digest(file, "sha256").hexdigest(), *marks_of([path], folder)}
    for story in folder.outlines():
        if marks & {*(file.sha256 for file in story.run.inputs), *folder.recipe(story.name).get("files", ())}:
            raise FourwError(f"{story.name!r} was built from {path}. Choose another file.")
    if (columns := columns_of_posts(path)) is not None and not _OUR_COLUMNS.issubset(columns):
        raise FourwError(f"{path} holds posts, which an export never replaces. Choose another file.")
