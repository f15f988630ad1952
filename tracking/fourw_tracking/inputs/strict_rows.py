"""Find the rows of a block of CSV that Polars can be trusted with, by where its quotes, separators and newlines are."""

import numpy as np

from ..arrays import Numbers, places_in

QUOTE, NEWLINE = b'"\n'


class StrictRows:
    r"""A strict row's cells are wholly quoted or have no quote, and those past the table's width are empty.

    >>> rows = StrictRows(b'a,"b\n""c""d"\nd,e"\nf,g,,\nh,i,j\n', ord(","), 2)
    >>> [rows.ends_from(start).tolist() for start in (0, 13, 18)]
    [[13], [], [24]]
    """

    def __init__(self, block: bytes, separator: int, width: int) -> None:
        data = np.frombuffer(block, np.uint8)
        is_mark = np.ones(len(data) + 2, bool)  # With one before the block and one after it.
        is_mark[1:-1] = (data == QUOTE) | (data == separator) | (data == NEWLINE)
        self._places = np.flatnonzero(is_mark[1:-1])
        self._follows_text, self._leads_text = ~is_mark.take(self._places), ~is_mark[2:].take(self._places)
        marks = data.take(self._places)
        self._is_quote, self._is_newline = marks == QUOTE, marks == NEWLINE
        self._is_odd = np.logical_xor.accumulate(self._is_quote)  # Whether the quotes up to here are an odd number.
        self._width = width
        self.line_ends = self._places.compress(self._is_newline) + 1
        self._readings: dict[bool, tuple[Numbers, Numbers]] = {}

    def ends_from(self, start: int) -> Numbers:
        """Where each strict row ends, from the start of a line up to the first row that is not strict."""
        first = self._places.searchsorted(start)
        # A stray quote turns inside into outside for all that follows, so a block has two readings at most.
        is_turned = bool(first and self._is_odd[first - 1])
        if is_turned not in self._readings:
            self._readings[is_turned] = self._read(is_turned)
        ends, faults = self._readings[is_turned]
        return ends[ends.searchsorted(start, "right") : ends.searchsorted(faults[faults.searchsorted(start)], "right")]

    def _read(self, is_turned: bool) -> tuple[Numbers, Numbers]:
        """The ends of the rows, and the places of the faults with one more past the end."""
        places, is_quote, is_inside = self._places, self._is_quote, self._is_odd ^ is_turned
        # A quote must not open after text or close before it. A doubled quote closes and opens again.
        is_fault = is_quote & np.where(is_inside, self._follows_text, self._leads_text)
        cuts = np.flatnonzero(~is_quote & ~is_inside)  # The separators and newlines that end cells.
        lasts = np.flatnonzero(self._is_newline.take(cuts))
        spare = np.maximum(np.diff(lasts, prepend=-1) - self._width, 0)  # Each row's cells past the table's width.
        beyond = cuts.take(places_in(lasts - spare, spare))
        is_fault[beyond] = self._leads_text.take(beyond) | is_quote[1:].take(beyond)
        return places.take(cuts.take(lasts)) + 1, np.append(places.compress(is_fault), 2**62)
