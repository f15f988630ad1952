"""What the table formats share."""

from io import StringIO
from typing import BinaryIO

import polars as pl

from fourw_kg import tables
from fourw_kg.exports.job import Job
from fourw_kg.text import write_csv

_MAKERS = {
    "moments": tables.moments,
    "participants": tables.participants,
    "roles": tables.involvements,
    "posts": tables.evidence,
}


def frame(job: Job, name: str) -> pl.DataFrame:
    return tables.in_zone(_MAKERS[name](job.stories), job.timezone)


def write_frame(table: pl.DataFrame, file: BinaryIO) -> None:
    """Write a table as CSV in UTF-8."""
    write_csv(text := StringIO(), table.columns, table.iter_rows())
    file.write(text.getvalue().encode())
