"""One change to an archive: new files go beside the old ones, and the manifest switches to them all at once."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fourw_kg.archive import disk, index, layout, manifest, records
from fourw_kg.archive.layout import BUILT, CORRECTIONS, GRAPH, NEW, RECIPE, REMOVED, STORIES, STORY, token
from fourw_kg.archive.manifest import Manifest
from fourw_kg.modeller import nquads
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.story import Story

if TYPE_CHECKING:
    import polars as pl

    from fourw_kg.corrections.entry import Entry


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
        folder = self._begin(place)
        folder.mkdir()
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

    def _begin(self, place: str) -> Path:
        """Mark a place as ours to sweep, should this change never be made."""
        path = self._archive / place
        path.parent.mkdir(parents=True, exist_ok=True)
        (self._archive / (place + NEW)).touch()
        disk.sync(path.parent)
        return path

    def _carried(self, name: str, new: Path) -> "list[Entry]":
        """The corrections of the story that is being replaced."""
        old = self._archive / self.manifest.stories.get(name, "")
        if name not in self.manifest.stories or not (entries := corrections_in(old, name)):
            return []
        from fourw_kg.archive import corrected, parts
        from fourw_kg.corrections.forgetting import without_forgotten

        if self._is_forgetting:
            return without_forgotten(entries, parts.whole(old), parts.whole(new))
        return corrected.carried(entries, old, new)

    def drop(self, name: str) -> None:
        stories = {other: place for other, place in self.manifest.stories.items() if other != name}
        self.manifest = replace(self.manifest, stories=stories, epoch=token())

    def mark_forgotten(self, marks: bytes) -> None:
        """`marks` must include all that `Folder.forgotten` gave."""
        name, merged = f"forgotten-{token()}.json", self.manifest.strays(self._archive, layout.MARKS)
        disk.save(self._begin(name), marks)
        replaced = [*self.manifest.replaced, *merged]
        self.manifest = replace(self.manifest, forgotten=name, epoch=token(), replaced=replaced)
        self._is_forgetting = True


def corrections_in(folder: Path, name: str) -> "list[Entry]":
    if (folder / CORRECTIONS).exists():
        from fourw_kg.archive import corrected

        return corrected.read(folder / CORRECTIONS)
    if (folder / BUILT).exists():
        raise FourwError(
            f"The corrections of {name!r} are missing. Restore {folder / CORRECTIONS} from a copy, "
            "or write [] in that file to give them up."
        )
    return []


@contextmanager
def changing(archive: Path) -> Iterator[Change]:
    """Make the archive if need be, and apply the change when the block ends, or none of it if the block fails."""
    with disk.locked(archive / ".lock"):
        if not manifest.exists(archive):
            for name in (STORIES, layout.INDEX):
                if (archive / name).exists():
                    raise FourwError(f"{archive} is not an archive, and already holds {name!r}. Choose another folder.")
            manifest.write(archive, Manifest())
        before = manifest.mend(archive)
        change = Change(archive, before)
        try:
            yield change
            if (after := change.manifest) != before:
                old = {*after.replaced, *before.places} - after.places
                replaced = sorted(place for place in old if (archive / place).exists())
                manifest.write(archive, replace(after, revision=token(), replaced=replaced))
        finally:
            left = _tidy(archive)
    if change.manifest.epoch != before.epoch:
        _check_gone(left)


def remove(archive: Path, chosen: Callable[[Manifest], Iterable[str]]) -> None:
    """Delete the stories at the chosen places. It frees their space before it needs any, so a full disk is no bar."""
    with disk.locked(archive / ".lock"):
        before = manifest.current(archive)
        places = set(chosen(before))
        for place in places:
            (archive / place).rename(archive / (place + REMOVED))
        disk.sync(*((archive / place).parent for place in places))
        disk.sweep(archive, layout.VERSIONS + REMOVED)
        stories = {name: place for name, place in before.stories.items() if place not in places}
        with suppress(OSError):  # Readers leave out a story whose folder has gone, so this can wait.
            manifest.write(archive, replace(before, revision=token(), epoch=token(), stories=stories))
        _check_gone(_tidy(archive))


def _check_gone(left: list[Path]) -> None:
    if left:
        raise FourwError(f"The change is made, but the old copy {left[0]} is in use or protected. Delete it yourself.")


def _tidy(archive: Path) -> list[Path]:
    """Delete what we know that we replaced, removed or never finished, and nothing else. Return what would not go."""
    current, left = manifest.current(archive), disk.sweep(archive, layout.VERSIONS + REMOVED)
    listed = current.places
    for pattern in (layout.VERSIONS, layout.MARKS):
        for mark in layout.places(archive, pattern + NEW):
            place = mark.removesuffix(NEW)
            stuck = [] if place in listed else disk.delete(archive / place)
            left += stuck or disk.delete(archive / mark)
        old = set(layout.places(archive, pattern)).intersection(current.replaced) - listed
        left += disk.delete(*(archive / place for place in old))
    for home in set(archive.glob(layout.HOMES)) - {(archive / place).parent for place in listed}:
        with suppress(OSError):
            home.rmdir()
    if current.replaced and not left:  # A copy of them that someone brings back is not ours to sweep.
        with suppress(OSError):
            manifest.write(archive, replace(current, replaced=[]))
    return left + index.purge(archive, current.epoch)
