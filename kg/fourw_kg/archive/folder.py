"""An archive's stories: reading, writing and querying them."""

import json
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from fourw_kg.archive import disk, index, layout, manifest, records
from fourw_kg.archive.change import Change, changing, corrections_in, remove
from fourw_kg.archive.layout import BUILT, CORRECTIONS, GRAPH, RECIPE, STORY
from fourw_kg.archive.manifest import Manifest
from fourw_kg.limits import LOCAL, Limits
from fourw_kg.modeller import nquads
from fourw_kg.names import unknown
from fourw_kg.titles import titled
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Input, Story

if TYPE_CHECKING:
    import polars as pl
    import rdflib

    from fourw_kg.archive.forgotten import Forgotten
    from fourw_kg.archive.outline import Outline
    from fourw_kg.corrections.entry import Entry
    from fourw_kg.corrections.replay import Replayed
    from fourw_kg.results import Results
    from fourw_kg.sparql.job import Bindings

T = TypeVar("T")

_FAULTS = (OSError, ValueError, TypeError, SyntaxError)
_EARLIEST = attrgetter("begin", "name")


class NameTaken(FourwError):
    """Saving would have replaced a story that was built from other files."""


class Folder:
    """An archive on disk. Each call sees the latest complete change, whichever process made it.

    With `held=False` it is the archive as published: its stories and its graph leave out held moments.
    """

    def __init__(self, path: StrPath, *, held: bool = True, limits: Limits = LOCAL) -> None:
        self.path = Path(path).expanduser().absolute()
        self.held = held
        self.limits = limits
        self._saved: dict[str, Story] = {}  # By folder, whose files never change.
        self._shown: tuple[str, list[Story]] = ("", [])  # With the revision that they belong to.
        self._loading = Lock()  # A server's threads wait for one load, rather than each making its own.

    def exists(self) -> bool:
        return manifest.exists(self.path)

    def create(self) -> None:
        """Make an empty archive, unless there is one."""
        with self.change():
            pass

    def revision(self) -> str:
        """A token that changes whenever the archive does."""
        return manifest.read(self.path).revision

    def names(self) -> list[str]:
        return sorted(manifest.read(self.path).stories)

    def story(self, name: str) -> Story:
        """One story as it was written, without its corrections."""

        def load(place: str) -> Story:
            if any((self.path / place / file).exists() for file in (BUILT, CORRECTIONS)):
                return records.loads(Story, (self.path / place / BUILT).read_bytes())
            return self._story(place)

        return self._read_whole(name, load)

    def outline(self, name: str) -> "Outline | None":
        """One story in brief, or None if it is not there or is damaged."""
        with suppress(FourwError):
            return self._read_whole(name, self._outline)
        return None

    def corrections(self, name: str) -> "list[Entry]":
        """A story's corrections, in the order made."""
        return self._read_whole(name, lambda place: corrections_in(self.path / place, name))

    def replayed(self, built: Story, entries: "Sequence[Entry]") -> "Replayed":
        """What these corrections make of a build of one of the archive's stories."""
        from fourw_kg.archive import corrected

        return self._read_whole(built.name, lambda place: corrected.applied(built, entries, self.path / place))

    def corrected(self, built: Story) -> Story:
        """A build of a story, with any corrections that the archive has for it."""
        entries = self.corrections(built.name) if built.name in self.names() else []
        return titled(self.replayed(built, entries).shown() if entries else built)

    def stories(self, only: Collection[str] = ()) -> list[Story]:
        """Every story, or `only` those with these names, earliest first, with one name for each participant."""
        return [one for one in self._read(lambda now: self._stories(now, only)) if not only or one.name in only]

    def outlines(self) -> "list[Outline]":
        """Every story in brief, earliest first, held moments included."""
        return self._read(self._outlines)

    def posts(self, name: str, *, in_order: bool = True) -> "pl.LazyFrame":
        """All of a story's posts. The frame holds their files open, so it outlives a rebuild."""
        import polars as pl

        from fourw_kg.archive import parts

        found = self._read_whole(name, lambda place: parts.scan(self.path / place))
        posts = pl.concat(found, how="diagonal")
        return posts.sort("time", "key") if in_order and len(found) > 1 else posts

    def recipe(self, name: str) -> dict[str, Any]:
        """What was saved for building the story again."""
        return self._read_whole(name, lambda place: dict(json.loads((self.path / place / RECIPE).read_bytes())))

    def change(self) -> AbstractContextManager[Change]:
        """Several writes that happen together or not at all. Other writers wait."""
        return changing(self.path)

    def write(
        self,
        story: Story,
        posts: "pl.DataFrame | pl.LazyFrame",
        recipe: Mapping[str, Any],
        *,
        only_over: Collection[Input] | None = None,
        filtered_at: str | None = None,
    ) -> None:
        """Add the story, or replace the one of its name. With `only_over`, that one must have had these inputs.

        The posts are checked for forgotten ones, unless the archive is still at the revision `filtered_at`.
        """
        with self.change() as change:
            if only_over is not None and (theirs := self.outline(story.name)) and {*theirs.run.inputs} != {*only_over}:
                raise NameTaken(f"A story from other files is called {story.name!r}. Choose another --name.")
            unchecked = change.manifest.forgotten and change.manifest.revision != filtered_at
            batches = posts.lazy().collect_batches() if unchecked else ()
            if gone := sum(batch.height - self.without_forgotten(batch).height for batch in batches):
                raise FourwError(
                    f"{gone:,} of the posts were forgotten while {story.name!r} was being built, "
                    "so it was not saved. Build it again."
                )
            change.put(story, posts, recipe)

    def remove(self, *names: str) -> None:
        """Delete the stories with their posts, or none if a name is wrong."""
        self.revision()  # Refuses a folder that is not an archive, rather than making one there.
        remove(self.path, lambda current: [_place(current, name) for name in names])

    def forgotten(self) -> "Forgotten":
        from fourw_kg.archive.forgotten import Forgotten

        def load(current: Manifest) -> Forgotten:
            files = [*filter(None, [current.forgotten]), *current.strays(self.path, layout.MARKS)]
            return Forgotten.loads([(self.path / file).read_bytes() for file in files]) if files else Forgotten()

        return self._read(load)

    def without_forgotten(self, posts: "pl.DataFrame") -> "pl.DataFrame":
        """The posts that a build may use. The archive need not exist yet."""
        return self.forgotten().removed_from(posts) if self.has_forgotten() else posts

    def has_forgotten(self) -> bool:
        return self.exists() and bool(manifest.read(self.path).forgotten)

    def query(self, sparql: str, bindings: "Bindings | None" = None) -> "Results":
        """Run a SPARQL query. It cannot change or fetch anything, and is stopped at the limits."""
        from fourw_kg.sparql import evaluate

        return evaluate(self.index(), sparql, bindings, self.limits)

    def dataset(self) -> "rdflib.Dataset":
        """The archive as it is now, read-only. Its default graph holds every triple once."""
        from fourw_kg.sparql.dataset import dataset

        return dataset(self.index(), self.limits)

    def index(self, report: Report = silent) -> Path:
        """The folder of an up-to-date index, which is made first if need be."""
        target = self._location(manifest.read(self.path))
        if target.is_dir():
            return target
        with disk.locked(index.lock(self._cache)):
            return self._read(lambda current: self._index(current, report))

    @cached_property
    def _cache(self) -> Path:
        """Where the index goes: in the archive, or in a temporary folder when the archive is read-only."""
        if os.access(self.path, os.W_OK):
            return self.path
        self._temporary = TemporaryDirectory(prefix="fourw-")
        return Path(self._temporary.name)

    def _location(self, current: Manifest) -> Path:
        return index.location(self._cache, current, "all" if self.held else "public")

    def _index(self, current: Manifest, report: Report) -> Path:
        target = self._location(current)
        if target.is_dir():
            return target
        stories = {story.name: story for story in self._stories(current)}
        if damaged := sorted(current.stories.keys() - stories.keys()):
            # Apart from the whole index, so that every query warns of them until they are mended.
            part = sha256(ascii((current.revision, damaged)).encode()).hexdigest()[:16]
            if (target := self._location(replace(current, revision=part))).is_dir():
                return target

        def graph(name: str) -> bytes:
            if stories[name] == self._story(current.stories[name]):
                return (self.path / current.stories[name] / GRAPH).read_bytes()
            return nquads(stories[name])

        index.build(target, {name: _fingerprint(story, current) for name, story in stories.items()}, graph, report)
        return target

    def _stories(self, current: Manifest, only: Collection[str] = ()) -> list[Story]:
        """At least the stories with these names, or without names all."""
        from fourw_kg.archive.shared import agreed
        from fourw_kg.selection import Selection

        wanted = {name: place for name, place in current.stories.items() if not only or name in only}
        with self._loading:
            revision, shown = self._shown
            if revision != current.revision or not wanted.keys() <= {story.name for story in shown}:
                if revision == current.revision:  # Whoever asks for a second story may well go through them all.
                    wanted = current.stories
                self._saved = self._sound(current, wanted, self._story, needed=only)
                stories = sorted(self._saved.values(), key=_EARLIEST)
                stories = agreed(stories, stories if wanted == current.stories else self._outlines(current))
                stories = list(map(titled, stories))
                self._shown = (current.revision, stories if self.held else Selection().public(stories))
            return self._shown[1]

    def _outlines(self, current: Manifest) -> "list[Outline]":
        return sorted(self._sound(current, current.stories, self._outline).values(), key=_EARLIEST)

    def _sound(
        self, current: Manifest, names: Collection[str], load: Callable[[str], T], needed: Collection[str] = ()
    ) -> dict[str, T]:
        """What is loaded from each story's place. A damaged story is left out with a warning, unless it is needed."""
        found = {}
        for name in names:
            try:
                found[current.stories[name]] = load(current.stories[name])
            except _FAULTS as error:
                if self.revision() != current.revision:
                    raise
                if name in needed:
                    raise FourwError(self._damage(name, error)) from error
                manifest.warn(f"{self._damage(name, error)} Until then it is left out.")
        return found

    def _damage(self, name: str | None, error: Exception) -> str:
        return (
            f"Cannot open {f'the story {name!r} in ' if name else ''}{self.path}: {error}. Check the disk's free space "
            "and permissions; if a story is damaged, build it again under its --name, or remove it."
        )

    def _outline(self, place: str) -> "Outline":
        from fourw_kg.archive.outline import Outline

        return records.loads(Outline, (self.path / place / STORY).read_bytes())

    def _story(self, place: str) -> Story:
        return self._saved.get(place) or records.loads(Story, (self.path / place / STORY).read_bytes())

    def _read_whole(self, name: str, read: Callable[[str], T]) -> T:
        """As `_read`, for a story's files where a missing one would not be noticed."""

        def checked(current: Manifest) -> T:
            found = read(_place(current, name))
            if manifest.read(self.path).stories.get(name) != current.stories[name]:
                raise OSError("a writer may have taken some of the files away")
            return found

        return self._read(checked, name)

    def _read(self, read: Callable[[Manifest], T], name: str | None = None) -> T:
        """Read without a lock, starting again if a writer took the files away meanwhile."""
        while True:
            current = manifest.read(self.path)
            try:
                return read(current)
            except FourwError:
                if self.revision() == current.revision:
                    raise
            except _FAULTS as error:
                if self.revision() == current.revision:
                    raise FourwError(self._damage(name, error)) from error


def _place(current: Manifest, name: str) -> str:
    if name not in current.stories:
        raise unknown("story", name, current.stories, "stories")
    return current.stories[name]


def _fingerprint(story: Story, current: Manifest) -> str:
    """Changes when the story is rebuilt, or when another story changes how what they share is described."""
    shared = (story.participants, sorted({repr(moment.action) for moment in story.moments}))
    return sha256(ascii((current.stories[story.name], shared)).encode()).hexdigest()
