"""The sentences that every readable timeline says about a moment, so that they all word it as a report."""

from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo

from fourw_kg.roles import roles
from fourw_ontology.moment import Moment
from fourw_ontology.post import Post
from fourw_ontology.story import Story


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "post"), counted(1200, "post")
    ('1 post', '1,200 posts')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clock(time: datetime, shown: tzinfo) -> str:
    return f"{time.astimezone(shown):%Y-%m-%d %H:%M:%S %Z}"


def backing(moment: Moment) -> str:
    """How many posts and accounts are behind the moment, and how far they agree."""
    accounts = "" if moment.account_count is None else f" from {counted(moment.account_count, 'account')}"
    return f"{counted(moment.post_count, 'post')}{accounts}, confidence {moment.confidence:.2f}."


def others(moment: Moment, names: Mapping[str, str]) -> Iterator[str]:
    """Where it was reported to happen, whom its posts cite, and who was only named."""
    sources = {detail.participant: detail.value for detail in moment.details if detail.name == "source"}
    yield from (f"Source: {source}." for source in sources.values())
    for opening, role in (("Reported at", "place"), ("Named", "named")):
        if found := [names[who] for who, part in roles(moment).items() if part == role and who not in sources]:
            yield f"{opening}: {', '.join(found)}."


def links(moment: Moment, headlines: Mapping[str, str]) -> Iterator[str]:
    """What it led to and what it revises, given each moment's headline by its IRI."""
    yield from (f"Led to: {headlines[later]}." for later in moment.leads_to)
    if moment.revises:
        yield f"Revises: {headlines[moment.revises]}."
    if moment.incident:
        yield f"Figure for: {headlines[moment.incident]}."
    if moment.revised_elsewhere:
        yield "Revised later."


def history(moment: Moment, shown: tzinfo) -> Iterator[str]:
    """What became of the report, and why it is held."""
    for turn in moment.history:
        citing = f", citing {turn.source}" if turn.source else ""
        yield f"{turn.kind.capitalize()} {clock(turn.time, shown)} by {counted(turn.voices, 'voice')}{citing}."
    if moment.status == "held":
        yield from (f"Held because: {str(d.value).rstrip('.')}." for d in moment.details if d.name == "held_because")


def corrections(moment: Moment, story: Story) -> Iterator[str]:
    """What a journalist did to the moment, and why."""
    for made in story.corrections:
        if made.target == moment.iri:
            yield f"Correction, {made.time:%Y-%m-%d}: {made.summary}. {made.note or ''}".strip()


def attribution(post: Post, shown: tzinfo) -> str:
    return f"{f'@{post.author}' if post.author else 'Author unknown'}, {clock(post.time, shown)}"
