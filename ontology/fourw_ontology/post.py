"""A post, as evidence."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Post:
    """One message from any platform. The key is its platform and id, or else a hash of time, author and text."""

    key: str
    time: datetime
    text: str
    id: str | None = None
    author: str | None = None
    link: str | None = None
