"""The frequency-weighted network of Who, What and Where (Mamo 2023, section 6.2), with acting told from naming."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from fourw_kg.names import everyone
from fourw_kg.roles import roles
from fourw_ontology.iris import iri
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story

if TYPE_CHECKING:
    import networkx as nx

DID = "did"  # From an agent to an action.
DONE_TO = "done to"  # From an action to its patient.
REPORTED_AT = "reported at"  # From an action to its reported place.
NAMED_TOGETHER = "named together"  # Between two participants of a moment. It has no direction, and is stored once.
NAMED_WITH = "named with"  # From a participant to a concept that flared in the same moment.

Edge = tuple[str, str, str]


def network(stories: Sequence[Story]) -> "nx.MultiDiGraph[str]":
    """Participants, actions and concepts, keyed by IRI, with an edge of each kind that their moments give.

    A node has a `label` and a `kind` (a participant's, or "action" or "concept"). An edge's key is its `kind`.
    Both have their `moments` (IRIs), the count of those as `weight`, and the `statuses` found among them.
    """
    import networkx as nx

    nodes, edges = parts(stories)
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from(
        (node, {"label": label, "kind": kind, **_behind(moments)}) for node, (label, kind, moments) in nodes.items()
    )
    for (source, target, kind), moments in edges.items():
        graph.add_edge(source, target, kind, kind=kind, **_behind(moments))
    return graph


def parts(stories: Sequence[Story]) -> tuple[dict[str, tuple[str, str, list[Moment]]], dict[Edge, list[Moment]]]:
    """Each node's label, kind and moments, and each edge's moments. A participant in no moment is not a node."""
    people = everyone(stories)
    nodes: dict[str, tuple[str, str, list[Moment]]] = {}
    edges: dict[Edge, list[Moment]] = defaultdict(list)
    for story in stories:
        for moment in story.moments:
            present = {who: (people[who].name, str(people[who].kind)) for who in sorted(roles(moment))}
            concepts = {iri("concept", story.domain, c.name): (c.name, "concept") for c in moment.concepts}
            action = (
                {iri("action", story.domain, moment.action.notation): (moment.action.label, "action")}
                if moment.action
                else {}
            )
            for node, (label, kind) in (present | concepts | action).items():
                nodes.setdefault(node, (label, kind, []))[2].append(moment)
            for edge in _edges(moment, list(present), list(concepts), list(action)):
                edges[edge].append(moment)
    return nodes, edges


def _edges(moment: Moment, present: list[str], concepts: list[str], actions: list[str]) -> Iterator[Edge]:
    for action in actions:
        if moment.agent:
            yield moment.agent, action, DID
        if moment.patient:
            yield action, moment.patient, DONE_TO
        yield from ((action, place, REPORTED_AT) for place in moment.places)
    yield from ((one, other, NAMED_TOGETHER) for one, other in combinations(present, 2))
    yield from ((who, concept, NAMED_WITH) for who in present for concept in concepts)


def statuses(moments: Iterable[Moment]) -> list[str]:
    """The statuses found among the moments, for a row that stands for several."""
    return sorted({moment.status for moment in moments})


def _behind(moments: list[Moment]) -> dict[str, Any]:
    return {
        "weight": len(moments),
        "moments": tuple([moment.iri for moment in moments]),
        "statuses": tuple(statuses(moments)),
    }
