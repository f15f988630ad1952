"""What would be read from some files, without building."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Any

from fourw_ontology.paths import StrPath
from fourw_ontology.post import Post
from fourw_ontology.progress import Report, silent
from fourw_tracking.inputs import FileReport, read_posts

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Inspection:
    """How each file was read, and what they hold together."""

    files: tuple[FileReport, ...]
    ignored: tuple[str, ...]  # Why each other file in a folder or zip was passed over.
    post_count: int
    repeat_count: int
    repost_count: int
    reply_count: int
    with_author: int
    with_link: int
    begin: datetime
    end: datetime
    first_posts: tuple[Post, ...]

    def as_dict(self) -> dict[str, Any]:
        """The same as plain data for JSON, with times in ISO 8601."""
        return asdict(
            self,
            dict_factory=lambda pairs: {
                name: value.isoformat() if isinstance(value, datetime) else value for name, value in pairs
            },
        )


def inspect(
    files: StrPath | Iterable[StrPath],
    *,
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    report: Report = silent,
) -> Inspection:
    """Read the files exactly as `build` would, and write nothing."""
    reading = read_posts(
        files, columns=columns, timezone=timezone, date_order=date_order, encoding=encoding, report=report
    )
    first: list[Post] = []
    reposts = replies = authors = links = 0
    for chunk in reading.chunks():
        shown = chunk.head(_SHOWN - len(first)).select(field.name for field in fields(Post))
        first += (Post(*row) for row in shown.rows())
        reposts += int(chunk["is_repost"].sum())
        replies += int(chunk["is_reply"].sum())
        authors += chunk["author"].count()
        links += chunk["link"].count()
        end = chunk["time"][-1]
    return Inspection(
        files=reading.files,
        ignored=reading.ignored,
        post_count=reading.count,
        repeat_count=reading.repeats,
        repost_count=reposts,
        reply_count=replies,
        with_author=authors,
        with_link=links,
        begin=first[0].time,
        end=end,
        first_posts=tuple(first),
    )
