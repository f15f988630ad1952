"""Find the rows of a block of CSV that Polars can be trusted with, by where its quotes, separators and newlines are."""

import numpy as np

from ..arrays import Numbers

QUOTE, NEWLINE = b'"\n'


class StrictRows:
    r"""A strict row's cells are wholly quoted or have no quote, and those past the table's width are empty.

    >>> rows = StrictRows(b'a,"b\n""c""d"\nd,e"\nf,g,,\nh,i,j\n', ord(","), 2)
    >>> [rows.ends_from(start).tolist() for start in (0, 13, 18)]
    [[13], [], [24]]
    """

    def __init__(self, block: bytes, separator: int, width: int) -> None:
        data = np.frombuffer(block, np.uint8)
        self._places = np.flatnonzero((data == QUOTE) | (data == separator) | (data == NEWLINE))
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
        follows_text = np.diff(places, prepend=-1) > 1
        leads_text = np.append(follows_text[1:], False)
        is_fault = is_quote & np.where(is_inside, follows_text, leads_text)
        cuts = np.flatnonzero(~is_quote & ~is_inside)
        ends_row = self._is_newline.take(cuts)
        lasts = np.flatnonzero(ends_row)
        starts = np.append(0, lasts + 1)
        column = np.arange(len(cuts)) - starts.repeat(np.diff(starts, append=len(cuts)))
        beyond = cuts.compress(~ends_row & (column >= self._width - 1))
        is_fault[beyond] = leads_text.take(beyond) | np.append(is_quote[1:], False).take(beyond)
        return places.take(cuts.take(lasts)) + 1, np.append(places.compress(is_fault), 2**62)
