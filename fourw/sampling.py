"""Even samples of a story's posts, for the steps that need not see them all."""

from datetime import datetime
from typing import NamedTuple

import polars as pl

from fourw_tracking.prepare import CHUNK
from fourw_tracking.table import compact

DEPICT_SAMPLE = 20_000
MOST_KEPT = 8 * DEPICT_SAMPLE


class Span(NamedTuple):
    """What the Finish step is told of the posts as a whole."""

    begin: datetime
    end: datetime
    posts: int
    sample: pl.DataFrame


class Sampler:
    """Keeps the time and text of every post, then of every second, and so on, as more posts go by."""

    def __init__(self) -> None:
        self.posts, self.every = 0, 1
        self.kept: list[pl.DataFrame] = []

    def add(self, posts: pl.DataFrame) -> None:
        self.end: datetime = posts["time"][-1]
        while self.posts + posts.height > self.every * MOST_KEPT:
            self.every *= 2
            self.kept = [pl.concat(self.kept).gather_every(2)] if self.kept else []
        kept = posts.select("time", "text").gather_every(self.every, -self.posts % self.every)
        self.kept.append(compact(kept) if self.every > 1 else kept)
        self.posts += posts.height

    def span(self) -> Span:
        kept = pl.concat(self.kept)
        sample = kept.gather_every(-(-kept.height // DEPICT_SAMPLE))
        return Span(sample["time"][0], self.end, self.posts, sample)


def spread(posts: pl.DataFrame | pl.LazyFrame, size: int) -> pl.DataFrame:
    """At most `size` posts, evenly spread."""
    table, count = posts.lazy(), height(posts.lazy())
    every = -(-count // size)
    batch = every * (CHUNK // every + 1)
    parts = (table.slice(start, batch).collect() for start in range(0, count, batch))
    return pl.concat(compact(part.gather_every(every)) for part in parts)


def height(table: pl.LazyFrame) -> int:
    return int(table.select(pl.len()).collect().item())
