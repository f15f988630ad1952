"""How many posts each story had over time, finely enough to zoom in on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from fourw_kg.archive import Folder
from fourw_ontology.story import Story

STEPS = (5, 10, 30, 60, 300, 900, 3600, 21600, 86400)  # Seconds. Each divides the next.
MOST_BINS = 60_000  # For the whole page, which is enough for a week in steps of 30 seconds.
FEWEST_BINS = 1_500  # For each story, however many share the page.


@dataclass(frozen=True, slots=True)
class Volume:
    """Counts of posts in bins of `step` seconds. Only bins with posts are listed, so a gap of years costs nothing."""

    begin: datetime
    end: datetime
    step: int
    gaps: list[int]  # Steps from each bin to the next, the first from 1970.
    counts: list[int]


def volumes(folder: Folder, stories: Sequence[Story], since: datetime | None, until: datetime | None) -> list[Volume]:
    """Each story's volume within the period."""
    periods = [(max(story.begin, since or story.begin), min(story.end, until or story.end)) for story in stories]
    counted = pl.collect_all(
        folder.posts(story.name)
        .filter(pl.col("time").is_between(*(pl.lit(end).dt.convert_time_zone("UTC") for end in period)))
        .group_by(second=pl.col("time").dt.epoch("s") // STEPS[0] * STEPS[0])
        .len()
        for story, period in zip(stories, periods, strict=True)
    )
    budget = max(FEWEST_BINS, MOST_BINS // max(len(stories), 2))
    return [_binned(counts, period, budget) for counts, period in zip(counted, periods, strict=True)]


def _binned(counts: pl.DataFrame, period: tuple[datetime, datetime], budget: int) -> Volume:
    step = next((step for step in STEPS if (counts["second"] // step).n_unique() <= budget), STEPS[-1])
    bins = counts.group_by(bin=pl.col("second") // step).agg(pl.col("len").sum()).sort("bin")
    gaps = bins["bin"] - bins["bin"].shift(fill_value=0)
    return Volume(*period, step, gaps.to_list(), bins["len"].to_list())
