"""Build a story from files and save it in an archive."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from fourw.archive import Archive
from fourw.pipeline import analyse
from fourw.recipe import Recipe
from fourw_kg.archive import Folder, NameTaken
from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Story
from fourw_tracking.detectors import DETECTORS
from fourw_tracking.reading import Reading, read_names, read_posts
from fourw_tracking.summaries.registry import DEFAULT_SUMMARISER, SUMMARISERS
from fourw_understanding.depict import EXTRAPOLATORS
from fourw_understanding.domain_file import domain_text, read_domain

StrPath = str | os.PathLike[str]

LONGEST_NAME = 200


class Built(Archive):
    """The archive that a build wrote to, with the `story` that it added."""

    def __init__(self, path: StrPath, story: Story) -> None:
        super().__init__(path)
        self.story = story


def build(
    files: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    name: str | None = None,
    domain: StrPath | None = None,
    participants: StrPath | None = None,
    wikipedia: StrPath | None = None,
    extrapolator: str = "attributes",
    detector: str = "seer",
    summariser: str = DEFAULT_SUMMARISER,
    plain: bool = False,
    window: int | None = None,
    notes: Iterable[str] = (),
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    report: Report = silent,
) -> Built:
    """Turn files of posts into a story of the archive at `out`, replacing any story of the same name.

    The options are those of `fourw build`. `notes` are shown to every reader of the story, and `report` receives
    each line of progress.
    """
    folder = Folder(out)
    recipe = Recipe(
        domain=domain_text(os.fspath(domain)) if domain else None,
        participants=read_names(participants) if participants else (),
        wikipedia=os.fspath(Path(wikipedia).resolve() if Path(wikipedia).exists() else wikipedia)
        if wikipedia
        else None,
        extrapolator=extrapolator,
        detector=detector,
        summariser=summariser,
        plain=plain,
        window=window,
        notes=tuple(notes),
    )
    check(recipe, name)
    reading = read_posts(
        files, columns=columns, timezone=timezone, date_order=date_order, encoding=encoding, report=report
    )
    posts = folder.without_forgotten(reading.posts)
    if posts.is_empty():
        raise FourwError("Every one of these posts has been forgotten in this archive. Build into another archive.")
    while True:
        story = analyse(posts, name.strip() if name else default_name(reading, folder), recipe.as_dict(), report=report)
        story = replace(story, run=replace(story.run, inputs=reading.inputs))
        try:
            folder.write(story, posts, recipe.as_dict(), only_over=None if name else reading.inputs)
        except NameTaken:
            report(f"Another build has just taken the name {story.name}, so this one starts again under the next.")
        else:
            return Built(out, story)


def check(recipe: Recipe, name: str | None) -> None:
    """Refuse bad options before any long work."""
    if name is not None and not (0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()):
        raise FourwError(f"A story's name needs 1 to {LONGEST_NAME} printable characters. Give another with --name.")
    if recipe.window is not None and not 10 <= recipe.window <= 86_400:
        raise FourwError("The window must be between 10 and 86400 seconds. Give another with --window, or none.")
    for option, known in (("detector", DETECTORS), ("summariser", SUMMARISERS), ("extrapolator", EXTRAPOLATORS)):
        if getattr(recipe, option) not in known:
            raise FourwError(f"There is no {option} {getattr(recipe, option)!r}. Use one of {', '.join(known)}.")
    if recipe.domain:
        read_domain(recipe.domain)


def default_name(reading: Reading, folder: Folder) -> str:
    """The file's name and first day, with a number if a different input already has that name."""
    stem = reading.inputs[0].name.lstrip(".").split(".")[0][:80] or "posts"
    base = f"{stem}-{reading.sample(1)['time'][0]:%Y-%m-%d}"
    taken = folder.names() if folder.exists() else []
    hashes = {given.sha256 for given in reading.inputs}
    names = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return next(n for n in names if n not in taken or {given.sha256 for given in folder.story(n).run.inputs} == hashes)
