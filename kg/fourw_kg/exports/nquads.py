"""N-Quads, in which each story's facts and its evidence are named graphs."""

from typing import BinaryIO

from pyoxigraph import RdfFormat, serialize

from fourw_kg.exports.job import Job
from fourw_kg.modeller import quads


def write(job: Job, file: BinaryIO) -> None:
    serialize(quads(job.stories, evidence=job.posts != "none"), file, RdfFormat.N_QUADS)
