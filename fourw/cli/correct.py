"""fourw correct"""

from collections.abc import Callable
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from fourw.cli import note
from fourw.cli.printing import format_option, print_rows
from fourw_kg.text import printable

if TYPE_CHECKING:
    from fourw_kg.corrections.corrector import Corrector

Command = Callable[..., None]

_NOTE = click.option(
    "--note", metavar="TEXT", help="Why. It is published with what it corrects, unless that is a hold."
)
_NEW = click.option("--new", is_flag=True, help="Allow a name that is not yet among the story's participants.")
_PATIENT = click.option("--patient", metavar="NAME", help="To whom it was done.")
_TIMEZONE = click.option("--timezone", metavar="ZONE", help="The zone of the times given.  [default: UTC]")
_PARTICIPANT, _MOMENT = click.argument("participant"), click.argument("moment")
_CHANGES = (
    click.option("--headline", metavar="TEXT", help="Without it, the headline follows from the rest."),
    click.option("--action", metavar="NAME", help="One of the domain's actions."),
    click.option("--agent", metavar="NAME", help="Who did it."),
    _PATIENT,
    click.option("--place", metavar="NAME", help="Where it happened."),
    _NEW,
    click.option(
        "--detail", "details", metavar="NAME=VALUE", multiple=True, help="Such as score=2-1. May be repeated."
    ),
    click.option("--importance", type=click.FloatRange(0, 1), metavar="0..1", help="How much it matters."),
)


@click.group()
def command() -> None:
    """Put participants and moments right. Corrections outlive rebuilds, show in the provenance and can be undone.

    A PARTICIPANT is a name or IRI. A MOMENT is its time, words of its headline, both, or its IRI.

    \b
    Example:
      fourw correct confirm archive "14:17 goal" --note "Seen on the broadcast."
    """


def _subcommand(name: str, *parameters: Callable[[Command], Command]) -> Callable[[Command], None]:
    """A command that takes an archive, and is called with its corrector."""

    def register(function: Command) -> None:
        def run(archive: str, story: str | None, timezone: str | None = None, **given: Any) -> None:
            from fourw_kg.corrections.corrector import Corrector

            function(Corrector(archive, story=story, timezone=timezone), **given)

        story = click.option("--story", metavar="NAME", help="Only in this story.")
        for parameter in reversed((click.argument("archive", type=click.Path()), *parameters, story)):
            parameter(run)
        command.command(name, help=function.__doc__)(run)

    return register


def _correction(name: str, help: str, example: str, *parameters: Callable[[Command], Command]) -> None:
    """A command that calls the corrector's method of the same name."""

    def make(corrector: "Corrector", **given: Any) -> None:
        if "details" in given:
            if not all("=" in detail for detail in given["details"]):
                raise click.UsageError("Write each --detail as NAME=VALUE, such as score=2-1.")
            given["details"] = dict(detail.split("=", 1) for detail in given["details"])
        for row in getattr(corrector, name.replace("-", "_"))(**given):
            click.echo(printable(f"Correction {row.number} in {row.story}: {row.target}. {row.change}."))

    make.__doc__ = f"{help}\n\n\b\nExample:\n  fourw correct {name} archive {example}"
    _subcommand(name, *parameters, _NOTE)(make)


_correction(
    "merge",
    "Make two participants one. INTO keeps its name, and may be in another story.",
    'Silva "Rui Silva" --story final',
    _PARTICIPANT,
    click.argument("into"),
)
_correction("rename", "Give a participant another name.", 'Duarte "Inês Duarte"', _PARTICIPANT, click.argument("name"))
_correction(
    "retype",
    "Say whether a participant is a person, organisation or place. KIND may also be unknown.",
    "Quayside place",
    _PARTICIPANT,
    click.argument("kind"),
)
_correction(
    "relink",
    'Change what a participant is linked to. LINK is a Wikidata id, an article\'s address or title, or "" for nothing.',
    '"Rui Silva" "Rui Silva (rower)" --wikipedia en',
    _PARTICIPANT,
    click.argument("link"),
    click.option("--wikipedia", metavar="LANG|URL|SNAPSHOT", help="Where to read the article.  [default: the story's]"),
)
_correction(
    "reject", "Remove a name that is no participant, from quotes and keywords too.", "Floodlights", _PARTICIPANT
)
_correction(
    "add",
    "Add a moment from a post. POST is an id, key or link, as `fourw posts` shows it.",
    "1234567890123456789 --action yellow-card --agent Silva",
    click.argument("post"),
    *_CHANGES,
)
_correction(
    "edit",
    'Change what a moment says. An empty value, "", removes what was there.',
    '"14:17 goal" --action own-goal --detail minute=19',
    _MOMENT,
    *_CHANGES,
    click.option("--time", metavar="TIME", help="When it was first reported."),
    _TIMEZONE,
)
_correction(
    "reassign",
    'Say who did it, or to whom. "" means nobody.',
    '"14:17 goal" "Ada Okafor"',
    _MOMENT,
    click.argument("agent", required=False),
    _PATIENT,
    _NEW,
    _TIMEZONE,
)
_correction(
    "confirm",
    "Vouch for a moment. This releases a held one for export.",
    '"14:17 goal"',
    _MOMENT,
    click.option("--anyway", is_flag=True, help="Publish a withdrawn report, once you have read what it said."),
    _TIMEZONE,
)
_correction("hold", "Keep a moment from being published until you confirm it.", '"red card"', _MOMENT, _TIMEZONE)
_correction(
    "retract",
    "Withdraw a moment. Only its time, its status and the note are published.",
    '"red card" --note "It was a yellow."',
    _MOMENT,
    _TIMEZONE,
)
_correction(
    "merge-moments",
    "Make two reports of one thing a single moment. INTO keeps its words, and gains the other's posts.",
    '"14:19 goal" "14:17 goal"',
    _MOMENT,
    click.argument("into"),
    _TIMEZONE,
)
_correction(
    "retitle", "Give a story the title that readers see. Its name stays.", '"The final"', click.argument("title")
)


@_subcommand("list", format_option)
def history(corrector: "Corrector", format: str) -> None:
    """List the corrections, and why any is not applied.

    \b
    Example:
      fourw correct list archive
    """
    from fourw_kg.corrections.desk import Listed

    rows = corrector.history()
    columns = [field.name for field in fields(Listed) if field.name != "iri" or format != "table"]
    print_rows(columns, ([getattr(row, column) for column in columns] for row in rows), format)
    if not rows:
        note("There are no corrections.")


@_subcommand("undo", click.argument("number", type=int, required=False))
def undo(corrector: "Corrector", number: int | None) -> None:
    """Take back a correction: the latest, or the one with this number.

    \b
    Example:
      fourw correct undo archive 3
    """
    for row in corrector.undo(number):
        click.echo(printable(f"Undid correction {row.number} in {row.story}: {row.target}. {row.change}."))
