"""Reading everything that the user named into one post table."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import polars as pl

from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath, as_paths
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Input

from ..table import SCHEMA, compact, widened
from . import files
from .fields import check_fields
from .options import Options
from .sources import Source, sources, unzipped, without_companions
from .store import Store
from .tally import PRIVATE, FileReport, NotPostsError, Tally, printable

PROGRESS = "posts so far"  # How a line of progress ends, as opposed to a note on what was read.
_PROGRESS_EVERY = 250_000


class Reading:
    """The posts of some files, and the account of how they were read."""

    def __init__(self, store: Store, inputs: Iterable[Input], reports: Iterable[FileReport], ignored: Iterable[str]):
        self._store = store
        self.inputs = tuple(inputs)
        self.paths: list[Path] = []  # Of the inputs that are files on the disk.
        self.files = tuple(reports)
        self.ignored = tuple(ignored)  # Why each other file in a folder or zip was passed over.
        self.count = store.count
        self.columns = [name for name in SCHEMA if name in store.columns]  # The others are null for every post.
        self.repeats = store.added - store.count

    @cached_property
    def posts(self) -> pl.DataFrame:
        """The whole table in memory. For millions of posts, use `chunks`."""
        return pl.concat(self._store.ranges())

    def chunks(self, size: int = 50_000) -> Iterator[pl.DataFrame]:
        """The table in order, at most `size` posts at a time, in bounded memory. It can be called again."""
        for posts in self._store.ranges():
            yield from posts.iter_slices(size)

    def on_disk(self) -> pl.LazyFrame | None:
        """The table, if it is too large to be in memory. Any process can read it while this object lives."""
        return widened(pl.scan_ipc(self._store.files, glob=False)) if self._store.files else None

    def joining(self, saved: pl.LazyFrame) -> "Reading":
        """These posts with some that were read before. Those that are in both count once."""
        store = Store()
        with explained("the temporary folder"):
            for batch in chain(saved.collect_batches(), self.chunks()):
                store.add(batch)
            store.close()
        reading = Reading(store, self.inputs, self.files, self.ignored)
        reading.paths = self.paths
        return reading

    def sample(self, size: int) -> pl.DataFrame:
        """`size` posts spread evenly through the table from its first to its last, or all if it has no more."""
        size = min(size, self.count)
        wanted = pl.int_range(size, eager=True) * (self.count - 1) // max(size - 1, 1)
        parts, done = [], 0
        for posts in self._store.ranges():
            part = posts[wanted.filter(wanted.is_between(done, done + posts.height, "left")) - done]
            parts.append(part if posts.height == self.count else compact(part))
            done += posts.height
        return pl.concat(parts)


def read_posts(
    paths: StrPath | Iterable[StrPath],
    *,
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    report: Report = silent,
) -> Reading:
    """Read files, folders, or "-" for standard input.

    `columns` maps fields of a post ("time", "text", "author", ...) to a table's columns. `timezone` is for times that
    name none, and `date_order` ("day-first" or "month-first") for dates that could be either.
    """
    options = Options(dict(columns or {}), timezone, date_order, encoding)
    check_fields(options.columns)
    paths = as_paths(paths)
    store, inputs, ignored, read = Store(), [], [], []
    reports: list[FileReport] = []
    with ExitStack() as stack:
        found = []
        for path in paths:  # All of them first, so that a mistyped name is not met after a long wait.
            with explained(str(path)):
                found += sources(path, stack)
        for outer in without_companions(found):
            before = len(reports)
            with explained(outer.name):
                for source in unzipped(outer):
                    try:
                        reports.append(_read(source, options, store, report))
                    except NotPostsError as error:
                        if not source.found:
                            raise
                        ignored.append(str(error))
                if len(reports) > before:
                    with outer.file.open("rb") as raw:
                        digest = hashlib.file_digest(raw, "sha256")
                    inputs.append(Input(printable(outer.name), digest.hexdigest()))
                    read += [] if outer.is_copy else [outer.file]
    if not reports:
        raise FourwError(f"No file holds posts. {ignored[0]}" if ignored else "Name at least one file of posts.")
    with explained("the temporary folder"):
        store.close()
    reading = Reading(store, inputs, reports, ignored)
    reading.paths = read
    for line in ignored:
        report(f"Passed over {line}")
    if reading.repeats:
        report(f"{reading.repeats:,} of {store.added:,} posts were repeats, and count once")
    return reading


def columns_of_posts(path: Path) -> list[str] | None:
    """None unless the file plainly holds posts. Otherwise its columns, if it is a table. Only its start is read."""
    for encoding in (None, "latin-1"):
        with ExitStack() as stack, suppress(FourwError, OSError):
            for source in unzipped(sources(path.absolute(), stack)[0]):
                tally = Tally(source.name)
                with suppress(FourwError):  # Its columns are known even if its dates need an option.
                    next(files.posts(source, Options({}, None, None, encoding, guess_text=False), tally), None)
                if tally.posts or tally.mapping or PRIVATE in tally.skipped:
                    return tally.head.columns
    return None


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn the faults of disks and of a wrong encoding into a line for the user."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise FourwError(printable(f"{name}: {reason}. Check its permissions and the free disk space.")) from error
    except UnicodeError as error:
        raise FourwError(printable(f"{name}: {error}. Name its encoding with --encoding.")) from error


def _read(source: Source, options: Options, store: Store, report: Report) -> FileReport:
    tally = Tally(source.name)
    for batch in files.posts(source, replace(options, guess_text=not source.found), tally):
        store.add(batch)
        if tally.posts // _PROGRESS_EVERY > (tally.posts - batch.height) // _PROGRESS_EVERY:
            report(printable(f"{source.name}: {tally.posts:,} {PROGRESS}"))
    summary = tally.close()
    for line in summary.lines():
        report(line)
    return summary
