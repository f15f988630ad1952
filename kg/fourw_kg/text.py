"""Keeping users' text as text, wherever it is written."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import IO

# Terminals obey control characters and XML cannot hold them; direction overrides reorder what a reader sees.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@]")

Rows = Iterable[Sequence[object]]


def printable(text: str) -> str:
    r"""One line, with no control characters.

    >>> printable("Goal!\x1b[2J\nWhat a hit")
    'Goal! [2J What a hit'
    """
    return " ".join((text if text.isprintable() else UNPRINTABLE.sub(" ", text)).split())


def spelled(value: object) -> str:
    """A cell as text: nothing for a missing value, a time in ISO 8601, and a list joined by semicolons."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case date():
            return value.isoformat()
        case list() | tuple():
            return "; ".join(map(spelled, value))
    return str(value)


def write_csv(file: IO[str], columns: Sequence[str], rows: Rows) -> None:
    """CSV in which no cell is a formula: text that a spreadsheet would run gets a leading apostrophe.

    >>> import sys
    >>> write_csv(sys.stdout, ["text", "change"], [("=1+1", -1), ("1-0", 2)])
    text,change
    '=1+1,-1
    1-0,2
    """
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    if "figure" in columns:  # The column has room for fractions, but a toll of 40 is not 40.0.
        at = list(columns).index("figure")
        rows = ((*row[:at], _whole(row[at]), *row[at + 1 :]) for row in rows)
    writer.writerows(map(_inert, row) for row in rows)


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _inert(value: object) -> str:
    text = spelled(value)
    if not isinstance(value, (str, list, tuple)):
        return text
    if not text.isprintable():
        text = UNPRINTABLE.sub(" ", text)
    return f"'{text}" if _FORMULA.match(text) else text


def phrases(text: str) -> list[str]:
    """Each word or quoted phrase of a search.

    >>> phrases('card “sent off” Silva')
    ['card', 'sent off', 'Silva']
    """
    return [phrase or word for phrase, word in re.findall(r'"([^"]+)"?|([^\s"]+)', re.sub("[“”]", '"', text))]
