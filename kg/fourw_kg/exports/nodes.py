"""The network's nodes as CSV."""

from typing import BinaryIO

from fourw_kg import tables
from fourw_kg.exports.job import Job
from fourw_kg.exports.tabular import write_frame


def write(job: Job, file: BinaryIO) -> None:
    write_frame(tables.nodes(job.stories), file)
