"""From what the user named (files, folders, standard input, archives) to streams of plain bytes."""

import gzip
import io
import re
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from fourw_ontology.errors import FourwError

from . import limits
from .formats import x_archive
from .tally import Tally, printable

SUFFIXES = frozenset(
    {".csv", ".tsv", ".tab", ".txt", ".json", ".jsonl", ".ndjson", ".xml", ".rss", ".atom", ".rdf"}
    | {".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zst", ".zip"}
)
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX|~\$)")
_GZIP, _ZSTD, ZIP = b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"PK\x03\x04"


@dataclass(frozen=True, slots=True)
class Source:
    """One file's worth of bytes, which can be read more than once."""

    name: str
    raw: Callable[[], io.BufferedReader]
    found: bool = False  # It was in a folder or a zip, not named by the user.
    owner: str | None = None  # The author of all its posts, where another file says so.
    path: Path | None = None  # Unless it came from a pipe or a zip.

    def pieces(self, tally: Tally, block: int | None = None) -> Iterator[bytes]:
        """The bytes, decompressed. Damage ends them early, with an empty piece to say so."""
        with self.raw() as raw:
            stream, faults = _decompressed(raw)
            held: list[bytes] = []
            size = given = 0
            try:
                # Small reads, because a read that meets damage loses what it had decompressed.
                while piece := stream.read1(1 << 16):
                    held.append(piece)
                    size += len(piece)
                    if size - given >= (block or limits.BLOCK):
                        check_expansion(size, raw.tell(), tally)
                        tally.size = given = size
                        yield b"".join(held)
                        held.clear()
            except faults:
                if not size:
                    raise tally.error("it is damaged and cannot be unpacked. Download or export it again.") from None
                tally.note(f"it is cut off or damaged after {size:,} bytes; the posts before that were kept")
                yield from filter(None, [b"".join(held)])
                yield b""
            else:
                yield from filter(None, [b"".join(held)])

    def is_zip(self) -> bool:
        with self.raw() as raw:
            return raw.read(4) == ZIP

    def start(self) -> bytes:
        """The first piece, from which the format is recognised."""
        return next(self.pieces(Tally(self.name), limits.MB), b"")

    @contextmanager
    def seekable(self, tally: Tally) -> Iterator[IO[bytes]]:
        """The decompressed bytes as a file on disk, for formats that are read from their end."""
        import tempfile

        with self.raw() as raw:
            if not raw.peek(4).startswith((_GZIP, _ZSTD)):
                yield raw
                return
        with tempfile.TemporaryFile() as copy:
            copy.writelines(self.pieces(tally))
            copy.seek(0)
            yield copy


def check_expansion(size: int, packed: int, tally: Tally) -> None:
    """Refuse data that has grown more than any real posts do."""
    if size > max(limits.EXPANSION_FLOOR, packed * limits.EXPANSION):
        raise tally.error(f"it unpacks to over {limits.EXPANSION} times its size. If you trust it, unpack it first.")


def sources(path: Path, stack: ExitStack) -> list[Source]:
    """The file at a path, the likely files under a folder, or standard input for "-"."""
    if str(path) == "-":
        return [_spooled("stdin", sys.stdin.buffer, stack)]
    if path.is_dir():
        inside = [file for file in sorted(path.rglob("*")) if file.is_file()]
        names = likely([file.relative_to(path).as_posix() for file in inside])
        if not names:
            raise FourwError(printable(f"{path}: the folder has no files of posts. Name a CSV or JSON export."))
        return [_file(path / name, found=True) for name in names]
    if not path.exists():
        raise FourwError(printable(f"{path}: there is no such file. Check the name and the folder."))
    if not path.is_file():  # A pipe, which can be read only once.
        with open_file(path) as pipe:
            return [_spooled(path.name, pipe, stack)]
    return [_file(path, found=False)]


def likely(names: list[str]) -> list[str]:
    """The files of a folder or zip that may hold posts. An X archive also holds private messages: leave those."""
    visible = [name for name in names if not _HIDDEN.search(name)]
    return [name for name in visible if x_archive.holds_posts(name)] or [
        name for name in visible if Path(name).suffix.lower() in SUFFIXES or not Path(name).suffix
    ]


def _file(path: Path, *, found: bool) -> Source:
    account = path.with_name(x_archive.ACCOUNT)
    has_account = x_archive.holds_posts(path.name) and account.is_file()
    owner = x_archive.owner(account.read_bytes()) if has_account else None
    return Source(path.name, partial(open_file, path), found, owner, path)


def open_file(path: Path) -> io.BufferedReader:
    """The file's own bytes."""
    return path.open("rb")


def _spooled(name: str, stream: IO[bytes], stack: ExitStack) -> Source:
    import tempfile

    path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fourw-"))) / "input"
    with path.open("wb") as copy:
        shutil.copyfileobj(stream, copy)
    return Source(name, partial(open_file, path))


def _decompressed(raw: io.BufferedReader) -> tuple[Any, tuple[type[Exception], ...]]:
    """The stream, and the errors by which it reports damage."""
    magic = raw.peek(4)
    if magic.startswith(_GZIP):
        return gzip.GzipFile(fileobj=raw), (EOFError, zlib.error, gzip.BadGzipFile)
    if magic.startswith(_ZSTD):
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        # Reddit's dumps are packed with a longer window than a decoder allows by default.
        window = {zstd.DecompressionParameter.window_log_max.value: 31}
        return zstd.ZstdFile(raw, options=window), (EOFError, zstd.ZstdError)
    return raw, ()
