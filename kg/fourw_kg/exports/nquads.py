"""N-Quads, in which each story's facts and its evidence are named graphs."""

from typing import BinaryIO

from fourw_kg.exports.job import Job
from fourw_kg.modeller import nquads


def write(job: Job, file: BinaryIO) -> None:
    file.writelines(nquads(story, evidence=job.posts != "none") for story in job.stories)
