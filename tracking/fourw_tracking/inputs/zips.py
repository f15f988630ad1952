"""The files inside a zip. Each is copied out to a temporary file of our naming, so no path in it is ever used."""

import shutil
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from . import limits
from .formats import x_archive
from .sources import Source, check_expansion, likely, open_file
from .tally import NotPostsError, Tally

# RuntimeError is a password; NotImplementedError, which is one too, an unknown kind of compression.
FAULTS = (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)


def members(source: Source, depth: int = 0) -> Iterator[Source]:
    """The likely files in a zip, each readable until the next is asked for. A workbook is one file."""
    tally = Tally(source.name)
    if depth >= limits.NESTED_ARCHIVES:
        raise tally.error(f"it has zips more than {limits.NESTED_ARCHIVES} deep. Unpack it first.")
    try:
        with source.raw() as raw, ZipFile(raw) as archive, TemporaryDirectory(prefix="fourw-") as folder:
            entries = {entry.filename: entry for entry in archive.infolist() if not entry.is_dir()}
            if entries.keys() & {"xl/workbook.xml", "content.xml"}:
                yield source
                return
            names = likely(sorted(entries))
            if not names:
                raise tally.error("the zip has no files of posts. Name a CSV or JSON export.", NotPostsError)
            packed = min(raw.seek(0, 2), sum(entries[name].compress_size for name in names))
            check_expansion(sum(entries[name].file_size for name in names), packed, tally)
            copy = Path(folder) / "member"
            for name in names:
                with archive.open(name) as member, copy.open("wb") as file:
                    shutil.copyfileobj(member, file)
                inner = Source(
                    f"{source.name}:{PurePosixPath(name).name}",
                    partial(open_file, copy),
                    found=source.found or len(names) > 1,
                    owner=_owner(archive, name),
                )
                yield from members(inner, depth + 1) if inner.is_zip() else [inner]
    except FAULTS:
        raise tally.error("it is damaged, cut off or locked with a password. Unpack it or download it again.") from None


def _owner(archive: ZipFile, name: str) -> str | None:
    account = str(PurePosixPath(name).with_name(x_archive.ACCOUNT))
    if not x_archive.holds_posts(name) or account not in archive.namelist():
        return None
    with archive.open(account) as file:
        return x_archive.owner(file.read(limits.MB))
