"""fourw learn"""

import shlex
from typing import Any

import click

from fourw.cli import note
from fourw.cli.cluster_option import cluster_option
from fourw.cli.reading_options import reading_options


@click.command("learn")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--out", required=True, metavar="DOMAIN.toml", help="The domain file. One that you edited is not replaced."
)
@reading_options
@cluster_option
def command(files: tuple[str, ...], out: str, **options: Any) -> None:
    """Learn a kind of story from past ones. Each file is one past event.

    It writes a domain file with the terms, concepts and actions that the events share. One event is enough.

    \b
    Example:
      fourw learn past-floods/*.csv --out floods.toml
    """
    from fourw.learning import learn

    domain = learn(files, out, report=note, **options)
    click.echo(f"{domain.name}: {len(domain.terms)} terms, {len(domain.concepts)} concepts")
    click.echo(f"Best terms: {', '.join(domain.terms[:10])}")
    click.echo(f"Actions: {', '.join(rule.action.notation for rule in domain.rules) or 'none'}")
    note(f"Next: read and edit the file, then fourw build FILE --out ARCHIVE --domain {shlex.quote(out)}")
