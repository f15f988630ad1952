"""What the readable formats say about each moment."""

from dataclasses import dataclass
from datetime import tzinfo
from urllib.parse import quote

from fourw_kg.text import printable
from fourw_kg.wording import attribution, backing, clock, corrections, history, links, others
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story


@dataclass(frozen=True, slots=True)
class Quote:
    text: str
    source: str
    link: str | None


@dataclass(frozen=True, slots=True)
class Entry:
    """Plain text, which each format has to escape."""

    moment: Moment
    headline: str
    facts: str
    quotes: list[Quote]


def entries(story: Story, shown: tzinfo) -> list[Entry]:
    """A story's moments in time order. A status that casts doubt leads the headline, where no reader can miss it."""
    names = {participant.iri: participant.name for participant in story.participants}
    names |= {moment.iri: moment.headline for moment in story.moments}
    found = []
    for moment in story.moments:
        warning = "" if moment.status in ("reported", "confirmed") else f"{moment.status.capitalize()}: "
        opening = f"First reported {clock(moment.begin, shown)}. Status: {moment.status}."
        related = (*others(moment, names), *links(moment, names), *history(moment, shown), *corrections(moment, story))
        facts = " ".join([opening, *([backing(moment)] if moment.post_count else []), *related])
        quotes = [Quote(printable(p.text), printable(attribution(p, shown)), _link(p.link)) for p in moment.evidence]
        found.append(Entry(moment, printable(warning + moment.headline), printable(facts), quotes))
    return found


def _link(link: str | None) -> str | None:
    """Only web addresses are links, and they hold nothing that could end one."""
    return quote(link, safe="%/:?#@!$&*+,;=") if link and link.lower().startswith(("http://", "https://")) else None
