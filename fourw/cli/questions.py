"""`fourw questions`."""

import click

from fourw.cli.printing import format_option, print_rows


@click.command()
@click.argument("name", required=False)
@format_option
def command(name: str | None, format: str) -> None:
    """List the ready questions, or print the SPARQL and parameters of one.

    \b
    Example:
      fourw questions involving
      fourw query archive --question involving --param who=Duarte
    """
    from fourw_kg.questions import QUESTIONS, question

    if name:
        click.echo(question(name).sparql.rstrip())
    else:
        print_rows(["name", "question", "parameters"], [(q.name, q.title, q.usage) for q in QUESTIONS.values()], format)
