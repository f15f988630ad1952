"""The archive argument and the options that select moments, shared by the commands that read an archive."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

import click

from fourw_ontology.moment import KEY_IMPORTANCE, Status

_PARAMETERS = (
    click.argument("archive", type=click.Path()),
    click.option("--story", multiple=True, metavar="NAME", help="Only this story. May be repeated."),
    click.option("--who", metavar="NAME", help="Only moments in which this participant acted or was named."),
    click.option("--what", metavar="NAME", help="Only moments with this action, or else this concept."),
    click.option("--where", metavar="NAME", help="Only moments at this place or inside this region."),
    click.option("--since", metavar="TIME", help="Only moments first reported from then, as in 2026-06-14T21:30."),
    click.option("--until", metavar="TIME", help="Only moments first reported up to then. A day includes its end."),
    click.option("--text", metavar="WORDS", help="Only moments with these words in their headline or posts."),
    click.option(
        "--status",
        multiple=True,
        type=click.Choice(get_args(Status), case_sensitive=False),
        metavar="STATUS",
        help=f"Only moments with this status: {', '.join(get_args(Status))}. May be repeated.",
    ),
    click.option(
        "--min-importance",
        type=click.FloatRange(0, 1),
        default=0.0,
        metavar="0..1",
        help=f"Only moments at least this important. Key moments have {KEY_IMPORTANCE} or more.",
    ),
    click.option("--timezone", metavar="ZONE", help="The zone of the times given and shown, such as Europe/London."),
)


def selecting(command: Callable[..., None]) -> Callable[..., None]:
    """Call the command with an open `archive` and its `filters`, and then its own arguments."""

    @wraps(command)
    def run(archive: str, timezone: str | None, **given: Any) -> None:
        from fourw.archive import Archive, Filters

        filters = {name: given.pop(name) for name in Filters.__annotations__}
        command(Archive(archive, timezone), filters, **given)

    for parameter in reversed(_PARAMETERS):
        run = parameter(run)
    return run
