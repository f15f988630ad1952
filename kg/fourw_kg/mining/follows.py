"""What tends to follow what."""

from collections.abc import Sequence

import polars as pl

from fourw_kg.tables import TIME, table
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story


def follows(stories: Sequence[Story], minutes: float) -> pl.DataFrame:
    """For two kinds of moment, how often the first had the second soon after it in its story.

    These are two-event episode rules (Mannila et al. 1997). Lift divides a rule's share by the share of all moments
    that had the second soon after. A moment with no action counts as talk of each of its concepts.
    """
    if not minutes > 0:
        raise FourwError("The time within which a moment follows must be more than 0 minutes.")
    cells = [
        (story.name, m.iri, m.begin, m.status, kind) for story in stories for m in story.moments for kind in _kinds(m)
    ]
    moments = table(cells, story=str, moment=str, time=TIME, status=str, first=str).sort("time")
    later = moments.select("story", then="first", then_time="time", then_status="status")
    pairs = (
        moments.join(later.select("story", "then").unique(), on="story")
        .sort("time")
        .join_asof(
            later,
            left_on="time",
            right_on="then_time",
            by=["story", "then"],
            strategy="forward",
            allow_exact_matches=False,
            check_sortedness=False,
        )
        .with_columns(seconds=(pl.col("then_time") - pl.col("time")).dt.total_microseconds() / 1e6)
        .filter(pl.col("seconds") <= 60 * minutes)
    )
    usual = pairs.group_by("then").agg(usual=pl.col("moment").n_unique() / moments["moment"].n_unique())
    share = pl.col("times") / pl.col("of")
    return (
        pairs.group_by("first", "then")
        .agg(
            times=pl.len().cast(pl.Int64),
            median_seconds=pl.col("seconds").median(),
            statuses=pl.col("status").append(pl.col("then_status")).unique().sort(),
        )
        .join(moments.group_by("first").agg(of=pl.len().cast(pl.Int64)), on="first")
        .join(usual, on="then")
        .select(
            "first",
            "then",
            "times",
            "of",
            share.alias("share"),
            (share / pl.col("usual")).alias("lift"),
            "median_seconds",
            "statuses",
        )
        .sort(-pl.col("times"), -pl.col("lift"), "first", "then")
    )


def _kinds(moment: Moment) -> list[str]:
    return [moment.action.label] if moment.action else [f"Talk of {concept.name}" for concept in moment.concepts]
