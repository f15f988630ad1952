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
    """Participants by the moments in which they act or are acted on, and then by strength.

    Strength is the weight of their edges to other participants (Barrat et al. 2004). Betweenness is the share of the
    shortest paths between the others that pass through them (Freeman 1977).
    """
    graph = company(stories)
    between = nx.betweenness_centrality(graph, k=_SAMPLE if len(graph) > EXACT_UP_TO else None, seed=0)
    cells = []
    for node, data in graph.nodes(data=True):
        who, moments = data["participant"], data["moments"]
        acts = sum(who.iri in (moment.agent, moment.patient) for moment in moments)
        ties = graph.degree(node, weight="weight"), graph.degree(node), between[node]
        cells.append((who.name, who.kind, acts, *ties, len(moments), statuses(moments), who.iri))
    return table(
        cells, name=str, kind=str, acts=int, strength=int, others=int, betweenness=float, moments=int, statuses=TEXTS,
        participant=str,
    ).sort(-pl.col("acts"), -pl.col("strength"), -pl.col("betweenness"), "name", "participant")  # fmt: skip
