"""Give a story more posts, and say what that changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from fourw.building import Built, table_of, with_files
from fourw.cluster import mapper
from fourw.pipeline import analyse
from fourw.recipe import Recipe
from fourw_kg.archive import Folder, NameTaken
from fourw_kg.corrections import finding
from fourw_kg.wording import counted
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Moment
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Story
from fourw_tracking.inputs import read_posts


class Added(Built):
    """The archive, with the `story` that grew and its moments that are `new`, `changed` (before, now) or `gone`."""

    def __init__(self, path: StrPath, before: Story, story: Story) -> None:
        super().__init__(path, story)
        self.new_posts = story.post_count - before.post_count
        self.changed: list[tuple[Moment, Moment]] = []
        self.gone: list[Moment] = []
        left = {moment.iri: moment for moment in story.moments}
        unmatched = []
        for old in before.moments:
            which = finding.which_is(old, before)
            if same := [moment for moment in finding.fitting_moments(which, story) if moment.iri in left]:
                self.changed.append((old, left.pop(same[0].iri)))
            else:
                unmatched.append((old, which))
        for old, which in unmatched:  # It may have the same posts, with another action or agent.
            if same := [moment for moment in left.values() if 3 * finding.shared(which, moment) > len(old.evidence)]:
                self.changed.append((old, left.pop(same[0].iri)))
            else:
                self.gone.append(old)
        self.changed = [(old, now) for old, now in self.changed if _said(old) != _said(now)]
        self.new = list(left.values())

    def lines(self) -> Iterator[str]:
        """What happened, for people to read."""
        yield (
            f"{self.story.title or self.story.name}: {counted(self.new_posts, 'new post')}. "
            f"Moments: {len(self.new):,} new, {len(self.changed):,} changed, {len(self.gone):,} gone."
        )
        yield from (f"New: {_said(moment)}" for moment in self.new)
        yield from (f"Changed: {_said(now)}. It was: {_said(old)}" for old, now in self.changed)
        yield from (f"Gone: {_said(moment)}" for moment in self.gone)


def _said(moment: Moment) -> str:
    return moment.headline if moment.status == "reported" else f"{moment.headline} ({moment.status})"


def add(
    archive: StrPath,
    files: StrPath | Iterable[StrPath],
    *,
    story: str | None = None,
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    cluster: str | int | None = None,
    report: Report = silent,
) -> Added:
    """Build a story again from its saved posts and these files, with the options and corrections that it has."""
    folder = Folder(archive)
    names = [story] if story else folder.names()
    if len(names) != 1:
        raise FourwError("Say which story gets the posts, with --story. `fourw stories` lists them.")
    [name], revision = names, folder.revision()
    built = folder.story(name)
    if not built.run.inputs:
        raise FourwError(f"{name!r} was collected live, and only its watch adds to it. Use `fourw build`.")
    reading = read_posts(
        files, columns=columns, timezone=timezone, date_order=date_order, encoding=encoding, report=report
    ).joining(folder.posts(name, in_order=False))
    recipe = Recipe.from_dict(folder.recipe(name))
    recipe = replace(recipe, files=tuple(sorted({*recipe.files, *with_files(recipe, reading, {}, folder).files})))
    with mapper(cluster, report) as run, table_of(reading, folder, is_shared=cluster is not None) as posts:
        grown = analyse(posts, name, recipe.as_dict(), report=report, run=run)
        inputs = tuple(dict.fromkeys((*built.run.inputs, *reading.inputs)))
        grown, before = replace(grown, run=replace(grown.run, inputs=inputs)), folder.corrected(built)
        try:
            folder.write(grown, posts, recipe.as_dict(), only_over=built.run.inputs, filtered_at=revision)
        except NameTaken:
            raise FourwError(f"{name!r} was given other posts meanwhile. Add these again.") from None
    return Added(archive, before, folder.corrected(grown))
