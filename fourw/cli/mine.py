"""`fourw mine`."""

from typing import TYPE_CHECKING

import click

from fourw.cli import note
from fourw.cli.filters import selecting
from fourw.cli.printing import format_option, print_table

if TYPE_CHECKING:
    import polars as pl

    from fourw.archive import Archive, Filters


@click.group()
def command() -> None:
    """Find patterns across moments. Each prints a table, and takes the same filters as `fourw timeline`.

    \b
    Example:
      fourw mine central archive --story final
    """


def _show(
    frame: "pl.DataFrame", format: str, nothing: str = "Nothing was found.", hidden: tuple[str, ...] = ()
) -> None:
    """Columns of IRIs are for programs, so a person's table has them only to tell namesakes apart."""
    people = frame.drop_nulls("participant") if "participant" in frame else None
    if people is not None and people["name"].is_duplicated().any():
        note("Some participants share a name. They are counted apart unless you merge them with `fourw correct`.")
    else:
        hidden = (*hidden, "participant")
    print_table(frame.drop(hidden, strict=False) if format == "table" else frame, format)
    if frame.is_empty():
        note(nothing)


@command.command()
@selecting
@format_option
def ties(archive: "Archive", filters: "Filters", format: str) -> None:
    """List the network's edges, weighted by frequency.

    \b
    Example:
      fourw mine ties archive --what goal
    """
    _show(archive.ties(**filters), format, hidden=("source", "target", "moments"))


@command.command()
@selecting
@format_option
def central(archive: "Archive", filters: "Filters", format: str) -> None:
    """Rank who acts or is acted on most, and who stands between them.

    \b
    Example:
      fourw mine central archive
    """
    _show(archive.central(**filters), format)


@command.command()
@selecting
@format_option
def communities(archive: "Archive", filters: "Filters", format: str) -> None:
    """Group the participants who have most to do with each other.

    \b
    Example:
      fourw mine communities archive
    """
    _show(archive.communities(**filters), format)


@command.command()
@selecting
@click.argument("one")
@click.argument("other")
@format_option
def path(archive: "Archive", filters: "Filters", one: str, other: str, format: str) -> None:
    """Show the chain of moments that leads from one participant to another.

    \b
    Example:
      fourw mine path archive "Ada Okafor" "Tomas Reyl"
    """
    _show(archive.path_between(one, other, **filters), format, "No chain of moments connects them.", ("moment",))


@command.command()
@selecting
@click.argument("moment")
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, help="How many to list.")
@format_option
def similar(archive: "Archive", filters: "Filters", moment: str, top: int, format: str) -> None:
    """List the earlier moments most like one. `fourw timeline --evidence` shows each moment's IRI.

    \b
    Example:
      fourw mine similar archive urn:fourw:moment:final:20260509T194000Z:1
    """
    _show(archive.similar(moment, top, **filters), format, "No earlier moment shares anything with it.", ("moment",))


@command.command()
@selecting
@click.option("--minutes", type=float, default=10, show_default=True, help="How soon after counts as following.")
@format_option
def follows(archive: "Archive", filters: "Filters", minutes: float, format: str) -> None:
    """Count what tends to be reported soon after what.

    \b
    Example:
      fourw mine follows archive --minutes 30
    """
    _show(archive.follows(minutes, **filters), format, "No moment follows another so soon. Try more --minutes.")


@command.command()
@selecting
@click.argument("first")
@click.argument("second")
@format_option
def compare(archive: "Archive", filters: "Filters", first: str, second: str, format: str) -> None:
    """Show how two stories or periods differ. A period is SINCE..UNTIL, and either end may be left out.

    \b
    Example:
      fourw mine compare archive semi-final final
      fourw mine compare archive ..2026-05-09 2026-05-10..
    """
    _show(archive.compare(first, second, **filters), format)
