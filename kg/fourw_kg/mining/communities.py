"""Communities of participants."""

from collections.abc import Sequence

import networkx as nx
import polars as pl

from fourw_kg.mining.company import company
from fourw_kg.network import statuses
from fourw_kg.tables import TEXTS, table
from fourw_ontology.story import Story


def communities(stories: Sequence[Story]) -> pl.DataFrame:
    """Each participant's community by the seeded Louvain method (Blondel et al. 2008), numbered from the largest.

    `inside` and `outside` count the times that they are named with someone in it, and with someone else.
    """
    graph = company(stories)
    groups = sorted(nx.community.louvain_communities(graph, seed=0), key=lambda group: (-len(group), min(group)))
    cells = []
    for number, group in enumerate(groups, 1):
        for node in group:
            who, moments = graph.nodes[node]["participant"], graph.nodes[node]["moments"]
            inside = sum(tie["weight"] for other, tie in graph[node].items() if other in group)
            outside = graph.degree(node, weight="weight") - inside
            cells.append((number, who.name, who.kind, inside, outside, statuses(moments), who.iri))
    return table(
        cells, community=int, name=str, kind=str, inside=int, outside=int, statuses=TEXTS, participant=str
    ).sort("community", -pl.col("inside"), "name", "participant")
