"""The real posts that the reader may learn from. They belong to their authors, so the project holds only hashes."""

import csv
import gzip
import html
import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from fourw_understanding.reader.text import blanked

FILES = ("news/*.gz", "stories/*.gz", "past-events/*.gz", "past-events/*/*.gz")
# The stories that are set aside for measuring, as parts of their files' paths.
SET_ASIDE = ("ottawa", "west-texas", "west_texas", "uk-politics", "nba-final", "spain_train")


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def is_test(text: str) -> bool:
    """One post in 32 is kept out of training, to measure the reader on."""
    return int(digest(text), 16) % 32 == 0


def files_in(data: Path) -> list[Path]:
    found = sorted(path for pattern in FILES for path in data.glob(pattern))
    return [path for path in found if not any(name in str(path.relative_to(data)).lower() for name in SET_ASIDE)]


def texts_in(path: Path) -> Iterator[str]:
    """Each post as it is labelled: on one line, without links or hash signs."""
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = map(json.loads, file) if ".jsonl" in path.name else csv.DictReader(file)
        for row in rows:
            yield " ".join(blanked(html.unescape(row.get("text") or row.get(" Tweet Text", ""))).split())
