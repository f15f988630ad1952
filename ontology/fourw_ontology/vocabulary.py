"""Where the vocabulary and its shapes are, and the prefixes that are built into every query."""

from pathlib import Path

TURTLE = Path(__file__).with_name("vocabulary.ttl")
SHAPES = Path(__file__).with_name("shapes.ttl")

PREFIXES = {
    "attribute": "urn:fourw:attribute:",
    "dcterms": "http://purl.org/dc/terms/",
    "detail": "urn:fourw:detail:",
    "fw": "urn:fourw:",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "sem": "http://semanticweb.cs.vu.nl/2009/11/sem/",
    "sioc": "http://rdfs.org/sioc/ns#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wd": "http://www.wikidata.org/entity/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
