"""Posts in order of time with no key twice, spilled to disk when there are too many to sort at once."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import polars as pl

from ..table import SCHEMA, widened
from .limits import MB

HELD = 192 * MB  # About a million short posts.
_GROUPS = 100  # Row groups to a run. Polars reads only those that overlap a range of time.


class Store:
    """Takes batches in any order. Once closed, it gives the same table however they came."""

    def __init__(self) -> None:
        self.added = self.count = self._held_size = 0
        self.columns = {"key", "time"}  # Those that say something.
        self.files: list[Path] = []  # Once closed, the table in order, if it was spilled. All have the same columns.
        self._held: list[pl.DataFrame] = []
        self._runs: list[Path] = []
        self._starts: list[datetime] = []  # Of the row groups.

    def add(self, batch: pl.DataFrame) -> None:
        # Columns that say nothing cost as much to hold and sort as those that do.
        batch = batch.select(column.name for column in batch if column.count() or column.name in ("key", "time"))
        self.added += batch.height
        self.columns.update(batch.columns)
        self._held.append(batch)
        self._held_size += int(batch.estimated_size()) + 16 * batch.height * batch.dtypes.count(pl.String())
        if self._held_size >= HELD and batch.height:
            self._spill()

    def close(self) -> None:
        if not self._runs:
            self._held = [in_order(pl.concat(self._held, how="diagonal"))]
            self.count = self._held[0].height
            return
        if sum(map(len, self._held)):
            self._spill()
        self._held = []
        for posts in self._merged():
            self.files.append(self._folder / f"{len(self.files)}.arrow")
            widened(posts).select(name for name in SCHEMA if name in self.columns).write_ipc(self.files[-1])
            self.count += posts.height
        for run in self._runs:
            run.unlink()

    def ranges(self) -> Iterator[pl.DataFrame]:
        """The table, one range of time after another."""
        yield from map(widened, self._held)
        yield from (widened(pl.read_ipc(path.read_bytes())) for path in self.files)

    def _spill(self) -> None:
        run, self._held, self._held_size = in_order(pl.concat(self._held, how="diagonal")), [], 0
        size = run.height // _GROUPS + 1
        self._starts += run["time"].gather_every(size).to_list()
        self._runs.append(self._folder / f"{len(self._runs)}.parquet")
        run.write_parquet(self._runs[-1], compression="lz4", row_group_size=size)

    def _merged(self) -> Iterator[pl.DataFrame]:
        """A quarter of a run at a time, since Polars' own sort holds the whole table in memory."""
        runs = pl.concat((pl.scan_parquet(run, glob=False) for run in self._runs), how="diagonal")
        time, digest = pl.col("time"), pl.col("key").hash()
        # Two exports may give one post different times, and so put it in different ranges.
        digests = runs.select(digest).collect(engine="streaming").to_series().sort()
        repeats = digests.filter(digests == digests.shift())
        copies = runs.filter(digest.is_in(repeats.implode())).group_by("key").agg(first=time.min(), last=time.max())
        firsts = copies.filter(pl.col("first") < pl.col("last")).select("key", "first").collect(engine="streaming")
        cuts = sorted(set(sorted(self._starts)[:: _GROUPS // 4]))
        for since, until in pairwise([*cuts, None]):
            posts = runs.filter(time >= since, time < until if until else True).collect()
            posts = posts.join(firsts, on="key", how="left").filter(time == pl.coalesce("first", time)).drop("first")
            if posts.height:
                yield in_order(posts)

    @cached_property
    def _folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="fourw-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return folder


def in_order(posts: pl.DataFrame) -> pl.DataFrame:
    """Sort by time and key. Of the copies of a post, keep the earliest, and of those the fullest."""
    fullness = -pl.col("text").str.len_bytes().cast(pl.Int64), pl.sum_horizontal(pl.all().is_null())
    rest = [name for name in SCHEMA if name in posts.columns and name not in ("key", "time")]
    return posts.sort("time", "key", *fullness, *rest).filter(pl.col("key").is_first_distinct())
