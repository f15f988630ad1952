"""The explorer as one offline page."""

from typing import BinaryIO

from fourw_kg.explorer import page_data
from fourw_kg.explorer.document import document
from fourw_kg.exports.job import Job


def write(job: Job, file: BinaryIO) -> None:
    chosen = None if job.timezone == "UTC" else job.timezone  # With none chosen, readers see their own.
    file.write(document(page_data(job.folder, job.stories, job.selection, chosen)).encode())
