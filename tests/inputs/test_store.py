"""Sorting on disk gives the table that sorting in memory does, however the batches overlap."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_tracking.inputs import store
from fourw_tracking.table import widened

START = datetime(2030, 1, 1, tzinfo=UTC)
POST = st.tuples(st.integers(0, 60), st.integers(0, 4), st.sampled_from(["a", "bb"]), st.sampled_from([None, "ann"]))
BATCHES = st.lists(st.tuples(st.integers(0, 3), st.lists(POST, min_size=1, max_size=12)), min_size=1, max_size=5)


def stored(batches, held):
    with patch.object(store, "HELD", held):
        posts = store.Store()
        for batch in batches:
            posts.add(batch)
        posts.close()
    return posts


@given(BATCHES, st.booleans())
@settings(max_examples=60, deadline=None, derandomize=True)
def test_each_key_comes_once_at_its_earliest_time_and_in_order(drawn, may_be_redated):
    def post(era, key, second, *rest):
        second += 4 * era
        return str(key) if may_be_redated else f"{key} {second}", START + timedelta(seconds=second), *rest

    rows = [[post(era, *each) for each in posts] for era, posts in drawn]
    schema = {"key": pl.String, "time": pl.Datetime("us", "UTC"), "text": pl.String, "author": pl.String}
    batches = [widened(pl.DataFrame(batch, schema, orient="row")) for batch in rows]
    best = {}
    for row in sorted((row for batch in rows for row in batch), key=lambda row: (row[1], -len(row[2]), row[3] is None)):
        best.setdefault(row[0], row)
    expected = sorted(best.values(), key=lambda row: (row[1], row[0]))
    for held in (1, 10**9):
        posts = stored(batches, held)
        assert pl.concat(posts.ranges()).select(*schema).rows() == expected
        assert posts.count == len(expected)
        if held == 1:
            assert pl.scan_ipc(posts.files).select("key").collect()["key"].to_list() == [row[0] for row in expected]
