"""The network in pyvis: for a user to restyle and show, and for the page, which picks what to draw from it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import DictLoader, Environment
from pyvis.network import Network

from fourw_kg.explorer.document import asset
from fourw_kg.network import NAMED_TOGETHER, parts, statuses
from fourw_ontology.story import Story

ENOUGH = 3  # With this many edges of action, those of being named together are left out unless asked for.
LOOKS = {
    "person": ("dot", "#2a67a3"),
    "organisation": ("square", "#c08416"),
    "place": ("triangle", "#1f7f63"),
    "action": ("diamond", "#b8321f"),
    "unknown": ("triangleDown", "#857a9e"),
}


def drawing(stories: Sequence[Story], named: bool | None = None) -> Network:
    """Nodes and edges have their `moments`. With `named`, it has the edges between those named together."""
    nodes, edges = parts(stories)
    acts = {edge: moments for edge, moments in edges.items() if edge.kind != NAMED_TOGETHER}
    if not (len(acts) < ENOUGH if named is None else named):
        ends = {end for edge in acts for end in (edge.source, edge.target)}
        nodes, edges = {iri: node for iri, node in nodes.items() if iri in ends}, acts
    network = Network(directed=True, cdn_resources="in_line")
    for iri, (label, kind, moments) in nodes.items():
        size = 6 if kind == "action" else min(24, 7 + len(moments))
        network.add_node(iri, label, *LOOKS[kind], size=size, kind=kind, moments=[moment.iri for moment in moments])
    network.node_ids = network.node_map  # pyvis searches this list twice for every edge.
    for (source, target, kind, action), moments in edges.items():
        look = {"dashes": True, "arrows": ""} if kind == NAMED_TOGETHER else {}
        is_doubted = {"disputed", "held"}.issuperset(found := statuses(moments))
        network.add_edge(
            source,
            target,
            kind=kind,
            label="" if "action" in (nodes[source].kind, nodes[target].kind) else action,
            color="#a4a9af" if look else "#d98a00" if is_doubted else "#3c4046",
            title="\n".join(f"{moment.headline} ({moment.status})" for moment in moments[:5]),
            moments=[moment.iri for moment in moments],
            statuses=found,
            **look,
        )
    network.node_ids = list(network.node_map)
    return network


def offline(network: Network) -> Network:
    """Give it our template. The stock one calls other hosts, and runs any script in a title."""
    network.templateEnv = Environment(loader=DictLoader({network.path: asset("pyvis.html.jinja")}), autoescape=True)
    # Encoded, as pyvis writes its file in whatever encoding the machine has.
    network.templateEnv.globals["vis"] = b64encode(asset("vendor/vis-network/vis-network.min.js").encode()).decode()
    network.prep_notebook()
    return network


def for_page(stories: Sequence[Story], numbers: Mapping[str, int]) -> dict[str, Any]:
    """Moments are given by their `numbers`. One line carries all that one participant did to another."""
    network = drawing(stories, named=True)
    ids = {iri: number for number, iri in enumerate(network.node_ids)}
    nodes = [
        {"id": ids[node["id"]], "iri": node["id"], "label": node["label"], "shape": node["shape"]}
        | {"group": node["kind"], "moments": sorted(numbers[iri] for iri in node["moments"])}
        for node in network.nodes
    ]
    lines: dict[tuple[int, int, str], list[int]] = {}
    for edge in network.edges:
        ends = ids[edge["from"]], ids[edge["to"]], edge["kind"]
        lines.setdefault(ends, []).extend(numbers[iri] for iri in edge["moments"])
    edges = [{"from": a, "to": b, "kind": kind, "moments": sorted(found)} for (a, b, kind), found in lines.items()]
    return {"nodes": nodes, "edges": edges, "enough": ENOUGH}
