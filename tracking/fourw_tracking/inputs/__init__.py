"""From the files that journalists have to the post table. docs/inputs.md describes every format."""

from .names import read_names
from .reading import Reading, columns_of_posts, read_posts
from .rows import Row, to_table
from .tally import FileReport, ReadError, Skipped

__all__ = [
    "FileReport",
    "ReadError",
    "Reading",
    "Row",
    "Skipped",
    "columns_of_posts",
    "read_names",
    "read_posts",
    "to_table",
]
