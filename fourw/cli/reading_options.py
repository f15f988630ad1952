"""The options of every command that reads files of posts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

_FIELDS = ("time", "text", "author", "id", "link")
_OPTIONS = (
    *(
        click.option(f"--{field}-column", metavar="NAME", help=f"The column with each post's {field}.")
        for field in _FIELDS
    ),
    click.option(
        "--timezone", metavar="ZONE", help="The zone of times that name none, such as Europe/Rome.  [default: UTC]"
    ),
    click.option(
        "--date-order",
        type=click.Choice(["day-first", "month-first"]),
        help="How to read 03/04/2020, where the file does not settle it.",
    ),
    click.option("--encoding", metavar="NAME", help="For text that is not UTF-8 or UTF-16, such as cp1252."),
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options. The command gets `columns`, `timezone`, `date_order` and `encoding`, for `read_posts`."""

    @wraps(command)
    def gathered(*args: Any, **values: Any) -> None:
        columns = {field: name for field in _FIELDS if (name := values.pop(f"{field}_column")) is not None}
        command(*args, columns=columns, **values)

    for option in reversed(_OPTIONS):
        option(gathered)
    return gathered
