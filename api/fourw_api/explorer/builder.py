"""What the upload routes need from the layer above, which alone can read posts and build stories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from fourw_ontology.progress import Report


@dataclass(frozen=True, slots=True)
class Choices:
    """What the journalist set on the preview. The rest is worked out."""

    columns: dict[str, str] = field(default_factory=dict)
    timezone: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    name: str | None = None
    replace: str | None = None  # The story that they agreed to replace.
    story: str | None = None  # The story that gets the posts, in place of a new one.


@dataclass(frozen=True, slots=True)
class Preview:
    """How some files would be read with some choices, or the problem that stops them."""

    problem: str | None = None
    columns: Sequence[str] = ()  # A table's own columns,
    rows: Sequence[Sequence[str | None]] = ()  # and its first rows as written.
    mapping: Mapping[str, str] = field(default_factory=dict)  # A field of a post, and its column.
    count: int = 0
    posts: Sequence[Sequence[str | None]] = ()  # The time (ISO 8601), author and text of a few posts as read.
    notes: Sequence[str] = ()
    replaces: str | None = None  # The story that was read from this file before.


class Builder(Protocol):
    def preview(self, files: Sequence[Path], choices: Choices) -> Preview:
        """Read the files without building anything."""

    def build(self, files: Sequence[Path], choices: Choices, report: Report) -> tuple[str, list[str]]:
        """Make a story of the files, or add them to one. Return its name, and what adding them changed."""

    def remove(self, story: str) -> None:
        """Delete a story."""
