"""Claims that have come but whose time has not. They stay in columns, which take less memory than objects."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from fourw_tracking.arrays import as_tuples, flattened, runs
from fourw_tracking.moments.rush.reports import Claim
from fourw_tracking.names.spots import plain_spans

STALE = 0.3  # A repost that has decayed below this is old news, and claims nothing.
BATCH = 1024


class Waiting:
    """Claims are kept in batches, each in order of rule and then of time."""

    def __init__(self) -> None:
        self._batches: deque[tuple[float, pl.DataFrame]] = deque()  # With the time of each one's first claim.

    def add(self, posts: pl.DataFrame, claims: pl.DataFrame, base: int) -> None:
        """Take the claims of weighed posts that begin at row `base` of the story."""
        fresh = np.flatnonzero(posts["weight"].to_numpy().take(claims["row"].to_numpy()) >= STALE)
        times = posts["seconds"].to_numpy().take(claims["row"].to_numpy().take(fresh[::BATCH]))
        groups = (np.arange(len(fresh)) // BATCH << 16) + claims["rule"].to_numpy().take(fresh)
        claims = claims[fresh.take(groups.argsort(kind="stable"))]
        of_posts = posts.select("voice", "copy", "spots", "left", "right", "score", time="seconds")
        found = claims.hstack(of_posts[claims["row"]])
        found = found.with_columns(pl.col("row").cast(pl.Int64) + base)
        batches = found.select("rule", *Claim.__struct_fields__).iter_slices(BATCH)
        self._batches += zip(times.tolist(), batches, strict=True)

    def due(self, now: float) -> Iterator[tuple[int, list[Claim]]]:
        """The claims before this time and some after it, in time order for each rule, with the rule's number."""
        while self._batches and self._batches[0][0] < now:
            rules, *columns = self._batches.popleft()[1].get_columns()
            claims = list(map(Claim, *map(values_of, columns)))
            yield from ((rule, claims[span]) for rule, span in runs(rules.to_numpy()))


def values_of(column: pl.Series) -> Sequence[Any]:
    if column.dtype != pl.List:
        return column.to_list()
    spans, sizes = flattened(column)
    return as_tuples(plain_spans(spans), sizes)
