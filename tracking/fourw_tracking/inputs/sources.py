"""From what the user named (files, folders, standard input, zips) to streams of plain bytes."""

import gzip
import io
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from fourw_ontology.errors import FourwError

from . import limits
from .tally import NotPostsError, Tally, printable

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SUFFIXES = frozenset(
    {"", ".csv", ".tsv", ".tab", ".txt", ".log", ".json", ".jsonl", ".ndjson", ".xml", ".rss", ".atom", ".rdf"}
    | {".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zst", ".zip"}
)
_GZIP, _ZSTD, ZIP = b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"PK\x03\x04"
# RuntimeError is a password; NotImplementedError, which is one too, an unknown kind of compression.
ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)

_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX|~\$)")
_X_ARCHIVE = re.compile(r"(?<![^/])tweets?(?:-part\d+)?\.js$")


@dataclass(frozen=True, slots=True)
class Source:
    """One file's worth of bytes, which can be read more than once."""

    name: str
    file: Path
    found: bool = False  # It was in a folder or a zip, not named by the user.
    companion: bytes = b""  # The file beside it that names its authors.
    is_copy: bool = False  # It came from a pipe or a zip.

    @contextmanager
    def open(self, tally: Tally) -> Iterator[io.BufferedReader]:
        """The bytes, decompressed. Damage ends them early."""
        with self.file.open("rb") as raw:
            yield io.BufferedReader(_Unpacked(raw, tally))

    @contextmanager
    def seekable(self, tally: Tally) -> Iterator[IO[bytes]]:
        """The decompressed bytes as a file on disk, for formats that are read from their end."""
        with self.open(tally) as stream, TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy


class _Unpacked(io.RawIOBase):
    def __init__(self, raw: io.BufferedReader, tally: Tally) -> None:
        self._raw, self._tally = raw, tally
        self._stream: Any = raw
        tally.size, tally.is_cut = 0, False
        if raw.peek(4).startswith(_GZIP):
            self._stream = gzip.GzipFile(fileobj=raw)
        elif raw.peek(4).startswith(_ZSTD):
            # Reddit's dumps are packed with a longer window than a decoder allows by default.
            self._stream = zstd.ZstdFile(raw, options={zstd.DecompressionParameter.window_log_max.value: 31})

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        tally = self._tally
        try:
            # Small reads, because a read that meets damage loses what it had decompressed.
            count: int = 0 if tally.is_cut else self._stream.readinto1(memoryview(buffer)[: 1 << 16])
        except (EOFError, zlib.error, gzip.BadGzipFile, zstd.ZstdError):
            if not tally.size:
                raise tally.error("it is damaged and cannot be unpacked. Download or export it again.") from None
            tally.note(f"it is cut off or damaged after {tally.size:,} bytes; the posts before that were kept")
            count, tally.is_cut = 0, True
        tally.size += count
        check_expansion(tally.size, self._raw.tell(), tally)
        return count


def check_expansion(size: int, packed: int, tally: Tally) -> None:
    """Refuse data that has grown more than any real posts do."""
    if size > max(limits.EXPANSION_FLOOR, packed * limits.EXPANSION):
        raise tally.error(f"it unpacks to over {limits.EXPANSION} times its size. If you trust it, unpack it first.")


def sources(path: Path, stack: ExitStack) -> list[Source]:
    """The file at a path, the likely files under a folder, or standard input for "-"."""
    if str(path) == "-":
        return [Source("stdin", _copied(sys.stdin.buffer, stack), is_copy=True)]
    if not path.exists():
        raise FourwError(printable(f"{path}: there is no such file. Check the name and the folder."))
    if path.is_file():
        return [_file(path, found=False)]
    if not path.is_dir():  # A pipe, which can be read only once.
        return [Source(path.name, _copied(stack.enter_context(path.open("rb")), stack), is_copy=True)]
    if names := _likely([file.relative_to(path).as_posix() for file in sorted(path.rglob("*")) if file.is_file()]):
        return [_file(path / name, found=True) for name in names]
    raise FourwError(printable(f"{path}: the folder has no files of posts. Name a CSV or JSON export."))


def unzipped(source: Source, depth: int = 0) -> Iterator[Source]:
    """The likely files in a zip, each readable until the next is asked for. Any other file, or a workbook, as it is."""
    tally = Tally(source.name)
    try:
        with source.file.open("rb") as raw:
            archive = ZipFile(raw) if raw.read(4) == ZIP else None
            entries = {entry.filename: entry for entry in archive.infolist() if not entry.is_dir()} if archive else {}
            if not archive or entries.keys() & {"xl/workbook.xml", "content.xml"}:
                yield source
                return
            if depth >= limits.NESTED_ARCHIVES:
                raise tally.error(f"it has zips more than {limits.NESTED_ARCHIVES} deep. Unpack it first.")
            if not (names := _likely(sorted(entries))):
                raise tally.error("the zip has no files of posts. Name a CSV or JSON export.", NotPostsError)
            packed = min(raw.seek(0, 2), sum(entries[name].compress_size for name in names))
            check_expansion(sum(entries[name].file_size for name in names), packed, tally)
            for name in names:
                with ExitStack() as stack:
                    companion = archive.open(_companion(name)).read(limits.LINE) if _companion(name) in entries else b""
                    shown, copy = f"{source.name}:{PurePosixPath(name).name}", _copied(archive.open(name), stack)
                    yield from unzipped(Source(shown, copy, source.found or len(names) > 1, companion, True), depth + 1)
    except ZIP_FAULTS:
        raise tally.error("it is damaged, cut off or locked with a password. Unpack it or download it again.") from None


def without_companions(found: list[Source]) -> list[Source]:
    """For a wildcard that caught both a page of posts and the file that goes with it."""
    companions = {source.file.parent / _companion(source.file.name) for source in found}
    return [source for source in found if source.file not in companions]


def _likely(names: list[str]) -> list[str]:
    """The files of a folder or zip that may hold posts. An X archive also holds private messages: leave those."""
    companions = set(map(_companion, names))
    names = [name for name in names if not _HIDDEN.search(name) and name not in companions]
    return list(filter(_X_ARCHIVE.search, names)) or [name for name in names if Path(name).suffix.lower() in SUFFIXES]


def _companion(name: str) -> str:
    """Where an X archive keeps its owner, and academictwitteR the authors and the cited posts of a page."""
    other = re.sub(r"(?<![^/])data_(\d*\.json)$", r"users_\1", _X_ARCHIVE.sub("account.js", name))
    return other if other != name else ""


def _file(path: Path, *, found: bool) -> Source:
    companion = path.parent / _companion(path.name)
    return Source(path.name, path, found, companion.read_bytes() if companion.is_file() else b"")


def _copied(stream: IO[bytes], stack: ExitStack) -> Path:
    path = Path(stack.enter_context(TemporaryDirectory(prefix="fourw-"))) / "input"
    with path.open("wb") as copy:
        shutil.copyfileobj(stream, copy)
    return path
