"""Fragmented MMR (Mamo, 2019, sections 4.4 and 5.4): MMR with the bursting keywords as its query."""

from collections.abc import Sequence
from itertools import islice, takewhile

from fourw_tracking.bursts.flare import cosine
from fourw_tracking.moments.summarise.mmr import Vector, by_gain

MOST_TEXTS = 25
RELEVANCE = 0.5


def fmmr(relevance: Sequence[float], vectors: Sequence[Vector], most: int, keywords: Vector) -> list[int]:
    """Choose the texts that best cover the keywords, and stop when one more would only repeat.

    >>> fmmr([0.9, 0.8, 0.7], [{2: 1.0}, {1: 1.0}, {1: 1.0}], 2, {1: 0.8})
    [1]
    """
    worth = shortlist(relevance, vectors, keywords)
    places = list(worth)
    gains = islice(by_gain(list(worth.values()), [vectors[place] for place in places], RELEVANCE), most)
    chosen = [*islice(gains, 1), *takewhile(lambda pair: pair[1] > 0, gains)]
    return [places[index] for index, _ in chosen]


def shortlist(relevance: Sequence[float], vectors: Sequence[Vector], keywords: Vector) -> dict[int, float]:
    """The best texts, in order, each with its quality times its likeness to the keywords."""
    places = sorted(range(len(relevance)), key=lambda place: -relevance[place])[:MOST_TEXTS]
    return {place: relevance[place] * cosine(vectors[place], keywords) for place in places}
