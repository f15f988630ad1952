"""An offline snapshot: JSON lines of `{title, text, links?, wikidata?}`, indexed once in SQLite.

A snapshot that fourw saves adds `url`, `retrieved`, `language`, `disambiguation`, `redirects`, `coordinates` and
`within`, and keeps each search as a page that links to its results.
"""

import gzip
import hashlib
import json
import re
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.participant import Region
from fourw_ontology.progress import Report, silent
from fourw_understanding.sources.article import SEARCH_PAGE, Article, Location, item_id
from fourw_understanding.sources.cache import cache_folder

HITS = 30  # More than a live search gives, because a snapshot cannot rank by fame.
SEARCHED_CHARACTERS = 300
TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE pages (title TEXT PRIMARY KEY, item TEXT, page TEXT, links TEXT);
CREATE INDEX items ON pages (item) WHERE item IS NOT NULL;
CREATE TABLE redirects (title TEXT PRIMARY KEY, target TEXT);
CREATE VIRTUAL TABLE words USING fts5(title, text, content = '', tokenize = 'unicode61 remove_diacritics 2');
"""

Row = dict[str, Any]


class Snapshot:
    """The index is named after the file's contents, so a changed file is indexed anew."""

    def __init__(self, path: Path, report: Report = silent) -> None:
        try:
            with path.open("rb") as file:
                index = cache_folder("snapshots") / f"{hashlib.file_digest(file, 'sha256').hexdigest()}.v1.sqlite"
            if not index.exists():
                report(f"Indexing {path.name}. This is needed only once.")
                _index(path, index)
        except (OSError, EOFError, UnicodeError, zlib.error, sqlite3.Error) as error:
            raise FourwError(f"Cannot index the snapshot {path.name}: {error}.") from error
        self._database = sqlite3.connect(index, check_same_thread=False)

    def articles(self, titles: Sequence[str]) -> dict[str, Article]:
        return {title: _article(row) for title in titles if (row := self._column("page", title))}

    def search(self, query: str) -> list[Article]:
        if (saved := self._column("links", SEARCH_PAGE + query)) is not None:
            return list(self.articles(saved).values())
        rows = self._database.execute(
            "SELECT page FROM pages JOIN (SELECT rowid AS hit, bm25(words, 10, 1) AS score FROM words"
            " WHERE words MATCH ? ORDER BY score, hit LIMIT ?) ON pages.rowid = hit ORDER BY score, hit",
            (" ".join(f'"{word}"' for word in re.findall(r"\w+", query)) or '""', HITS),
        )
        return [_article(json.loads(page)) for (page,) in rows]

    def links(self, titles: Sequence[str]) -> dict[str, list[str]]:
        return {title: self._column("links", title) or [] for title in titles}

    def redirects(self, titles: Sequence[str]) -> dict[str, list[str]]:
        return {title: row.get("redirects", []) for title in titles if (row := self._column("page", title))}

    def locations(self, items: Sequence[str]) -> dict[str, Location]:
        found = {}
        for item in items:
            for (page,) in self._database.execute("SELECT page FROM pages WHERE item = ?", (item,)):
                if (location := _location(json.loads(page))) != Location(None):
                    found[item] = location
        return found

    def _column(self, column: str, title: str) -> Any:
        target = "coalesce((SELECT target FROM redirects WHERE title = :title), :title)"
        found = self._database.execute(
            f"SELECT {column} FROM pages WHERE title = {target}", {"title": title}
        ).fetchone()
        return json.loads(found[0]) if found else None


def _article(row: Row) -> Article:
    return Article(
        title=row["title"],
        text=row["text"],
        url=row.get("url")
        or "https://en.wikipedia.org/wiki/" + quote(row["title"].replace(" ", "_"), safe="(),:/!*;@$"),
        wikidata=item_id(row.get("wikidata")),
        retrieved=date.fromisoformat(row["retrieved"]) if row.get("retrieved") else None,
        language=row.get("language", "en"),
        disambiguation=row.get("disambiguation", bool(re.search(r"\brefers? to\b[^.]{0,40}:", row["text"][:300]))),
    )


def _location(row: Row) -> Location:
    latitude, longitude = row.get("coordinates") or (None, None)
    point = None if latitude is None or longitude is None else (float(latitude), float(longitude))
    return Location(point, tuple(Region(**region) for region in row.get("within", [])))


def _rows(path: Path) -> Iterator[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                row = {key: value for key, value in json.loads(line).items() if value is not None}
                _article(row), _location(row)
                "".join(
                    [row["title"], row["text"], row.get("url", ""), *row.get("links", []), *row.get("redirects", [])]
                )
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise FourwError(
                    f'Line {number} of {path.name} is not an article. Each needs a "title" and a "text", in JSON.'
                ) from error
            yield row


def _index(path: Path, index: Path) -> None:
    with tempfile.TemporaryDirectory(dir=index.parent) as folder:
        draft = Path(folder, "index")
        with closing(sqlite3.connect(draft)) as database, database:
            database.executescript(TABLES)
            for row in _rows(path):
                title, links = row["title"], json.dumps(row.pop("links", []))
                values = (title, item_id(row.get("wikidata")), json.dumps(row), links)
                added = database.execute("INSERT OR IGNORE INTO pages VALUES (?, ?, ?, ?)", values)
                if added.rowcount and not title.startswith(SEARCH_PAGE):
                    words = (added.lastrowid, f"{title} {fold(title)}", row["text"][:SEARCHED_CHARACTERS])
                    database.execute("INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", words)
                for redirect in row.get("redirects", []):
                    database.execute("INSERT OR IGNORE INTO redirects VALUES (?, ?)", (redirect, title))
            if not database.execute("SELECT 1 FROM pages").fetchone():
                raise FourwError(f"The snapshot {path.name} holds no articles.")
        draft.replace(index)
