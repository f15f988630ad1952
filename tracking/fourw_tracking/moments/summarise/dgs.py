"""The Document Graph Summarizer (Mamo, 2019, sections 4.4 and 5.4): a text from each facet of a moment."""

from collections.abc import Sequence

import numpy as np

from fourw_tracking.bursts.flare import cosine
from fourw_tracking.moments.summarise.fmmr import shortlist
from fourw_tracking.moments.summarise.mmr import Vector

LEAST_SIMILARITY = 0.3
SMALLEST_FACET = 3


def dgs(relevance: Sequence[float], vectors: Sequence[Vector], most: int, keywords: Vector) -> list[int]:
    """Join texts that are alike, and take from each of the largest communities its most central, relevant text.

    >>> dgs([0.5, 0.6, 0.5, 0.9], [{1: 1.0}, {1: 1.0}, {1: 1.0}, {2: 1.0}], 2, {1: 1.0, 2: 1.0})
    [1]
    """
    import networkx as nx  # It is slow to import, and the other summarisers do without it.

    worth = shortlist(relevance, vectors, keywords)
    places = list(worth)
    if not places:
        return []
    alike = np.array([[cosine(vectors[row], vectors[column]) for column in places] for row in places])
    alike[(alike <= LEAST_SIMILARITY) | np.eye(len(places), dtype=bool)] = 0
    # Louvain stands in for Girvan-Newman, which would have to cut nearly every edge of so dense a graph.
    groups = nx.community.louvain_communities(nx.from_numpy_array(alike), seed=0)
    facets = sorted(map(sorted, groups), key=lambda facet: (-len(facet), facet))
    chosen = []
    for facet in ([facet for facet in facets if len(facet) >= SMALLEST_FACET] or facets[:1])[:most]:
        centrality = np.abs(np.linalg.eigh(alike[np.ix_(facet, facet)]).eigenvectors[:, -1])
        scores = centrality * [worth[places[index]] for index in facet]
        chosen.append(places[facet[int(scores.round(9).argmax())]])
    return chosen
