"""Build a story from files and save it in an archive."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

import polars as pl

from fourw.archive import Archive
from fourw.cluster import mapper
from fourw.naming import default_name, replacement
from fourw.options import StoryOptions, check_name, recipe_of
from fourw.pipeline import analyse
from fourw.recipe import Recipe
from fourw_kg.archive import Folder, NameTaken
from fourw_kg.archive.overwriting import marks_of
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Story
from fourw_tracking.inputs import Reading, read_posts
from fourw_tracking.inputs.reading import explained
from fourw_tracking.prepare import CHUNK
from fourw_tracking.table import widened

ALL_FORGOTTEN = "Every one of these posts has been forgotten in this archive. Build into another archive."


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
    cluster: str | int | None = None,
    report: Report = silent,
    **options: Unpack[StoryOptions],
) -> Built:
    """Turn files of posts into a story of the archive at `out`, replacing any story of the same name.

    The options are those of `fourw build`. `report` receives each line of progress.
    """
    folder, recipe = Folder(out), recipe_of(**options)
    check_name(name)
    with mapper(cluster, report) as run:
        reading = read_posts(
            files, columns=columns, timezone=timezone, date_order=date_order, encoding=encoding, report=report
        )
        inputs, revision = reading.inputs, folder.revision() if folder.exists() else None
        recipe = with_files(recipe, reading, options, folder)
        with table_of(reading, folder, is_shared=cluster is not None) as posts:
            if posts.select("time").head(1).collect().is_empty():
                raise FourwError(ALL_FORGOTTEN)
            while True:
                taken = folder.names() if folder.exists() else []  # Not a name that another build takes meanwhile.
                called = name.strip() if name else default_name(inputs, posts, folder, report)
                earlier, replaced = folder.outline(called), replacement(folder, called)
                only_over = None if name else earlier.run.inputs if earlier and called in taken else inputs
                story = analyse(posts, called, recipe.as_dict(), report=report, run=run)
                story = replace(story, run=replace(story.run, inputs=inputs))
                try:
                    folder.write(story, posts, recipe.as_dict(), only_over=only_over, filtered_at=revision)
                except NameTaken:
                    report(f"Another build has just taken the name {called}, so this one starts again under the next.")
                else:
                    if replaced:
                        report(replaced)
                    return Built(out, folder.corrected(story))


def with_files(recipe: Recipe, reading: Reading | None, options: StoryOptions, folder: Folder) -> Recipe:
    """Record every file that the story is read from: its posts, and whatever an option names."""
    given = [Path(value) for value in options.values() if isinstance(value, str | os.PathLike)]
    return replace(recipe, files=marks_of([*filter(Path.is_file, given), *(reading.paths if reading else ())], folder))


@contextmanager
def table_of(reading: Reading, folder: Folder, is_shared: bool) -> Iterator[pl.LazyFrame]:
    """The posts that the archive has not forgotten: in memory, or in temporary files that any process can read."""
    on_disk = reading.on_disk()
    if on_disk is None and not is_shared:
        yield folder.without_forgotten(reading.posts).lazy()
    elif on_disk is not None and not folder.has_forgotten():
        yield on_disk
    else:
        with TemporaryDirectory(prefix="fourw-") as temporary:
            paths: list[Path] = []
            with explained("the temporary folder"):
                for chunk in reading.chunks(CHUNK):
                    paths.append(Path(temporary, f"{len(paths)}.arrow"))
                    folder.without_forgotten(chunk).select(reading.columns).write_ipc(paths[-1])
            yield widened(pl.scan_ipc(paths, glob=False))
