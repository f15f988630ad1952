"""How many posts each story had over time, finely enough to zoom in on."""

from dataclasses import dataclass
from datetime import UTC, datetime

import polars as pl

from fourw_kg.archive import Folder
from fourw_kg.selection import Selection
from fourw_ontology.story import Story

STEPS = (5, 10, 30, 60, 300, 900, 3600, 21600, 86400)  # Seconds. Each divides the next.


@dataclass(frozen=True, slots=True)
class Volume:
    """Counts of posts in bins of `step` seconds. Only bins with posts are listed, so a gap of years costs nothing."""

    begin: datetime
    end: datetime
    step: int
    gaps: list[int]  # Steps from each bin to the next, the first from 1970.
    counts: list[int]


def volume(folder: Folder, story: Story, period: Selection, budget: int) -> Volume:
    """The story's volume within the period, in the finest step that needs no more bins than the budget."""
    begin = max(story.begin, period.since or story.begin).astimezone(UTC)
    end = min(story.end, period.until or story.end).astimezone(UTC)
    counts = (
        folder.posts(story.name)
        .filter(pl.col("time").is_between(begin, end))
        .group_by(second=pl.col("time").dt.epoch("s") // STEPS[0] * STEPS[0])
        .len()
        .collect()
    )
    step = next((step for step in STEPS if (counts["second"] // step).n_unique() <= budget), STEPS[-1])
    bins = counts.group_by(bin=pl.col("second") // step).agg(pl.col("len").sum()).sort("bin")
    gaps = bins["bin"] - bins["bin"].shift(fill_value=0)
    return Volume(begin, end, step, gaps.to_list(), bins["len"].to_list())
