"""Posts in order of time with no key twice, spilled to disk when there are too many to sort at once."""

import shutil
import weakref
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ..table import SCHEMA, widened
from .limits import MB

HELD = 192 * MB  # About a million short posts.
# Files to a sorted run. A range of time reads only those that overlap it, so runs that must be merged have many.
_FEW_SLICES, _MANY_SLICES = 8, 50
_DIGEST = pl.col("key").hash().alias("digest")  # Good within one process, which is all that is needed.


class _Slice(NamedTuple):
    first: datetime
    last: datetime
    path: Path
    height: int
    width: int


class Store:
    """Takes batches in any order. Once closed, it gives the same table however they came."""

    def __init__(self) -> None:
        self.added = 0
        self.count = 0
        self.columns = {"key", "time"}  # Those that say something.
        self.files: list[Path] = []  # Once closed, the table in order, if it was spilled. All have the same columns.
        self._held = [_narrow(SCHEMA.to_frame())]
        self._held_size = self._run_height = 0
        self._slices: list[_Slice] = []
        self._digests: list[pl.Series] = []
        self._firsts = pl.DataFrame()
        self._numbers = count()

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
        self.count = sum(each.height for each in self._slices) - len(repeats)
        if len(repeats):
            # Two exports may give one post different times, and so put it in different ranges.
            times = pl.concat(pl.scan_ipc(each.path, glob=False).select(_DIGEST, "time") for each in self._slices)
            copies = times.join(repeats.unique().to_frame().lazy(), on="digest", how="semi")
            spans = copies.group_by("digest").agg(first=pl.col("time").min(), last=pl.col("time").max())
            self._firsts = spans.filter(pl.col("first") < pl.col("last")).drop("last").collect(engine="streaming")
        self.files = self._ordered()

    def ranges(self) -> Iterator[pl.DataFrame]:
        """The table, one range of time after another."""
        if not self._slices:
            yield widened(self._held[0])
        for path in self.files:
            yield widened(pl.read_ipc(path.read_bytes()))

    def _ordered(self) -> list[Path]:
        """Merge the slices that overlap, and leave the others alone."""
        groups: list[list[_Slice]] = []
        end = datetime.min.replace(tzinfo=UTC)
        for each in sorted(self._slices):
            if each.first > end:
                groups.append([])
            groups[-1].append(each)
            end = max(end, each.last)
        files = []
        for group in groups:
            if len(group) == 1 and group[0].width == len(self.columns) and not self._firsts.height:
                files.append(group[0].path)
                continue
            for posts in self._merged(group):
                files += [self._write(part) for part in posts.iter_slices(self._run_height // _FEW_SLICES + 1)]
            for each in group:
                each.path.unlink()
        return files

    def _merged(self, slices: list[_Slice]) -> Iterator[pl.DataFrame]:
        """Slices that overlap, half a run's worth at a time."""
        step = self._run_height * len(slices) // (2 * sum(each.height for each in slices)) + 1
        cuts = sorted({each.first for each in slices[::step]})
        end, time = max(each.last for each in slices) + datetime.resolution, pl.col("time")
        for since, until in pairwise([*cuts, end]):
            overlapping = (each.path for each in slices if each.first < until and each.last >= since)
            parts = (
                pl.read_ipc(path.read_bytes()).filter(time.is_between(since, until, "left")) for path in overlapping
            )
            posts = pl.concat(parts, how="diagonal")
            if self._firsts.height:
                posts = posts.with_columns(_DIGEST).join(self._firsts, on="digest", how="left")
                posts = posts.filter(pl.col("first").is_null() | (time == pl.col("first"))).drop("digest", "first")
            yield in_order(posts)

    def _spill(self) -> None:
        run = in_order(pl.concat(self._held, how="diagonal"))
        self._held, self._held_size = [_narrow(SCHEMA.to_frame())], 0
        if not run.height:
            return
        times, self._run_height = run["time"], max(self._run_height, run.height)
        overlaps = sum(each.height for each in self._slices if each.first < times[-1] and each.last > times[0])
        size = run.height // (_MANY_SLICES if overlaps * 2 > run.height else _FEW_SLICES) + 1
        self._digests.append(run.select(_DIGEST).to_series())
        # Posts of one time stay together. The first and last times stand apart, since the next run may share one.
        cuts = pl.concat([times.gather_every(size), times[:1] + datetime.resolution, times[-1:]])
        for start, end in pairwise(sorted({*times.search_sorted(cuts, "left"), run.height})):
            path = self._write(run[start:end])
            self._slices.append(_Slice(times[start], times[end - 1], path, end - start, len(self.columns)))

    def _write(self, posts: pl.DataFrame) -> Path:
        path = self._folder / f"{next(self._numbers)}.arrow"
        widened(posts).select(name for name in SCHEMA if name in self.columns).write_ipc(path)
        return path

    @cached_property
    def _folder(self) -> Path:
        import tempfile

        folder = Path(tempfile.mkdtemp(prefix="fourw-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return folder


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
