"""Write docs/commands.md from the commands' own help. A test fails when the page is out of date."""

from collections.abc import Iterator
from pathlib import Path

import click

from fourw.cli import main

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"


def sections(command: click.Command, context: click.Context) -> Iterator[str]:
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if inner := command.get_command(context, name):
                yield from sections(inner, click.Context(inner, context, name))


def page() -> str:
    context = click.Context(main, info_name="fourw", terminal_width=110, **main.context_settings)
    return "\n".join(["# Commands\n\nThis page is made from each command's `--help`.\n", *sections(main, context)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
