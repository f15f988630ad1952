"""One table as CSV."""

from typing import BinaryIO

from fourw_kg.exports.job import Job
from fourw_kg.exports.tabular import frame, write_frame


def write(job: Job, file: BinaryIO) -> None:
    write_frame(frame(job, job.table), file)
