"""`fourw timeline`."""

from collections.abc import Iterator
from datetime import tzinfo
from itertools import groupby
from typing import TYPE_CHECKING

import click

from fourw.cli import note
from fourw.cli.filters import selecting
from fourw.cli.printing import format_option, print_table
from fourw_kg.text import printable
from fourw_kg.times import zone
from fourw_kg.wording import attribution, backing, corrections, counted, history, links, others
from fourw_ontology.moment import KEY_IMPORTANCE, Moment
from fourw_ontology.story import Story

if TYPE_CHECKING:
    from fourw.archive import Archive, Filters

_INDENT = " " * 12
_IN_DOUBT = {"disputed": "yellow", "held": "red", "retracted": "red", "provisional": "yellow"}


@click.command()
@selecting
@click.option("--evidence", is_flag=True, help="Also show each moment's IRI and the posts behind it.")
@format_option
def command(archive: "Archive", filters: "Filters", evidence: bool, format: str) -> None:
    """Read the moments in order. A star marks the key moments.

    \b
    Example:
      fourw timeline archive --who "Inês Duarte" --timezone Europe/Lisbon
    """
    if evidence and format != "table":
        raise click.UsageError("For the posts as a table, use `fourw export ARCHIVE --table posts --posts evidence`.")
    stories = archive.stories(**filters)
    if format != "table":
        print_table(archive.timeline(**filters), format)
    elif stories:
        click.echo("\n\n".join("\n".join(_story(story, zone(archive.timezone), evidence)) for story in stories))
    if not stories:
        note("No moment was found.")


def _story(story: Story, shown: tzinfo, evidence: bool) -> Iterator[str]:
    title = click.style(printable(story.name), bold=True)
    yield f"{title}: {counted(len(story.moments), 'moment')}, as first reported ({shown})"
    yield from (f"Note: {printable(line)}" for line in story.notes)
    names = {participant.iri: participant.name for participant in story.participants}
    names |= {moment.iri: moment.headline for moment in story.moments}
    for day, moments in groupby(story.moments, key=lambda moment: moment.begin.astimezone(shown).date()):
        yield f"\n{day:%A} {day.day} {day:%B %Y}"
        for moment in moments:
            key = moment.importance >= KEY_IMPORTANCE
            status = click.style(f"[{moment.status}]", fg=_IN_DOUBT.get(moment.status))
            headline = click.style(printable(moment.headline), bold=key)
            yield f"{moment.begin.astimezone(shown):%H:%M:%S} {'*' if key else ' '}  {status} {headline}"
            yield from (_INDENT + printable(line) for line in _body(moment, story, names, shown, evidence) if line)


def _body(moment: Moment, story: Story, names: dict[str, str], shown: tzinfo, evidence: bool) -> Iterator[str]:
    yield moment.summary
    yield " ".join([backing(moment), *others(moment, names)])
    yield from links(moment, names)
    yield from history(moment, shown)
    yield from corrections(moment, story)
    if evidence:
        yield moment.iri
        for post in moment.evidence:
            mark = "[disputes this] " if post.key in moment.denials else ""
            yield f"> {mark}{attribution(post, shown)}: {post.text} {post.link or ''}"
