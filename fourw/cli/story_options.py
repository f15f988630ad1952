"""The options of every command that makes a story."""

from collections.abc import Callable

import click

_OPTIONS = (
    click.option(
        "--out", required=True, metavar="ARCHIVE", help="The archive's folder. It is made if it is not there."
    ),
    click.option(
        "--name",
        metavar="STORY",
        help="The story to replace, or for watch to resume.  [default: the file and its first day]",
    ),
    click.option(
        "--domain", metavar="NAME|FILE", help="A bundled domain or your own.  [default: chosen from the posts]"
    ),
    click.option("--participants", metavar="CSV", help="Your own list of names, with any type, team and aliases."),
    click.option("--sources", metavar="FILE|A,B", help="Accounts and feeds whose single post makes a moment."),
    click.option(
        "--wikipedia", metavar="LANG|URL|SNAPSHOT", help="Link participants. A language or URL is sent names."
    ),
    click.option(
        "--extrapolator",
        type=click.Choice(["attributes", "communities", "none"]),
        default="attributes",
        show_default=True,
        help="With --wikipedia, how to find those whom the posts barely name.",
    ),
    click.option("--detector", metavar="seer|eld", help="How to find where talk flares.  [default: seer]"),
    click.option("--summariser", metavar="mmr|fmmr|dgs", help="How to choose the posts that a summary quotes."),
    click.option("--plain", is_flag=True, help="The published detector alone: no claims, so no actions or agents."),
    click.option(
        "--window", type=int, metavar="SECONDS", help="The pace of the story.  [default: chosen from the posts]"
    ),
)


def story_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options. The command receives `out`, `name`, and the keys of `fourw.options.StoryOptions`."""
    for option in reversed(_OPTIONS):
        option(command)
    return command
