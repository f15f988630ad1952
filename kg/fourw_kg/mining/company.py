"""The network of participants alone, which centrality, communities and paths share."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import networkx as nx

from fourw_kg.names import everyone
from fourw_kg.roles import roles
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story


def company(stories: Sequence[Story]) -> "nx.Graph[int]":
    """Participants joined when named in one moment. Nodes have a `participant`; nodes and edges have `moments`.

    Nodes are numbered in order of IRI, as sets of strings would make the algorithms differ from run to run.
    """
    people = everyone(stories)
    moments = [moment for story in stories for moment in story.moments]
    number = {iri: index for index, iri in enumerate(sorted({who for moment in moments for who in roles(moment)}))}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from((index, {"participant": people[iri], "moments": []}) for iri, index in number.items())
    shared: dict[tuple[int, int], list[Moment]] = defaultdict(list)
    for moment in moments:
        present = sorted(number[who] for who in roles(moment))
        for node in present:
            graph.nodes[node]["moments"].append(moment)
        for pair in combinations(present, 2):
            shared[pair].append(moment)
    graph.add_edges_from((*pair, {"weight": len(found), "moments": found}) for pair, found in shared.items())
    return graph
