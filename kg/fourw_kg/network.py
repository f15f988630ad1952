"""Who did what to whom, weighted by frequency (after Mamo 2023, section 6.2), with acting told from naming."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from fourw_kg.names import everyone
from fourw_kg.roles import roles
from fourw_ontology.iris import iri
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story

if TYPE_CHECKING:
    import networkx as nx

DID = "did"  # From an agent to the patient, or to the action if there is none.
DONE_TO = "done to"  # From an action with no agent to its patient.
NAMED_TOGETHER = "named together"  # It has no direction, and is stored once.


class Node(NamedTuple):
    label: str
    kind: str  # A participant's, or "action".
    moments: list[Moment]


class Edge(NamedTuple):
    source: str
    target: str
    kind: str
    action: str = ""  # Its label.


def network(stories: Sequence[Story]) -> "nx.MultiDiGraph[str]":
    """The nodes by IRI and the edges by action, or else by kind. docs/python.md lists their attributes."""
    import networkx as nx

    nodes, edges = parts(stories)
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from(
        (node, {"label": label, "kind": kind, **_behind(moments)}) for node, (label, kind, moments) in nodes.items()
    )
    for (source, target, kind, action), moments in edges.items():
        graph.add_edge(source, target, action or kind, kind=kind, label=action or kind, **_behind(moments))
    return graph


def parts(stories: Sequence[Story]) -> tuple[dict[str, Node], dict[Edge, list[Moment]]]:
    """The nodes, and each edge's moments. A place is a node only where it acts or is acted on, or it would join all."""
    people = everyone(stories)
    nodes: dict[str, Node] = {}
    edges: dict[Edge, list[Moment]] = defaultdict(list)
    for story in stories:
        places = {place for moment in story.moments for place in moment.places}
        places |= {who.iri for who in story.participants if who.kind == "place"}
        for moment in story.moments:
            actors = [who for who in (moment.agent, moment.patient) if who]
            present = [who for who in sorted(roles(moment)) if who in actors or who not in places]
            for who in present:
                nodes.setdefault(who, Node(people[who].name, people[who].kind, [])).moments.append(moment)
            if (action := moment.action) and actors:
                # Each has their own node for it. A shared one would lead from one moment's agent to another's patient.
                own = iri("action", story.domain, action.notation, "by" if moment.agent else "to", actors[0])
                if len(actors) == 1:
                    nodes.setdefault(own, Node(action.label, "action", [])).moments.append(moment)
                kind = DID if moment.agent else DONE_TO
                edges[Edge(moment.agent or own, moment.patient or own, kind, action.label)].append(moment)
            for one, other in combinations(present, 2):
                edges[Edge(one, other, NAMED_TOGETHER)].append(moment)
    return nodes, edges


def statuses(moments: Iterable[Moment]) -> list[str]:
    """The statuses found among the moments, for a row that stands for several."""
    return sorted({moment.status for moment in moments})


def _behind(moments: list[Moment]) -> dict[str, Any]:
    return {
        "weight": len(moments),
        "moments": tuple([moment.iri for moment in moments]),
        "statuses": tuple(statuses(moments)),
    }
