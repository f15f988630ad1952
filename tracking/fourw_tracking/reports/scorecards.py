"""Weigh the signs of a finding, by the points in `scorecards.toml`. Each scorecard is a logistic regression."""

import tomllib
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

FILE = Path(__file__).with_name("scorecards.toml")

Signs = Mapping[str, float]


@cache
def scorecards() -> dict[str, Signs]:
    return tomllib.loads(FILE.read_text("utf-8"))


def chance(signs: Signs, points: Signs) -> float:
    """
    >>> round(chance({"cited": True, "short": 0.5}, {"start": -1, "cited": 3, "short": -2}), 2)
    0.73
    """
    return 1 / (1 + exp(-points["start"] - sum(points[name] * value for name, value in signs.items())))
