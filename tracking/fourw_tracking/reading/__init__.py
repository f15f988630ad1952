"""From the files that journalists have to the post table. docs/inputs.md describes every format."""

from .reading import Reading, read_posts
from .tally import FileReport, Skipped

__all__ = ["FileReport", "Reading", "Skipped", "read_posts"]
