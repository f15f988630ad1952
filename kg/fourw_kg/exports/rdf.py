"""What the RDF formats share."""

from collections.abc import Iterator
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, serialize

from fourw_kg.exports.job import Job
from fourw_kg.modeller import quads
from fourw_ontology.vocabulary import PREFIXES


def statements(job: Job) -> Iterator[Quad]:
    return quads(job.stories, evidence=job.posts != "none")


def write_merged(job: Job, file: BinaryIO, format: RdfFormat) -> None:
    """One graph with each triple once, as queries see the archive."""
    serialize(dict.fromkeys(quad.triple for quad in statements(job)), file, format, prefixes=PREFIXES)
