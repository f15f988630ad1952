"""A live blog in Markdown, newest first."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from fourw_kg.exports.entries import entries
from fourw_kg.exports.job import Job
from fourw_kg.text import printable
from fourw_kg.times import zone

# What starts markup inside a line, or a list or rule at its start. Site generators also run what is in braces.
_MARKUP = re.compile(r"[\\`*_\[\]#|~$]|^[-+=]")
_NUMBERED = re.compile(r"^\d+(?=[.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "}": "&#125;"})


def write(job: Job, file: BinaryIO) -> None:
    file.write(("\n\n".join(_blocks(job)) + "\n").encode())


def _blocks(job: Job) -> Iterator[str]:
    shown = zone(job.timezone)
    for story in reversed(job.stories):
        yield f"# {_plain(story.title or story.name)}"
        yield f"What {story.post_count:,} posts reported, newest first. Confidence is agreement among posts, not truth."
        yield from (f"**Note:** {_plain(note)}" for note in story.notes)
        several_days = len({moment.begin.astimezone(shown).date() for moment in story.moments}) > 1
        for entry in reversed(entries(story, shown)):
            begin = entry.moment.begin.astimezone(shown)
            day = f"{begin.day} {begin:%B}, " if several_days else ""
            yield f"## {day}{begin:%H:%M} {_plain(entry.headline)}"
            yield _plain(entry.facts)
            for quote in entry.quotes:
                source = (
                    f"[{_plain(quote.source)}]({quote.link.replace('&', '&amp;')})"
                    if quote.link
                    else _plain(quote.source)
                )
                yield f"> {_plain(quote.text)}\n>\n> — {source}"


def _plain(text: str) -> str:
    return _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", printable(text))).translate(_ENTITIES)
