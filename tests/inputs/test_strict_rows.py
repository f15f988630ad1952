"""The rows that go to Polars unmended are those that the grammar of CSV allows."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_tracking.inputs.strict_rows import StrictRows

CELL = rb'(?:"(?:[^"]|"")*+"|[^"\n,]*)'
PIECES = st.lists(st.sampled_from([b"a", b"a", b",", b",", b"\n", b'"', b'"a,\n"', b'""']), max_size=30)


@given(PIECES, st.integers(1, 3))
@settings(max_examples=500, derandomize=True)
def test_strict_rows_from_any_line_are_those_of_the_grammar(pieces, width):
    block, row = b"".join(pieces) + b"\n", re.compile(rb"%s(?:,%s){0,%d},*\n" % (CELL, CELL, width - 1))
    rows = StrictRows(block, ord(","), width)
    for start in [0, *rows.line_ends.tolist()]:
        ends = [start]
        while found := row.match(block, ends[-1]):
            ends.append(found.end())
        assert rows.ends_from(start).tolist() == ends[1:]
