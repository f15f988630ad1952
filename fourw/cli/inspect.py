"""fourw inspect"""

import json
from typing import Any

import click

from fourw.cli import note
from fourw.cli.reading_options import reading_options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@reading_options
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to show it.")
def command(files: tuple[str, ...], form: str, **options: Any) -> None:
    """Show what would be read, without building.

    FILE is an export of posts, a folder or zip of them, or - for standard input.

    \b
    Example:
      fourw inspect posts.csv
      fourw inspect posts.csv --text-column Message --timezone Europe/Rome
    """
    from fourw.inspection import inspect
    from fourw_tracking.inputs.reading import PROGRESS
    from fourw_tracking.inputs.tally import printable

    found = inspect(files, report=lambda line: note(line) if line.endswith(PROGRESS) else None, **options)
    if form == "json":
        click.echo(json.dumps(found.as_dict(), indent=2))
        return
    lines = []
    for file in found.files:
        lines += file.lines()
        if unused := [column for column in file.columns if column not in file.mapping.values()]:
            lines.append(f"{file.name}: columns not used: {', '.join(unused[:20])}{', ...' * (len(unused) > 20)}")
    lines += (f"Passed over {line}" for line in found.ignored)
    lines += [
        "",
        f"Posts        {found.post_count:,}" + f" (and {found.repeat_count:,} repeated)" * bool(found.repeat_count),
        f"Reposts      {found.repost_count:,}",
        f"Replies      {found.reply_count:,}",
        f"With author  {found.with_author:,}",
        f"With link    {found.with_link:,}",
        f"From         {found.begin:%Y-%m-%d %H:%M:%S} UTC",
        f"To           {found.end:%Y-%m-%d %H:%M:%S} UTC",
        "",
    ]
    for post in found.first_posts:
        words = " ".join(f"{post.author}: {post.text}".split() if post.author else post.text.split())
        lines.append(f"{post.time:%Y-%m-%d %H:%M:%S}  {words[:96]}{'...' * (len(words) > 96)}")
    click.echo("\n".join(map(printable, lines)))
