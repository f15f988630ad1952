"""How two stories or periods differ."""

from collections import defaultdict
from collections.abc import Sequence
from math import log

import polars as pl

from fourw_kg.mining.features import Feature, features
from fourw_kg.names import everyone, unknown
from fourw_kg.network import statuses
from fourw_kg.selection import Selection
from fourw_kg.tables import TEXTS, table
from fourw_kg.times import parse_time
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story


def side(given: str, names: Sequence[str], timezone: str | None) -> Selection:
    """What a story's name, or a period written `SINCE..UNTIL`, selects."""
    if given in names:
        return Selection(stories=(given,))
    since, dots, until = given.partition("..")
    if not dots:
        raise unknown("story", given, names, "stories")
    return Selection(
        since=parse_time(since, timezone) if since else None,
        until=parse_time(until, timezone, end=True) if until else None,
    )


def compare(first: Sequence[Story], second: Sequence[Story]) -> pl.DataFrame:
    """The share of each side's moments that hold each participant, action and concept, surest difference first.

    Sureness is the log-likelihood ratio G² (Dunning 1993): chance alone gives more than 3.84 one time in twenty.
    """
    people = everyone([*first, *second])
    holding: dict[Feature, tuple[list[Moment], list[Moment]]] = defaultdict(lambda: ([], []))
    totals = []
    for index, stories in enumerate((first, second)):
        moments = [moment for story in stories for moment in story.moments]
        if not moments:
            raise FourwError(
                f"The {('first', 'second')[index]} story or period has no moments. Widen it or the filters."
            )
        totals.append(len(moments))
        for moment in moments:
            for feature in features(moment, people):
                holding[feature][index].append(moment)
    cells = [
        (
            *(feature.name, feature.kind, len(one), len(two), len(one) / totals[0], len(two) / totals[1]),
            *(_g2(len(one), len(two), totals[0], totals[1]), statuses(one + two), feature.participant),
        )
        for feature, (one, two) in holding.items()
    ]
    return table(
        cells, name=str, kind=str, first=int, second=int, first_share=float, second_share=float, g2=float,
        statuses=TEXTS, participant=str,
    ).sort(-pl.col("g2"), "kind", "name", "participant")  # fmt: skip


def _g2(one: int, two: int, of_one: int, of_two: int) -> float:
    share = (one + two) / (of_one + of_two)
    cells = [
        (one, of_one * share),
        (two, of_two * share),
        (of_one - one, of_one * (1 - share)),
        (of_two - two, of_two * (1 - share)),
    ]
    return max(0.0, 2 * sum(seen * log(seen / expected) for seen, expected in cells if seen))
