"""Maximal Marginal Relevance (Carbonell and Goldstein, 1998)."""

from collections.abc import Mapping, Sequence

from fourw_tracking.flare import cosine

RELEVANCE = 0.7  # The weight of relevance, against that of adding something new.


def mmr(relevance: Sequence[float], vectors: Sequence[Mapping[int, float]], most: int) -> list[int]:
    """Choose texts one at a time: each is the most relevant, less its likeness to those already chosen.

    >>> mmr([0.9, 0.85, 0.6], [{1: 1.0}, {1: 1.0}, {2: 1.0}], 2)
    [0, 2]
    """
    chosen: list[int] = []

    def gain(place: int) -> float:
        likeness = max((cosine(vectors[place], vectors[other]) for other in chosen), default=0.0)
        return RELEVANCE * relevance[place] - (1 - RELEVANCE) * likeness

    while len(chosen) < min(most, len(relevance)):
        chosen.append(max((place for place in range(len(relevance)) if place not in chosen), key=gain))
    return chosen
