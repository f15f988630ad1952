"""One change to an archive: new files go beside the old ones, and the manifest switches to them all at once."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fourw_kg.archive import disk, index, manifest, records
from fourw_kg.archive.manifest import TOKEN, Manifest, token
from fourw_kg.modeller import nquads
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.story import Story

if TYPE_CHECKING:
    import polars as pl

    from fourw_kg.corrections.entry import Entry

STORY, GRAPH, RECIPE = "story.json", "graph.nq", "recipe.json"
CORRECTIONS, BUILT = "corrections.json", "built.json"  # Only a story that has corrections has these.
STORIES = "stories"
_MARK = "[0-9a-f]" * 8


class Change:
    """Gathers the next manifest, writing the files that it names."""

    def __init__(self, archive: Path, current: Manifest) -> None:
        self._archive = archive
        self.manifest = current
        self._is_forgetting = False

    def put(self, story: Story, posts: "pl.DataFrame | pl.LazyFrame", recipe: Mapping[str, Any]) -> None:
        from fourw_kg.archive import parts

        if story.run.inputs and self._was_watched(story.name):
            raise FourwError(
                f"{story.name!r} was collected live, and its posts are nowhere else. "
                "Choose another --name, or first delete it with `fourw remove`."
            )
        self._put(story, recipe, lambda folder: parts.write(posts, folder))

    def _was_watched(self, name: str) -> bool:
        """Whether a story of this name came from no file. A damaged one may always be replaced."""
        with suppress(KeyError, OSError, ValueError, TypeError):
            return not json.loads((self._archive / self.manifest.stories[name] / STORY).read_bytes())["run"]["inputs"]
        return False

    def amend(
        self, story: Story, added: "pl.DataFrame | None", recipe: Mapping[str, Any], without: "pl.Expr | None"
    ) -> None:
        """As `put`, for a story that keeps the posts that it has, bar those that `without` picks."""
        from fourw_kg.archive import parts

        old = self._archive / self.manifest.stories[story.name]
        self._put(story, recipe, lambda folder: parts.carry(old, folder, added, without))

    def correct(self, built: Story, recipe: Mapping[str, Any], entries: "Sequence[Entry]") -> None:
        """Give a story these corrections in place of those that it has."""
        from fourw_kg.archive import parts

        old = self._archive / self.manifest.stories[built.name]
        self._put(built, recipe, lambda folder: parts.carry(old, folder, None, None), entries)

    def _put(
        self,
        story: Story,
        recipe: Mapping[str, Any],
        write_posts: Callable[[Path], None],
        entries: "Sequence[Entry] | None" = None,
    ) -> None:
        # The hash keeps apart names that fold alike, also on disks that ignore case.
        readable = fold(story.name).encode("ascii", "ignore").decode().replace(" ", "-")[:40]
        place = f"{STORIES}/{readable or 'story'}-{sha256(story.name.encode()).hexdigest()[:8]}/{token()}"
        folder = self._archive / place
        folder.mkdir(parents=True)
        write_posts(folder)
        if entries := self._carried(story.name, folder) if entries is None else entries:
            from fourw_kg.archive import corrected

            disk.save(folder / BUILT, records.dumps(story))
            disk.save(folder / CORRECTIONS, corrected.dumps(entries))
            story = corrected.applied(story, entries, folder).shown()
        disk.save(folder / STORY, records.dumps(story))
        disk.save(folder / RECIPE, records.dumps(recipe))
        disk.save(folder / GRAPH, nquads(story))
        disk.sync(folder, *folder.parents[:2])
        self.manifest = replace(self.manifest, stories=self.manifest.stories | {story.name: place})

    def _carried(self, name: str, new: Path) -> "list[Entry]":
        """The corrections of the story that is being replaced."""
        old = self._archive / self.manifest.stories.get(name, "")
        if name not in self.manifest.stories or not (old / CORRECTIONS).exists():
            return []
        from fourw_kg.archive import corrected, parts
        from fourw_kg.corrections.forgetting import without_forgotten

        entries = corrected.read(old / CORRECTIONS)
        return without_forgotten(entries, parts.whole(old), parts.whole(new)) if self._is_forgetting else entries

    def drop(self, name: str) -> None:
        stories = {other: place for other, place in self.manifest.stories.items() if other != name}
        self.manifest = replace(self.manifest, stories=stories, epoch=token())

    def mark_forgotten(self, marks: bytes) -> None:
        name = f"forgotten-{token()}.json"
        disk.save(self._archive / name, marks)
        self.manifest = replace(self.manifest, forgotten=name, epoch=token())
        self._is_forgetting = True


@contextmanager
def changing(archive: Path) -> Iterator[Change]:
    """Make the archive if need be, and apply the change when the block ends, or none of it if the block fails."""
    with disk.locked(archive / ".lock"):
        if not (archive / manifest.NAME).exists():
            for name in (STORIES, index.FOLDER):
                if (archive / name).exists():
                    raise FourwError(f"{archive} is not an archive, and already holds {name!r}. Choose another folder.")
            manifest.write(archive, Manifest())
        before = manifest.read(archive)
        change = Change(archive, before)
        try:
            yield change
            if change.manifest != before:
                manifest.write(archive, replace(change.manifest, revision=token()))
        finally:
            left = _tidy(archive)
    if left and change.manifest.epoch != before.epoch:
        raise FourwError(f"The change is made, but the old copy {left[0]} is in use or protected. Delete it yourself.")


def _tidy(archive: Path) -> list[Path]:
    """Delete what the manifest does not name: old versions, and whatever a failed or killed write left."""
    current = manifest.read(archive)
    versions = {archive / place for place in current.stories.values()}
    return [
        *disk.sweep(archive / STORIES, f"*-{_MARK}", {version.parent for version in versions}),
        *disk.sweep(archive / STORIES, f"*-{_MARK}/{TOKEN}", versions),
        *disk.sweep(archive, f"forgotten-{TOKEN}.json", {archive / (current.forgotten or "")}),
        *index.purge(archive, current.epoch),
    ]
