"""GraphML."""

from typing import BinaryIO

import networkx as nx

from fourw_kg.exports.job import Job
from fourw_kg.network import network
from fourw_kg.text import printable, spelled


def write(job: Job, file: BinaryIO) -> None:
    graph = network(job.stories)
    for data in (*graph.nodes.values(), *(data for _, _, data in graph.edges(data=True))):
        data.update(
            label=printable(data["label"]), moments=spelled(data["moments"]), statuses=spelled(data["statuses"])
        )
    for number, (_, _, data) in enumerate(graph.edges(data=True)):
        data["number"] = number
    nx.write_graphml(graph, file, named_key_ids=False, edge_id_from_attribute="number")
