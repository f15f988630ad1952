"""JSON for Knight Lab's TimelineJS. It has no time zones, so each date is shown with its zone's name."""

import json
from datetime import tzinfo
from html import escape
from typing import Any, BinaryIO

from fourw_kg.exports.entries import Entry, entries
from fourw_kg.exports.job import Job
from fourw_kg.times import zone
from fourw_kg.wording import clock
from fourw_ontology.iris import fold


def write(job: Job, file: BinaryIO) -> None:
    shown = zone(job.timezone)
    notes = [f"What posts reported, and when they first did ({shown}).", *(n for s in job.stories for n in s.notes)]
    title = {
        "headline": escape(", ".join(story.title or story.name for story in job.stories)),
        "text": "".join(f"<p>{escape(note)}</p>" for note in notes),
    }
    events = [_event(entry, story.name, shown) for story in job.stories for entry in entries(story, shown)]
    file.write(json.dumps({"title": {"text": title}, "events": events}, ensure_ascii=False).encode())


def _event(entry: Entry, story: str, shown: tzinfo) -> dict[str, Any]:
    """TimelineJS reads every text as HTML."""
    begin = entry.moment.begin.astimezone(shown)
    text = f"<p>{escape(entry.facts)}</p>"
    for quote in entry.quotes:
        source = f'<a href="{escape(quote.link)}">{escape(quote.source)}</a>' if quote.link else escape(quote.source)
        text += f"<blockquote>{escape(quote.text)} <cite>{source}</cite></blockquote>"
    return {
        "unique_id": fold(entry.moment.iri.removeprefix("urn:fourw:")).replace(" ", "-"),
        "start_date": {part: getattr(begin, part) for part in ("year", "month", "day", "hour", "minute", "second")},
        "display_date": clock(begin, shown),
        "group": escape(story),
        "autolink": False,
        "text": {"headline": escape(entry.headline), "text": text},
    }
