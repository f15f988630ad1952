"""The network of participants alone, which centrality, communities and paths share."""

from collections.abc import Sequence

import networkx as nx

from fourw_kg.names import everyone
from fourw_kg.network import parts
from fourw_ontology.story import Story


def company(stories: Sequence[Story]) -> "nx.Graph[int]":
    """All the edges between two participants as one tie. Nodes have a `participant`; nodes and ties have `moments`.

    Nodes are numbered in order of IRI, as sets of strings would make the algorithms differ from run to run.
    """
    people, (nodes, edges) = everyone(stories), parts(stories)
    number = {iri: index for index, iri in enumerate(sorted(nodes.keys() & people.keys()))}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from((n, {"participant": people[iri], "moments": nodes[iri].moments}) for iri, n in number.items())
    for edge, moments in edges.items():
        if edge.source in number and edge.target in number:
            pair = number[edge.source], number[edge.target]
            tie = graph.get_edge_data(*pair, {"weight": 0, "moments": []})
            # Two who act on each other are also named together, which is the edge with all of their moments.
            graph.add_edge(*pair, weight=tie["weight"] + len(moments), moments=max(tie["moments"], moments, key=len))
    return graph
