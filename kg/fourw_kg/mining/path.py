"""The path between two participants."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
import polars as pl

from fourw_kg.mining.company import company
from fourw_kg.names import called, everyone, unknown
from fourw_kg.roles import roles
from fourw_kg.tables import TIME, table
from fourw_ontology.errors import FourwError
from fourw_ontology.story import Story


def path(stories: Sequence[Story], one: str, other: str) -> pl.DataFrame:
    """The chain with the fewest steps, and of those the best supported, with a row for each moment of each step.

    It is empty when nothing connects them.
    """
    graph = company(stories)
    number = {data["participant"].iri: node for node, data in graph.nodes(data=True)}
    start, goal = _only(one, stories), _only(other, stories)
    if start == goal:
        raise FourwError(f"{one!r} and {other!r} are the same participant. Give two.")
    try:
        # The second term is too small for any path's total to outweigh one more step.
        chain = nx.dijkstra_path(
            graph, number[start], number[goal], lambda a, b, tie: 1 + 1 / tie["weight"] / len(graph)
        )
    except (KeyError, nx.NetworkXNoPath):
        chain = []
    story_of = {moment.iri: story.name for story in stories for moment in story.moments}
    cells = []
    for step, pair in enumerate(pairwise(chain), 1):
        a, b = (graph.nodes[node]["participant"] for node in pair)
        cells += [
            (
                step,
                a.name,
                roles(m)[a.iri],
                b.name,
                roles(m)[b.iri],
                m.begin,
                story_of[m.iri],
                m.status,
                m.headline,
                m.iri,
            )
            for m in graph.edges[pair]["moments"]
        ]
    return table(
        cells, step=int, name=str, role=str, other=str, other_role=str, first_reported=TIME, story=str, status=str,
        headline=str, moment=str,
    ).sort("step", "first_reported", "moment")  # fmt: skip


def _only(name: str, stories: Sequence[Story]) -> str:
    found = sorted(called(name, stories))
    if not found:
        raise unknown(
            "participant of these moments", name, (p.name for p in everyone(stories).values()), "participants"
        )
    if len(found) > 1:
        raise FourwError(
            f"Several participants are called {name!r}. Choose a story, or give one of: {', '.join(found)}"
        )
    return found[0]
