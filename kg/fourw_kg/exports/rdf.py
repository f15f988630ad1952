"""What the merged RDF formats share."""

from itertools import chain
from typing import BinaryIO

from pyoxigraph import RdfFormat, parse, serialize

from fourw_kg.exports.job import Job
from fourw_kg.modeller import ntriples
from fourw_ontology.vocabulary import PREFIXES


def write_merged(job: Job, file: BinaryIO, format: RdfFormat) -> None:
    """One graph with each triple once, as queries see the archive."""
    parts = ntriples(job.stories, evidence=job.posts != "none")
    triples = chain.from_iterable(parse(part, RdfFormat.N_TRIPLES, lenient=True) for part in parts)
    serialize(triples, file, format, prefixes=PREFIXES)
