"""The network as pyvis describes it to vis-network. The page picks what to draw from it, and where."""

from collections.abc import Mapping, Sequence
from typing import Any

from fourw_kg.network import NAMED_TOGETHER, NAMED_WITH, parts
from fourw_ontology.story import Story

SHAPES = {
    "person": "dot",
    "organisation": "square",
    "place": "triangle",
    "action": "diamond",
    "concept": "hexagon",
    "unknown": "triangleDown",
}
OPTIONS = {
    "autoResize": False,
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False, "randomSeed": 1},
    "edges": {"smooth": False, "chosen": False, "arrowStrikethrough": False},
    "nodes": {"chosen": False},
    "interaction": {"hover": True, "selectConnectedEdges": False, "hoverConnectedEdges": False},
}


def drawing(stories: Sequence[Story], numbers: Mapping[str, int]) -> dict[str, Any]:
    """Nodes, edges and options. Each node and edge lists its moments by their `numbers`."""
    from pyvis.network import Network

    nodes, edges = parts(stories)
    ids = {iri: number for number, iri in enumerate(nodes)}
    network = Network(directed=True)
    for iri, (label, kind, moments) in nodes.items():
        network.add_node(
            ids[iri], label, SHAPES[kind], group=kind, iri=iri, moments=[numbers[moment.iri] for moment in moments]
        )
    network.node_ids = network.node_map  # pyvis searches this list twice for every edge.
    for (source, target, relation), moments in edges.items():
        look = {"dashes": True, "arrows": ""} if relation in (NAMED_TOGETHER, NAMED_WITH) else {}
        network.add_edge(
            ids[source], ids[target], kind=relation, moments=[numbers[moment.iri] for moment in moments], **look
        )
    return {"nodes": network.nodes, "edges": network.edges, "options": OPTIONS}
