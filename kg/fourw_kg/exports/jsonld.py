"""JSON-LD, with no outside context to fetch."""

from typing import BinaryIO

from pyoxigraph import RdfFormat

from fourw_kg.exports.job import Job
from fourw_kg.exports.rdf import write_merged


def write(job: Job, file: BinaryIO) -> None:
    write_merged(job, file, RdfFormat.JSON_LD)
