"""What the merged RDF formats share."""

from typing import BinaryIO

from pyoxigraph import RdfFormat, serialize

from fourw_kg.exports.job import Job
from fourw_kg.modeller import triples
from fourw_ontology.vocabulary import PREFIXES


def write_merged(job: Job, file: BinaryIO, format: RdfFormat) -> None:
    """One graph with each triple once, as queries see the archive."""
    serialize(triples(job.stories, evidence=job.posts != "none"), file, format, prefixes=PREFIXES)
