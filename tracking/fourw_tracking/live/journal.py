"""Where a watch saves each post on arrival, together with how far each source has been read.

A post stays here only until the archive has it. A hash of its key stays, to know its repeats, edits and deletion.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import polars as pl
from xxhash import xxh3_64_intdigest

from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import Row, to_table

BATCH = 20_000

_TABLES = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS waiting (number INTEGER PRIMARY KEY AUTOINCREMENT, post TEXT);
CREATE TABLE IF NOT EXISTS edited (number INTEGER PRIMARY KEY AUTOINCREMENT, post TEXT);
CREATE TABLE IF NOT EXISTS seen (key INTEGER PRIMARY KEY, alias INTEGER);
CREATE INDEX IF NOT EXISTS aliases ON seen (alias) WHERE alias IS NOT NULL;
CREATE TABLE IF NOT EXISTS deleted (key INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT);
"""
# A statement for each batch, not each post: after each one, a thread must queue for Python behind the analysis.
_SAVING = (
    """INSERT INTO waiting (post) SELECT value FROM json_each(:posts) AS new
       WHERE NOT EXISTS (SELECT 1 FROM seen WHERE seen.key = CAST(new.key AS INTEGER))""",
    "INSERT OR IGNORE INTO seen SELECT CAST(key AS INTEGER), value FROM json_each(:aliases)",
    """INSERT INTO edited (post) SELECT value FROM json_each(:edits) AS new
       WHERE EXISTS (SELECT 1 FROM seen WHERE seen.key = CAST(new.key AS INTEGER))""",
    """INSERT OR IGNORE INTO deleted SELECT seen.key FROM json_each(:deletions) AS name CROSS JOIN seen
       WHERE seen.key = name.value OR seen.alias = +name.value""",
)
_WAITING = "SELECT group_concat(post), max(number) FROM (SELECT * FROM waiting WHERE number > ? ORDER BY 1 LIMIT ?)"


class Arrival(NamedTuple):
    """A matching post. The `alias` is what a deletion may call it by, other than its key."""

    row: Row
    is_extra: bool = False
    alias: str | None = None


class Changes(NamedTuple):
    """What authors have taken back, and the archive may still hold."""

    deleted: frozenset[int] = frozenset()  # The digests of the posts' keys.
    texts: Mapping[str, str] = {}  # The new words, by key.
    last_edit: int = 0


def digest(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace")) >> 1


def _key(row: Row) -> int:
    return digest(f"{row.platform}:{row.id or (row.time, row.text)}")


def removed(rows: Mapping[int, Row], kept: Callable[[pl.DataFrame], pl.DataFrame]) -> Iterator[int]:
    """The numbers of the rows that the filter leaves out. A table does not keep them, so the rows are halved."""
    if not rows or kept(table := to_table(rows.values())).height == table.height:
        return
    if len(rows) == 1:
        yield from rows
        return
    pairs = list(rows.items())
    for half in (pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]):
        yield from removed(dict(half), kept)


def _rows(db: sqlite3.Connection, table: str) -> dict[int, Row]:
    return {number: Row(*json.loads(post)[1]) for number, post in db.execute(f"SELECT * FROM {table} ORDER BY 1")}


class Journal:
    """An SQLite file, shared by the threads of one watch. A replay, whose posts are in a file, gives no path."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._lock = path, Lock()
        with self._explained():
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
            self._db.executescript(_TABLES)

    def save(
        self,
        state: Mapping[str, Any],
        arrivals: Iterable[Arrival] = (),
        deletions: Iterable[str] = (),
        edits: Iterable[Row] = (),
    ) -> None:
        """Put all of it on the disk or none. Posts seen before, and changes to posts never seen, are dropped."""
        rows = {_key(each.row): each for each in arrivals}
        given = {
            "posts": json.dumps({key: json.dumps([each.is_extra, each.row]) for key, each in rows.items()}),
            "aliases": json.dumps({key: each.alias and digest(each.alias) for key, each in rows.items()}),
            "edits": json.dumps({_key(row): json.dumps([False, row]) for row in edits}),
            "deletions": json.dumps(list(map(digest, deletions))),
        }
        with self._transaction() as db:
            for statement in _SAVING:
                db.execute(statement, given)
            db.executemany("REPLACE INTO state VALUES (?, ?)", ((k, json.dumps(v)) for k, v in state.items()))

    def state(self, name: str, default: Any = None) -> Any:
        with self._transaction() as db:
            found = db.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
        return json.loads(found[0]) if found else default

    def waiting(self, after: int) -> tuple[pl.DataFrame | None, int]:
        """The next posts after this number, as a post table with `is_extra`, and the number of the last."""
        with self._transaction() as db:
            posts, last = db.execute(_WAITING, (after, BATCH)).fetchone()
        if not last:
            return None, after
        found = json.loads(f"[{posts}]")
        tables = [
            to_table(rows).with_columns(is_extra=pl.lit(kind))
            for kind in (False, True)
            if (rows := [Row(*row) for is_extra, row in found if is_extra == kind])
        ]
        return pl.concat(tables), last

    def all_waiting(self) -> Iterator[tuple[pl.DataFrame, int]]:
        """As `waiting`, batch after batch."""
        posts, last = self.waiting(0)
        while posts is not None:
            yield posts, last
            posts, last = self.waiting(last)

    def keep(self, kept: Callable[[pl.DataFrame], pl.DataFrame]) -> None:
        """Drop the waiting posts and edits that a filter of the post table leaves out."""
        with self._transaction() as db:
            for table in ("waiting", "edited"):
                gone = removed(_rows(db, table), kept)
                db.executemany(f"DELETE FROM {table} WHERE number = ?", ((number,) for number in gone))

    def changes(self) -> Changes:
        with self._transaction() as db:
            deleted, edits = frozenset(key for (key,) in db.execute("SELECT key FROM deleted")), _rows(db, "edited")
        latest = {_key(row): row for row in edits.values()}.values()
        texts = dict(to_table(latest).select("key", "text").iter_rows()) if edits else {}
        return Changes(deleted, texts, max(edits, default=0))

    def done(self, through: int, changes: Changes) -> None:
        """The archive now has the posts up to this number, and these changes."""
        with self._transaction() as db:
            db.execute("DELETE FROM waiting WHERE number <= ?", (through,))
            db.execute("DELETE FROM edited WHERE number <= ?", (changes.last_edit,))
            db.executemany("DELETE FROM deleted WHERE key = ?", ((key,) for key in changes.deleted))

    def clear(self) -> None:
        with self._transaction() as db:
            for table in ("waiting", "edited", "seen", "deleted", "state"):
                db.execute(f"DELETE FROM {table}")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._db:
            yield self._db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise FourwError(
                f"Cannot use {self.path}: {error}. Check the disk's free space and permissions, then watch again."
            ) from error
