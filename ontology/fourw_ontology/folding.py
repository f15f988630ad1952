"""The one rule by which text is compared whatever its case or accents, in Python and in Polars."""

import re
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

# Latin, Greek and Cyrillic accents, and the vowel points that Hebrew and Arabic mostly leave out.
# Other scripts' marks make a different letter, so they stay.
_ACCENT = "[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u065f\u0670]"
_ACCENTS = re.compile(_ACCENT)
# What Unicode does not split into a base letter and an accent.
_UNSPLIT = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ß": "ss"}
_EITHER_CASE = str.maketrans(_UNSPLIT | {letter: _UNSPLIT[letter.lower()].title() for letter in "ØŁĐÐÞÆŒ"})
_SMALL = _UNSPLIT | {"ς": "σ", "’": "'"}
_TO_REPLACE = re.compile(f"[{''.join(_SMALL)}]")


def plain(text: str) -> str:
    """Small letters without accents. Spaces and punctuation stay, and an apostrophe is straight.

    >>> plain("N'Golo KANTÉ-Sørensen!")
    "n'golo kante-sorensen!"
    """
    if text.isascii():
        return text.lower()
    return _TO_REPLACE.sub(lambda found: _SMALL[found[0]], _bare(text).lower())


def plain_column(text: "pl.Expr") -> "pl.Expr":
    """`plain`, for each text of a Polars column."""
    return text.str.normalize("NFKD").str.replace_all(_ACCENT, "").str.to_lowercase().str.replace_many(_SMALL)


def unaccented(text: str) -> str:
    """As it is typed on a keyboard without accents, with its capitals.

    >>> unaccented("Łucja Kanté")
    'Lucja Kante'
    """
    return unicodedata.normalize("NFC", _bare(text).translate(_EITHER_CASE))


def _bare(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
