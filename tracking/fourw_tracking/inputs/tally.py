"""The account of one file: what it was taken for, what was read and what was skipped."""

from dataclasses import dataclass, field

import polars as pl

from fourw_ontology.errors import FourwError

from .limits import BATCH

LINE = "\0line"  # The column that says where each row was in its file. No real column has this name.

UNTIMED = "no readable time"
PRIVATE = "private (personal chats, saved messages, and posts for followers or named people only)"

_PLACES = 5
_GIVE_UP = 2 * BATCH  # Judge a file after this many broken rows, without waiting for its end.


class ReadError(FourwError):
    """A file cannot be read as it is. For a table, the error carries what a user needs to choose its columns."""

    columns: tuple[str, ...] = ()
    first_rows: tuple[tuple[str | None, ...], ...] = ()


class NotPostsError(ReadError):
    """The file holds something other than posts, which is no fault when it came in a folder or a zip."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """Rows left out for one reason, and the lines where the first few were."""

    reason: str
    count: int
    lines: tuple[int, ...] = ()
    unit: str = "line"  # What `lines` counts: a workbook has rows, and a feed entries.

    def __str__(self) -> str:
        lines = ", ".join(map(str, self.lines)) + (", ..." if self.count > len(self.lines) else "")
        where = f" ({self.unit} {lines})" if self.lines else ""
        return f"skipped {self.count:,}: {self.reason}{where}"


@dataclass(frozen=True, slots=True)
class FileReport:
    """How one file was read. Only tables have columns, a mapping and first rows."""

    name: str
    format: str
    post_count: int  # Before repeats are removed.
    columns: tuple[str, ...]  # The file's own column names.
    mapping: dict[str, str]  # A field of a post, and the column that it came from.
    first_rows: tuple[tuple[str | None, ...], ...]  # As written in the file, in the order of `columns`.
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]

    def lines(self) -> list[str]:
        """The report in words."""
        mapping = ", ".join(f"{field} from {column!r}" for field, column in self.mapping.items())
        first = f"{self.post_count:,} post{'s' * (self.post_count != 1)}, {self.format}{': ' * bool(mapping)}{mapping}"
        return [printable(f"{self.name}: {line}") for line in (first, *self.notes, *self.skipped)]


@dataclass
class Tally:
    """Collects a `FileReport` while the file is read, and refuses a file that is mostly broken."""

    name: str
    strict: bool = True  # Whether to give up early. A second pass over a file counts no posts, so it cannot judge.
    format: str = ""
    unit: str = "line"
    size: int = 0  # Bytes read so far.
    is_cut: bool = False  # Damage ended the bytes early.
    posts: int = 0
    authored: int = 0
    broken: int = 0
    head: pl.DataFrame = field(default_factory=pl.DataFrame)
    mapping: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, Skipped] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)

    def note(self, line: str, topic: str | None = None) -> None:
        """Say something once, however many batches find it."""
        self.notes.setdefault(topic or line, line)

    def skip(self, reason: str, lines: list[int] | pl.Series, *, broken: bool = True) -> None:
        """Count rows as left out. Rows that are sound but are not posts are not `broken`."""
        if len(lines) == 0:
            return
        before = self.skipped.get(reason, Skipped(reason, 0))
        places = tuple(dict.fromkeys((*before.lines, *lines[:_PLACES])))[:_PLACES]
        self.skipped[reason] = Skipped(reason, before.count + len(lines), places, self.unit)
        self.broken += len(lines) * broken
        if self.strict and self.broken > _GIVE_UP:
            self._refuse_if_mostly_broken()

    def error(self, message: str, kind: type[ReadError] = ReadError) -> ReadError:
        """An error that names the file."""
        error = kind(printable(f"{self.name}: {message}"))
        error.columns, error.first_rows = tuple(self.head.columns), tuple(self.head.rows())
        return error

    def missing(self, message: str) -> ReadError:
        """The error for a table that lacks a column, with a list of those that it has."""
        listing = ", ".join(name[:40] for name in self.head.columns[:30])
        return self.error(f"{message} Its columns are: {listing}.", NotPostsError)

    def close(self) -> FileReport:
        """The report on a file that was read to its end."""
        self._refuse_if_mostly_broken()
        if not self.posts:
            why = "".join(f"; {line}" for line in (*self.skipped.values(), *self.notes.values()))
            raise self.error(f"no posts found{why}. Give a file whose posts have a time and a text.", NotPostsError)
        if self.mapping and not self.authored:
            self.note("no authors were found, so one account can pass for many voices; try --author-column")
        return FileReport(
            self.name,
            self.format,
            self.posts,
            tuple(self.head.columns),
            self.mapping,
            tuple(self.head.rows()),
            tuple(self.skipped.values()),
            tuple(self.notes.values()),
        )

    def _refuse_if_mostly_broken(self) -> None:
        if self.broken > self.posts:
            why = "; ".join(map(str, (*self.skipped.values(), *self.notes.values())))
            if not self.posts and list(self.skipped) == [UNTIMED]:
                if self.mapping:
                    raise self.error(
                        f"no post has a usable time: {why}. Write times like 2024-05-31 18:30:00, or name another "
                        "column with --time-column."
                    )
                raise self.error(f"no post has a time: {why}. Give an export that dates its posts.", NotPostsError)
            raise self.error(f"most of it cannot be read: {why}. Repair those lines or export the file again.")


def printable(line: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in line)
