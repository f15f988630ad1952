"""How many posts have each list of spots. A post that spells a name twice must count once, so lists are kept whole."""

from collections.abc import Collection

import polars as pl

from fourw_tracking.names.spots import AFTER_ARTICLE, OPENS
from fourw_tracking.table import compact

LISTS = pl.Schema({"spots": pl.String(), "posts": pl.UInt32()})


class Mentions:
    """The `lists` are those of the first `merged` posts. The later posts' lists wait, one for each."""

    def __init__(self) -> None:
        self.lists, self.merged = LISTS.to_frame(), 0
        self._waiting = pl.Series("spots", dtype=pl.String)

    def receive(self, spots: pl.Series) -> None:
        self._waiting.append(spots)

    def merge(self, posts: int) -> None:
        """Count the lists of this many of the story's posts."""
        due = posts - self.merged
        self.lists, self.merged = compact(self._with(self._waiting[:due])), posts
        self._waiting = self._waiting[due:].rechunk()

    def narrow(self, spots: Collection[str]) -> None:
        """Drop all but these unmarked spots from the lists, so that most lists become one with others."""
        self.lists = narrowed(self.lists, spots)

    def among(self, spots: Collection[str]) -> dict[str, int]:
        """The count of each list, if posts had only these unmarked spots."""
        return dict(narrowed(self._with(self._waiting), spots).iter_rows())

    def _with(self, more: pl.Series) -> pl.DataFrame:
        once = more.to_frame().with_columns(posts=pl.lit(1, pl.UInt32))
        return pl.concat([self.lists, once]).group_by("spots").sum()


def narrowed(lists: pl.DataFrame, spots: Collection[str]) -> pl.DataFrame:
    spot = pl.element().str.strip_chars_start(OPENS + AFTER_ARTICLE).cast(pl.Enum(sorted(spots)), strict=False)
    kept = pl.col("spots").str.split(" ").list.eval(spot).list.drop_nulls().list.sort()
    merged = lists.lazy().group_by(kept).sum()
    return merged.with_columns(pl.col("spots").cast(pl.List(pl.String)).list.join(" ")).collect()
