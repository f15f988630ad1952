"""Maximal Marginal Relevance (Carbonell and Goldstein, 1998)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from fourw_tracking.bursts.flare import cosine

Vector = Mapping[int, float]

RELEVANCE = 0.7  # The weight of relevance, against that of adding something new.


def mmr(relevance: Sequence[float], vectors: Sequence[Vector], most: int, keywords: Vector) -> list[int]:
    """Choose texts one at a time: each is the most relevant, less its likeness to those already chosen.

    >>> mmr([0.9, 0.85, 0.6], [{1: 1.0}, {1: 1.0}, {2: 1.0}], 2, {})
    [0, 2]
    """
    return [place for place, _ in islice(by_gain(relevance, vectors, RELEVANCE), most)]


def by_gain(relevance: Sequence[float], vectors: Sequence[Vector], weight: float) -> Iterator[tuple[int, float]]:
    """Each text in the order that MMR would choose them, with what choosing it gains."""
    likeness = dict.fromkeys(range(len(relevance)), 0.0)
    while likeness:
        gains = {place: weight * relevance[place] - (1 - weight) * like for place, like in likeness.items()}
        best = max(gains, key=gains.__getitem__)
        yield best, gains[best]
        del likeness[best]
        likeness = {place: max(like, cosine(vectors[place], vectors[best])) for place, like in likeness.items()}
