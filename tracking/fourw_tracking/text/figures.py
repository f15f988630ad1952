"""Read the number that a claim gives, with its bound."""

import re
from typing import NamedTuple

from fourw_ontology.claim import Span
from fourw_ontology.iris import fold
from fourw_tracking.text.lexicon import listed, table

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"[.,](?=\d{3}(?!\d))")


class Figure(NamedTuple):
    value: int | float
    bound: str | None = None  # At least, more than, up to or about.
    is_further: bool = False  # So many more, and not a total.


def figure_in(text: str, span: Span) -> Figure | None:
    """None for a vague number, such as "dozens", or a score. A range counts as its upper end.

    >>> figure_in("Al menos 1.200 muertos", Span(9, "1.200"))
    Figure(value=1200, bound='at least', is_further=False)
    >>> figure_in("two more freed", Span(0, "two")), figure_in("$1.5 million", Span(0, "$1.5 million")).value
    (Figure(value=2, bound=None, is_further=True), 1500000)
    """
    words = re.findall(r"[a-z]+", fold(span.text))
    numbers = [float(_THOUSANDS.sub("", n).replace(",", ".", 1)) for n in _DIGITS.findall(span.text) if is_number(n)]
    spelt = {word: row.split().index(word) + 1 for word in words for row in table("numbers") if word in row.split()}
    numbers += spelt.values()
    multiple = next((table("multiples")[word] for word in words if word in table("multiples")), None)
    if not (numbers or multiple) or numbers != sorted(numbers):
        return None
    value = round(max(numbers, default=1) * (multiple or 1), 6)
    before, after = f" {fold(text[: span.start])}", fold(text[span.end :]).split()[:1]
    bounds = (bound for bound, ways in table("bounds").items() for way in ways if before.endswith(f" {way}"))
    is_further = not listed("further").isdisjoint([*before.split()[-1:], *words, *after])
    return Figure(int(value) if value % 1 == 0 else value, "up to" if numbers[1:] else next(bounds, None), is_further)


def is_number(digits: str) -> bool:
    """Dates and versions have several points, and nothing is counted in twenty digits."""
    return len(digits) < 20 and len(re.findall("[.,]", _THOUSANDS.sub("", digits))) < 2
