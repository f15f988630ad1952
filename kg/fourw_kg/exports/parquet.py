"""One table as Parquet."""

from typing import BinaryIO

from fourw_kg.exports.job import Job
from fourw_kg.exports.tabular import frame


def write(job: Job, file: BinaryIO) -> None:
    frame(job, job.table).write_parquet(file)
