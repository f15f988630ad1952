"""Cluster terms into concepts (Mamo, 2023, section 5.2)."""

from itertools import chain
from math import ceil

import networkx as nx
import numpy as np

from fourw_understanding.evate.association import Matrix

STRONGEST = 0.05  # The share of all pairs that are joined. Among few terms, there is a pair for each.


def term_graph(association: Matrix) -> "nx.Graph[int]":
    """Join the terms that take the largest shares of each other's association."""
    others = association * (1 - np.eye(len(association)))
    shares = others / np.maximum(others.sum(axis=1, keepdims=True), 1e-12)
    weights = (shares + shares.T) / 2
    pairs = np.triu_indices(len(weights), 1)
    least = np.sort(weights[pairs])[-max(ceil(STRONGEST * len(pairs[0])), len(weights)) :][0]
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from(
        (int(first), int(second), float(weight))
        for first, second, weight in zip(*pairs, weights[pairs], strict=True)
        if weight >= least and weight > 0
    )
    return graph


def clusters(graph: "nx.Graph[int]", count: int) -> list[list[int]]:
    """Cut the graph by Girvan-Newman until it has at least `count` parts. Each part, and the list, is in order."""

    def busiest(rest: "nx.Graph[int]") -> tuple[int, int]:
        betweenness = nx.edge_betweenness_centrality(rest, weight="weight")
        return max(betweenness, key=betweenness.__getitem__)

    cuts = chain([tuple(nx.connected_components(graph))], nx.community.girvan_newman(graph, busiest))
    parts = next(parts for parts in cuts if len(parts) >= min(count, len(graph)))
    return sorted(sorted(part) for part in parts)


def namers(group: list[int], ties: Matrix) -> list[int]:
    """The two terms of a group with the strongest tie, or its first if none are tied.

    >>> namers([0, 1, 2], np.array([[0, 1, 1], [1, 0, 3], [1, 3, 0]])), namers([1, 2], np.zeros((3, 3)))
    ([1, 2], [1])
    """
    pair = divmod(int(ties[np.ix_(group, group)].argmax()), len(group))
    return sorted({group[place] for place in pair})
