"""Finding the row of column names under any titles, for text tables and workbooks alike."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache

from fourw_ontology import folding

from . import limits
from .tally import Tally

SEARCHED = 100  # Rows.

_DATA = re.compile(r"\d{5}|\d[:/-]\d\d")


@lru_cache(limits.COLUMNS)
def plain(name: str) -> str:
    """A column name without case, accents, spaces or punctuation.

    >>> plain(" Créé_le ")
    'creele'
    """
    return "".join(filter(str.isalnum, folding.plain(name)))


@lru_cache(limits.COLUMNS)
def words(name: str) -> str:
    """A column name as plain words.

    >>> words("authorMeta.nick_name")
    'author meta nick name'
    """
    return " ".join(re.findall(r"[^\W_]+", folding.plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


def known_count(row: Sequence[str], known: Container[str]) -> int:
    """How many different known names a row has."""
    return len({name for cell in row if len(cell) < 80 and (name := plain(cell)) in known})


def find_header(rows: Sequence[Sequence[str]], known: Container[str], tally: Tally) -> tuple[int, list[str]]:
    """The index of the first row of data, and a distinct name for each column."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return len(rows), []
    usual = max(Counter(filter(None, filled)).items(), key=lambda pair: pair[::-1])[0]
    scores = [
        0 if any(map(_DATA.search, row)) and count < 2 else count for row in rows for count in [known_count(row, known)]
    ]
    index = max(range(len(rows)), key=lambda at: (scores[at] * (scores[at] > 1 or filled[at] >= usual), -at))
    if not scores[index] or (scores[index] == 1 and filled[index] < usual):
        index = next(at for at, count in enumerate(filled) if count >= usual)
        if any(map(_DATA.search, rows[index])):
            return index, distinct([""] * len(rows[index]), tally)
    return index + 1, distinct(rows[index], tally)


def distinct(cells: Sequence[str], tally: Tally) -> list[str]:
    """Names for columns, none blank and no two alike."""
    if len(cells) > limits.COLUMNS:
        raise tally.error(f"it has over {limits.COLUMNS:,} columns. Export only the columns that describe the posts.")
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        # Polars would take a name between ^ and $, or a lone *, for a pattern.
        name = " ".join(cell.replace("\0", "").split()).strip("^*") or f"column {number}"
        while name in names:
            name += f" ({number})"
        names[name] = None
    return list(names)
