"""Checks a graph against the SHACL shapes."""

import pyoxigraph
import pyshacl
import rdflib

from fourw_kg.archive import Folder
from fourw_kg.modeller import quads
from fourw_ontology.story import Story
from fourw_ontology.vocabulary import SHAPES


def as_graph(data):
    """One rdflib graph from a Folder, a Story, stories, pyoxigraph quads, or an rdflib graph or dataset."""
    if isinstance(data, Folder):
        data = data.dataset()
    if isinstance(data, rdflib.Graph):
        graph = rdflib.Graph()
        graph += (quad[:3] for quad in data.quads()) if isinstance(data, rdflib.Dataset) else data
        return graph
    items = [data] if isinstance(data, Story) else list(data)
    triples = (quad.triple for quad in (quads(items) if items and isinstance(items[0], Story) else items))
    return rdflib.Graph().parse(data=pyoxigraph.serialize(triples, format=pyoxigraph.RdfFormat.N_TRIPLES), format="nt")


def assert_conforms(data):
    graph = as_graph(data)
    assert len(graph), "an empty graph conforms to anything"
    conforms, _, report = pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(SHAPES), inference="none")
    assert conforms, report[:3000]
