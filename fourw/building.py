"""Build a story from files and save it in an archive."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Unpack

from fourw.archive import Archive
from fourw.options import StoryOptions, StrPath, check_name, recipe_of
from fourw.pipeline import analyse
from fourw_kg.archive import Folder, NameTaken
from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Story
from fourw_tracking.reading import Reading, read_posts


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
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    report: Report = silent,
    **options: Unpack[StoryOptions],
) -> Built:
    """Turn files of posts into a story of the archive at `out`, replacing any story of the same name.

    The options are those of `fourw build`. `report` receives each line of progress.
    """
    folder, recipe = Folder(out), recipe_of(**options)
    check_name(name)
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
            return Built(out, folder.corrected(story))


def default_name(reading: Reading, folder: Folder) -> str:
    """The file's name and first day, with a number if a different input already has that name."""
    stem = reading.inputs[0].name.lstrip(".").split(".")[0][:80] or "posts"
    base = f"{stem}-{reading.sample(1)['time'][0]:%Y-%m-%d}"
    taken = folder.names() if folder.exists() else []
    hashes = {given.sha256 for given in reading.inputs}
    names = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return next(n for n in names if n not in taken or {given.sha256 for given in folder.story(n).run.inputs} == hashes)
