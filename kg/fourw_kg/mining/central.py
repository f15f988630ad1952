"""Central participants."""

from collections.abc import Sequence

import networkx as nx
import polars as pl

from fourw_kg.mining.company import company
from fourw_kg.network import statuses
from fourw_kg.tables import TEXTS, table
from fourw_ontology.story import Story

EXACT_UP_TO = 300
"""With more participants than this, betweenness is estimated from a seeded sample."""
_SAMPLE = 100


def central(stories: Sequence[Story]) -> pl.DataFrame:
    """Participants by strength: the weight of their edges to other participants (Barrat et al. 2004).

    Betweenness is the share of the shortest paths between the others that pass through them (Freeman 1977).
    """
    graph = company(stories)
    between = nx.betweenness_centrality(graph, k=_SAMPLE if len(graph) > EXACT_UP_TO else None, seed=0)
    cells = [
        (
            *(
                data["participant"].name,
                data["participant"].kind,
                graph.degree(node, weight="weight"),
                graph.degree(node),
            ),
            *(between[node], len(data["moments"]), statuses(data["moments"]), data["participant"].iri),
        )
        for node, data in graph.nodes(data=True)
    ]
    return table(
        cells, name=str, kind=str, strength=int, others=int, betweenness=float, moments=int, statuses=TEXTS,
        participant=str,
    ).sort(-pl.col("strength"), -pl.col("betweenness"), "name", "participant")  # fmt: skip
