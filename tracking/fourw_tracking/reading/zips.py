"""The files inside a zip."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath
from zipfile import ZipFile

from . import limits
from .sources import ZIP, Source, check_expansion, likely
from .tally import NotPostsError, Tally


def members(source: Source, depth: int = 0) -> Iterator[Source]:
    """The likely files in a zip, or the source itself if it is none. Nothing is unpacked under its own name."""
    tally = Tally(source.name)
    with source.raw() as raw:
        is_zip = raw.read(4) == ZIP
    if not is_zip:
        yield source
        return
    if depth >= limits.NESTED_ARCHIVES:
        raise tally.error(f"it has zips more than {limits.NESTED_ARCHIVES} deep. Unpack it first.")
    with source.seekable(tally) as file, ZipFile(file) as archive:
        entries = {entry.filename: entry for entry in archive.infolist() if not entry.is_dir()}
        is_workbook = "xl/workbook.xml" in entries or "content.xml" in entries
        names = list(entries) if is_workbook else likely(sorted(entries))
        check_expansion(sum(entries[name].file_size for name in names), _packed(archive, names, file.seek(0, 2)), tally)
        if is_workbook:
            yield source
            return
        if not names:
            raise tally.error("the zip has no files of posts. Name a CSV or JSON export.", NotPostsError)
        for name in names:
            if entries[name].flag_bits & 1:
                raise tally.error("it is locked with a password. Unpack it first.")
            inner = Source(
                f"{source.name}:{PurePosixPath(name).name}", partial(archive.open, name), len(names) > 1 or source.found
            )
            yield from members(inner, depth + 1)


def _packed(archive: ZipFile, names: list[str], size: int) -> int:
    return min(size, sum(archive.getinfo(name).compress_size for name in names))
