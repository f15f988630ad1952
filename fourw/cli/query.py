"""fourw query"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import click

from fourw.cli import note
from fourw.cli.printing import format_option, print_rows
from fourw_ontology.errors import FourwError


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@click.argument("sparql", required=False)
@click.option("--file", type=click.File(encoding="utf-8-sig"), help="Read the query from a file; - is standard input.")
@click.option("--question", "name", metavar="NAME", help="Ask one of those that `fourw questions` lists.")
@click.option("--param", "params", metavar="NAME=VALUE", multiple=True, help="Fill in a parameter of the question.")
@click.option("--timezone", metavar="ZONE", help="The zone of the times given and shown, such as Europe/London.")
@click.option(
    "--timeout", type=click.FloatRange(0.1, 86400), default=60, show_default=True, help="The limit in seconds."
)
@format_option
def command(
    archive: Path,
    sparql: str | None,
    file: TextIO | None,
    name: str | None,
    params: tuple[str, ...],
    timezone: str | None,
    timeout: float,
    format: str,
) -> None:
    """Ask the archive a question, by name or in SPARQL. Prefixes such as fw: and sem: are built in.

    \b
    Examples:
      fourw query archive --question who-did-what --param what=goal
      fourw query archive 'SELECT ?what WHERE { ?m a fw:Moment ; rdfs:label ?what }' --format csv
    """
    from fourw_kg.archive import Folder
    from fourw_kg.limits import LOCAL
    from fourw_kg.results import rows
    from fourw_kg.times import zone

    if [sparql, file, name].count(None) != 2:
        raise FourwError("Give one query: SPARQL in quotes, --file FILE or --question NAME.")
    if params and name is None:
        raise FourwError("--param fills in a named question. Add --question NAME.")
    if sparql and not re.search(r"[\s{<]", sparql):
        raise FourwError(
            f"{sparql!r} is not SPARQL. Put --file before a file's name, or --question before a question's."
        )
    if sparql and sparql.endswith("?") and "{" not in sparql:
        raise FourwError("A query is written in SPARQL. `fourw questions` lists ready ones, to ask with --question.")
    shown = zone(timezone)
    folder = Folder(archive, limits=LOCAL._replace(seconds=timeout))
    folder.index(note)
    if name is None:
        sparql = _read(file) if file else sparql or ""
        columns, found = rows(folder.query(sparql), shown)
    else:
        from fourw_kg.questions import ask

        columns, found = ask(folder, name, dict(map(_pair, params)), timezone)
    print_rows(columns, found, format)
    for line in _misspelt(sparql or ""):
        note(line)
    if not found:
        note("Nothing was found.")


def _misspelt(sparql: str) -> Iterator[str]:
    """A term that the vocabulary lacks is valid SPARQL, and matches nothing."""
    from difflib import get_close_matches

    from fourw_ontology.vocabulary import TURTLE

    term = re.compile(r"(?<![\w:])fw:\w+")
    known = set(term.findall(TURTLE.read_text(encoding="utf-8")))
    for slip in sorted(set(term.findall(sparql)) - known):
        near = get_close_matches(slip, known, 1, 0.75)
        yield f"{slip} is not in the vocabulary." + (f" Did you mean {near[0]}?" if near else "")


def _pair(param: str) -> tuple[str, str]:
    name, equals, value = param.partition("=")
    if not equals:
        raise FourwError(f"--param {param!r} has no value. Write it as NAME=VALUE.")
    return name.strip(), value


def _read(file: TextIO) -> str:
    from fourw_kg.sparql.job import LONGEST_QUERY

    try:
        return file.read(LONGEST_QUERY + 1)  # Enough to be refused, if it is too long.
    except UnicodeDecodeError as error:
        raise FourwError(f"{file.name} is not UTF-8 text. Save the query in that encoding.") from error
