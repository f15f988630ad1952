"""Posts in order of time with no key twice, spilled to disk when there are too many to sort at once."""

import shutil
import weakref
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ..table import SCHEMA, widened
from .limits import MB

HELD = 192 * MB  # About a million short posts.
_SLICES = 50  # Files to a sorted run. A range of time reads only the files that overlap it.
_DIGEST = pl.col("key").hash().alias("digest")  # Good within one process, which is all that is needed.


class _Slice(NamedTuple):
    first: datetime
    last: datetime
    path: Path


class Store:
    """Takes batches in any order. Once closed, it gives the same table however they came."""

    def __init__(self) -> None:
        self.added = 0
        self.count = 0
        self.columns = {"key", "time"}  # Those that say something.
        self._held = [_narrow(SCHEMA.to_frame())]
        self._held_size = 0
        self._slices: list[_Slice] = []
        self._digests: list[pl.Series] = []
        self._firsts = pl.DataFrame()

    @property
    def is_held(self) -> bool:
        return not self._slices

    def add(self, batch: pl.DataFrame) -> None:
        batch = _narrow(batch)
        self.added += batch.height
        self.columns.update(batch.columns)
        self._held.append(batch)
        self._held_size += int(batch.estimated_size()) + 16 * batch.height * batch.dtypes.count(pl.String())
        if self._held_size >= HELD:
            self._spill()

    def close(self) -> None:
        if not self._slices:
            self._held = [in_order(pl.concat(self._held, how="diagonal"))]
            self.count = self._held[0].height
            return
        self._spill()
        repeats, self._digests = repeats_among(pl.concat(self._digests)), []
        self.count = self.added - len(repeats)
        if len(repeats):
            # Two exports may give one post different times, and so put it in different ranges.
            times = pl.concat(pl.scan_ipc(each.path).select(_DIGEST, "time") for each in self._slices)
            copies = times.join(repeats.unique().to_frame().lazy(), on="digest", how="semi")
            spans = copies.group_by("digest").agg(first=pl.col("time").min(), last=pl.col("time").max())
            self._firsts = spans.filter(pl.col("first") < pl.col("last")).drop("last").collect(engine="streaming")

    def ranges(self) -> Iterator[pl.DataFrame]:
        """The table, one range of time after another."""
        if not self._slices:
            yield widened(self._held[0])
            return
        cuts = sorted(set(sorted(each.first for each in self._slices)[:: _SLICES // 2]))
        end = max(each.last for each in self._slices) + datetime.resolution
        time = pl.col("time")
        for since, until in zip(cuts, [*cuts[1:], end], strict=True):
            overlapping = (each.path for each in self._slices if each.first < until and each.last >= since)
            parts = (
                pl.read_ipc(path.read_bytes()).filter(time.is_between(since, until, "left")) for path in overlapping
            )
            posts = pl.concat(parts, how="diagonal")
            if self._firsts.height:
                posts = posts.with_columns(_DIGEST).join(self._firsts, on="digest", how="left")
                posts = posts.filter(pl.col("first").is_null() | (time == pl.col("first"))).drop("digest", "first")
            yield widened(in_order(posts))

    def _spill(self) -> None:
        import tempfile

        if self._slices:
            folder = self._slices[0].path.parent
        else:
            folder = Path(tempfile.mkdtemp(prefix="fourw-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        run = pl.concat(self._held, how="diagonal")
        self._held, self._held_size = [_narrow(SCHEMA.to_frame())], 0
        self._digests.append(run.select(_DIGEST).to_series())
        for part in (run if run["time"].is_sorted() else run.sort("time")).iter_slices(run.height // _SLICES + 1):
            self._slices.append(_Slice(part["time"][0], part["time"][-1], folder / f"{len(self._slices)}.arrow"))
            part.write_ipc(self._slices[-1].path)


def in_order(posts: pl.DataFrame) -> pl.DataFrame:
    """Sort by time and key. Of the copies of a post, keep the earliest, and of those the fullest."""
    # There are no nulls, but asking for them last makes Polars sort in a quicker way.
    order = posts.select(pl.arg_sort_by("time", "key", nulls_last=True)).to_series()
    if len(repeats := repeats_among(digests := posts["key"].hash())):
        repeated = digests.is_in(repeats.implode())
        copies = posts.filter(repeated).with_columns(row=repeated.arg_true())
        ranked = copies.with_columns(
            shortness=-pl.col("text").str.len_bytes().cast(pl.Int64), gaps=pl.sum_horizontal(pl.all().is_null())
        )
        rest = [name for name in SCHEMA if name in posts.columns and name not in ("key", "time")]
        best = ranked.sort("time", "shortness", "gaps", *rest).filter(pl.col("key").is_first_distinct())
        order = order.filter((~repeated).scatter(best["row"], True)[order])
    return pl.DataFrame([column.rechunk()[order] for column in posts])


def repeats_among(digests: pl.Series) -> pl.Series:
    """Each digest, once for each time that it comes again."""
    ordered = np.sort(digests.to_numpy())
    return pl.Series(digests.name, ordered[1:][ordered[1:] == ordered[:-1]])


def _narrow(posts: pl.DataFrame) -> pl.DataFrame:
    """Without the columns that say nothing, which cost as much to hold and sort as those that do."""
    return posts.select(column.name for column in posts if column.count() or column.name in ("key", "time"))
