"""What a user can say about a file when it cannot be worked out."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from fourw_ontology.errors import FourwError

DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True, slots=True)
class Options:
    """Overrides for one reading. They are checked before any file is opened."""

    columns: Mapping[str, str] = field(default_factory=dict)  # A field of a post, and the column that holds it.
    timezone: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    guess_text: bool = True  # Not in a folder, where any other table with times and words would pass for posts.

    def __post_init__(self) -> None:
        if self.date_order not in (None, *DATE_ORDERS):
            raise FourwError(f"The date order must be day-first or month-first, not {self.date_order!r}.")
        if self.timezone is not None:
            try:
                ZoneInfo(self.timezone)
            except (KeyError, ValueError, OSError):
                raise FourwError(f"{self.timezone!r} is not a time zone. Use a name such as Europe/London.") from None
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, ValueError):
                raise FourwError(f"{self.encoding!r} is not an encoding. Use a name such as cp1252.") from None
