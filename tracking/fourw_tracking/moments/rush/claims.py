"""Pattern claims that have come but whose time has not. They wait in columns, which take less memory than objects."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
from msgspec import Struct

from fourw_tracking.arrays import as_tuples, flattened, runs
from fourw_tracking.names.spans import Spans, plain_spans

STALE = 0.3  # A repost that has decayed below this is old news, and claims nothing.
BATCH = 8192  # Claims that become objects at once.


class ClaimRow(Struct, frozen=True, gc=False):
    """A row of the claim table, with what its post gives. Name spans are in lower case and without accents."""

    row: int
    time: float
    level: int
    pattern: int
    agent: Spans
    patient: Spans
    voice: str | None
    copy: int
    spans: Spans
    left: str | None
    right: str | None
    score: str | None


class Waiting:
    """Claims are kept in batches, each in order of rule and then of time."""

    def __init__(self) -> None:
        self._batches: deque[tuple[float, pl.DataFrame]] = deque()  # With the time of each one's first claim.

    def add(self, posts: pl.DataFrame, claims: pl.DataFrame, base: int) -> None:
        """Take the claims of weighed posts that begin at row `base` of the story."""
        claims = claims.filter(posts["weight"].to_numpy().take(claims["row"].to_numpy()) >= STALE)
        of_posts = posts.select("voice", "copy", "spans", "left", "right", "score", time="seconds")[claims["row"]]
        for batch in claims.hstack(of_posts).with_columns(pl.col("row").cast(pl.Int64) + base).iter_slices(BATCH):
            self._batches.append((batch["time"][0], batch[np.argsort(batch["rule"].to_numpy(), kind="stable")]))

    def due(self, now: float) -> Iterator[tuple[int, list[ClaimRow]]]:
        """The claims before this time and some after it, in time order for each rule, with the rule's number."""
        while self._batches and self._batches[0][0] < now:
            batch = self._batches.popleft()[1]
            claims = list(map(ClaimRow, *(values_of(batch[name]) for name in ClaimRow.__struct_fields__)))
            yield from ((rule, claims[own]) for rule, own in runs(batch["rule"].to_numpy()))


def values_of(column: pl.Series) -> Sequence[Any]:
    if column.dtype != pl.List:
        return column.to_list()
    spans, sizes = flattened(column)
    return as_tuples(plain_spans(spans), sizes)
