"""An Excel workbook, with a sheet for each table and one for the stories' notes."""

from typing import BinaryIO

from fourw_kg import tables
from fourw_kg.exports.formats import TABLES
from fourw_kg.exports.job import Job
from fourw_kg.exports.tabular import frame
from fourw_kg.exports.workbook import write_workbook
from fourw_ontology.errors import FourwError

_MOST_ROWS = 1_048_575  # Excel's limit.


def write(job: Job, file: BinaryIO) -> None:
    sheets = {name: frame(job, name) for name in TABLES if name != "posts" or job.posts != "none"}
    sheets["notes"] = tables.table([(s.name, note) for s in job.stories for note in s.notes], story=str, note=str)
    for name, table in sheets.items():
        if table.height > _MOST_ROWS:
            raise FourwError(f"The {name} table has more rows than Excel holds. Select less, or use csv.")
        # A spreadsheet's times have no zone, so the heading names it.
        times = (title for title, kind in table.schema.items() if kind.is_temporal())
        sheets[name] = table.rename({title: f"{title} ({job.timezone})" for title in times})
    write_workbook(file, sheets)
