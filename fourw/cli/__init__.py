"""The command line. Each command has its own module, which is imported only when it is needed."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from fourw.cli.tuning import tune
from fourw_ontology.errors import FourwError

COMMANDS = (
    "demo",
    "inspect",
    "build",
    "add",
    "watch",
    "learn",
    "timeline",
    "participants",
    "posts",
    "query",
    "questions",
    "mine",
    "serve",
    "export",
    "stories",
    "remove",
    "forget",
    "correct",
    "keywords",
    "snapshot",
)


def note(line: str) -> None:
    """Write progress or a note to standard error, leaving standard output to results."""
    click.echo(line, err=True)


class Commands(click.Group):
    """Loads commands on demand, and turns the errors that a user can put right into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"fourw.cli.{cmd_name}").command
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows, redirected output has a code page with no emoji.
            sys.stdout.reconfigure(errors="replace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FourwError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="fourw")
@click.pass_context
def main(context: click.Context) -> None:
    """Turn social posts about an event into a checkable record of who did what, where and when.

    \b
    Example:
      fourw build posts.csv --out archive
      fourw serve archive
    """
    tune(is_building=context.invoked_subcommand in ("build", "add"))
