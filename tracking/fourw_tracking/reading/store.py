"""Posts in order of time with no key twice, spilled to disk when there are too many to sort at once."""

import shutil
import weakref
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from ..table import SCHEMA

HELD = 400_000  # Posts in memory while reading, and in each range of time that is sorted.
_MARK_EVERY = 200  # One time in so many is remembered, to cut the ranges by.


class Store:
    """Takes batches in any order. Once closed, it gives the same table however they came."""

    def __init__(self) -> None:
        self.added = 0
        self.count = 0
        self._held = [SCHEMA.to_frame()]
        self._held_rows = 0
        self._runs: list[Path] = []
        self._marks: list[pl.Series] = []
        self._firsts = pl.DataFrame()

    def add(self, batch: pl.DataFrame) -> None:
        self.added += batch.height
        self._held.append(batch)
        self._held_rows += batch.height
        if self._held_rows >= HELD:
            self._spill()

    def close(self) -> None:
        if not self._runs:
            self._held = [in_order(pl.concat(self._held))]
            self.count = self._held[0].height
            return
        self._spill()
        # Two exports may give one post different times, and so put it in different ranges. Find those by hash.
        digest = pl.col("key").hash().alias("digest")
        digests = pl.concat(pl.read_parquet(run, columns=["key"]).select(digest) for run in self._runs)["digest"].sort()
        repeats = digests.filter(digests == digests.shift())
        self.count = len(digests) - len(repeats)
        copies = (
            pl.scan_parquet(self._runs)
            .select(digest, "time")
            .join(repeats.unique().to_frame().lazy(), on="digest", how="semi")
        )
        spans = copies.group_by("digest").agg(first=pl.col("time").min(), last=pl.col("time").max())
        self._firsts = spans.filter(pl.col("first") < pl.col("last")).drop("last").collect()

    def ranges(self) -> Iterator[pl.DataFrame]:
        """The table, one range of time after another."""
        if not self._runs:
            yield self._held[0]
            return
        step = max(HELD // _MARK_EVERY, 1)
        cuts = pl.concat(self._marks).sort().gather_every(step, step).unique(maintain_order=True).to_list()
        time = pl.col("time")
        for since, until in zip([None, *cuts], [*cuts, None], strict=True):
            scan = pl.scan_parquet(self._runs)
            scan = scan.filter(time >= since) if since else scan
            posts = (scan.filter(time < until) if until else scan).collect()
            if self._firsts.height:
                posts = posts.join(self._firsts, left_on=pl.col("key").hash(), right_on="digest", how="left")
                posts = posts.filter(pl.col("first").is_null() | (time == pl.col("first"))).select(SCHEMA.names())
            yield in_order(posts)

    def _spill(self) -> None:
        import tempfile

        if self._runs:
            folder = self._runs[0].parent
        else:
            folder = Path(tempfile.mkdtemp(prefix="fourw-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        run = pl.concat(self._held)
        run = run if run["time"].is_sorted() else run.sort("time")
        self._held, self._held_rows = [SCHEMA.to_frame()], 0
        self._marks.append(run["time"].gather_every(_MARK_EVERY))
        self._runs.append(folder / f"{len(self._runs)}.parquet")
        run.write_parquet(self._runs[-1], compression="lz4", row_group_size=10_000)


def in_order(posts: pl.DataFrame) -> pl.DataFrame:
    """Sort by time and key. Of the copies of a post, keep the earliest, and of those the fullest."""
    repeated = posts["key"].is_duplicated()
    if repeated.any():
        copies = posts.with_row_index("row").filter(repeated)
        length = pl.col("text").str.len_bytes().cast(pl.Int64)
        stated = [name for name in posts.columns if name not in ("key", "time") and copies[name].count()]
        ranked = copies.select(
            "row", "key", "time", *stated, shortness=-length, gaps=pl.sum_horizontal(pl.all().is_null())
        )
        best = ranked.sort("time", "shortness", "gaps", *stated).filter(pl.col("key").is_first_distinct())
        posts = posts.filter((~repeated).scatter(best["row"], True))
    return posts.sort("time", "key")
