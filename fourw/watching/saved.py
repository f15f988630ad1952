"""A watched story's posts: those in the archive, and those on their way there."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from fourw.pipeline import analyse, analyse_again
from fourw_kg.archive import Folder, forgetting, manifest
from fourw_kg.archive.change import Change
from fourw_kg.archive.forgotten import Forgotten
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Moment, with_evidence
from fourw_ontology.progress import Report
from fourw_ontology.story import Input, Story
from fourw_tracking.inputs.reading import explained
from fourw_tracking.live.journal import Changes, digest

SORTED_AT_ONCE = 100_000
UNFINISHED = "This story was saved while it was being watched. Provisional moments may change or be withdrawn."
STOPPED = "The replay was stopped after"


class Overtaken(Exception):
    """Another command, such as `forget`, has changed the story."""


class Saved:
    """A replay gives its `inputs`, and starts from nothing. A live story goes on from what the archive has."""

    def __init__(self, folder: Folder, name: str, inputs: tuple[Input, ...] = ()) -> None:
        self.folder, self.name, self.inputs = folder, name, inputs
        self.unsaved: list[pl.DataFrame] = []
        self._deleted: pl.DataFrame | None = None  # Posts that the next write takes out.
        self._texts: dict[str, str] = {}  # The words that it gives to edited posts, by key.
        self._is_ours = not inputs
        self.is_trial = False  # A replay that would replace a finished story is never saved.
        self.count = 0
        self.losses = 0  # Rises whenever posts may have gone.
        self.span: tuple[datetime, datetime] | None = None  # The times of the first and last posts.
        self.load()

    def load(self) -> None:
        """Start again from the archive as it is now."""
        self.losses += 1
        self._version = self._version_in(manifest.read(self.folder.path))
        self.is_trial = self.is_trial or self._is_finished()
        self._is_stored = self._is_ours and not self.is_trial and self.name in self.folder.names()
        if self._is_stored and self.folder.story(self.name).run.inputs != self.inputs:
            raise FourwError(f"A story from other files is called {self.name!r}. Choose another --name.")
        self._marks: Forgotten = self.folder.forgotten()
        for place, posts in enumerate(self.unsaved):
            posts = self._marks.removed_from(posts)
            if self._is_stored:  # A kill may have come between saving posts and striking them from the journal.
                there = self._stored().select("key").filter(pl.col("key").is_in(posts["key"].implode()))
                posts = posts.join(_collected(there), on="key", how="anti")
            self.unsaved[place] = posts
        self._measure()

    def _is_finished(self) -> bool:
        """Whether a replay's place is taken by a whole story of files, built before it or while it runs."""
        if not self.inputs or self.name not in self.folder.names():
            return False
        story = self.folder.story(self.name)
        if self._is_ours:
            return story.post_count > self.count
        return bool(story.run.inputs) and not any(note.startswith((UNFINISHED, STOPPED)) for note in story.notes)

    def add(self, posts: pl.DataFrame) -> pl.DataFrame:
        """Take new posts, and return those that have not been forgotten."""
        if (posts := self._marks.removed_from(posts)).height:
            self.unsaved.append(posts)
            self.count += posts.height
            times = [*(self.span or ()), *posts["time"].sort().gather([0, -1])]
            self.span = (min(times), max(times))
        return posts

    def posts(self, since: datetime | None = None) -> pl.LazyFrame:
        """The posts, in no order. There must be some."""
        parts = [*([self._stored()] if self._is_stored else []), *(posts.lazy() for posts in self.unsaved)]
        posts = pl.concat(parts, how="diagonal").with_columns(text=self._text).filter(~self._is_gone)
        return posts.filter(pl.col("time") >= since) if since else posts

    def sample(self, size: int) -> pl.DataFrame:
        return _collected(self.posts().gather_every(-(-self.count // size))).sort("time", "key")

    def story(self) -> Story | None:
        """The story as last saved, without the words of any post deleted or edited since."""
        if not self._is_stored:
            return None
        story = self.folder.story(self.name)
        keys = {*self._texts, *(() if self._deleted is None else self._deleted["key"])}
        return replace(story, moments=tuple(_without(moment, keys) for moment in story.moments))

    def revise(self, changes: Changes, report: Report) -> None:
        """Forget the deleted posts, and reword the edited ones. The archive follows at the next write."""
        self._delete(changes.deleted, report)
        if changes.texts and self.count:
            before = _collected(self.posts().filter(pl.col("key").is_in(list(changes.texts))).select("key", "text"))
            self._texts = {key: changes.texts[key] for key, text in before.iter_rows() if text != changes.texts[key]}
            self.losses += bool(self._texts)

    def _delete(self, digests: Collection[int], report: Report) -> None:
        if not digests or not self.count:
            return
        batches = self.posts().select("key").collect_batches()
        keys = [key for batch in batches for key in batch["key"].to_list() if digest(key) in digests]
        if not keys:
            return
        named = pl.col("key").is_in(keys)
        others = (self.folder.posts(name, in_order=False) for name in self.folder.names() if name != self.name)
        if shared := [key for posts in others for key in _collected(posts.select("key").filter(named))["key"]]:
            forgetting.forget(self.folder, shared, (), None, analyse_again, report)
            self.load()
        if self.count:
            ids = _collected(self.posts().filter(named).select("id"))["id"].drop_nulls()
            self._deleted = _collected(self.posts().filter(named | pl.col("repost_of").is_in(ids.implode())))
            self.losses += 1
            self._measure()

    @property
    def is_behind(self) -> bool:
        return bool(self.unsaved) or self._is_revised

    @property
    def _is_revised(self) -> bool:
        return bool(self._texts) or self._deleted is not None

    @property
    def knows_forgotten(self) -> bool:
        """Whether nothing has been forgotten in the archive since this last read it."""
        return self._version[1] == manifest.read(self.folder.path).forgotten

    def check(self) -> None:
        if self._version != self._version_in(manifest.read(self.folder.path)):
            raise Overtaken

    def write(self, story: Story | None, recipe: Mapping[str, Any]) -> None:
        """Save the story with the new posts. Those saved before are not written again."""
        if self.is_trial:
            return
        with self.folder.change() as change:
            self.check()
            edited = [_collected(self._stored().filter(self._is_gone))] if self._texts and self._is_stored else []
            new = [posts.with_columns(text=self._text).filter(~self._is_gone) for posts in (*self.unsaved, *edited)]
            added = pl.concat(new, how="diagonal") if new else None
            marks = self._marked(change)
            if story and self.span:
                story = replace(story, begin=self.span[0], end=self.span[1], post_count=self.count)
                story = replace(story, run=replace(story.run, inputs=self.inputs))
                if self._is_stored:
                    change.amend(story, added, recipe, self._is_gone if self._is_revised else None)
                elif added is not None:
                    change.put(story, added.sort("time", "key"), recipe)
            elif self._is_stored:
                change.drop(self.name)
        self._is_ours = self._is_ours or bool(story)
        self._is_stored, self._marks, self._version = bool(story), marks, self._version_in(change.manifest)
        self.unsaved, self._deleted, self._texts = [], None, {}

    def rebuild(self, recipe: Mapping[str, Any], report: Report) -> Story | None:
        """Build the story from all its posts, as `build` would."""
        while True:
            with self._in_order() as posts:
                story = None if posts is None else analyse(posts, self.name, recipe, report=report)
                story = story and replace(story, run=replace(story.run, inputs=self.inputs))
                if self.is_trial:
                    return story
                with self.folder.change() as change:
                    if self._version == self._version_in(change.manifest):
                        self._marked(change)
                        if story and posts is not None:
                            change.put(story, posts, recipe)
                        elif self._is_stored:
                            change.drop(self.name)
                        break
            self.load()
        self._is_ours, self.unsaved, self._deleted, self._texts = self._is_ours or bool(story), [], None, {}
        self.load()
        return story

    @contextmanager
    def _in_order(self) -> Iterator[pl.LazyFrame | None]:
        """The posts that are not forgotten, if any, sorted a span of time at once into temporary files."""
        marks = self._marks if self._deleted is None else self._marks.with_posts(self._deleted)
        times = _collected(self.posts().select("time"))["time"].sort() if self.count else pl.Series([])
        with TemporaryDirectory(prefix="fourw-") as temporary:
            paths: list[Path] = []
            for since, until in pairwise([*times.gather_every(SORTED_AT_ONCE).unique(maintain_order=True), None]):
                span = self.posts(since).filter(pl.col("time") < until if until else True)
                if (posts := marks.removed_from(_collected(span).sort("time", "key"))).height:
                    paths.append(Path(temporary, f"{len(paths)}.arrow"))
                    with explained("the temporary folder"):
                        posts.write_ipc(paths[-1], compression="lz4")
            yield pl.scan_ipc(paths, glob=False) if paths else None

    def _marked(self, change: Change) -> Forgotten:
        if self._deleted is None:
            return self._marks
        marks = self._marks.with_posts(self._deleted)
        change.mark_forgotten(marks.dumps())
        return marks

    def _stored(self) -> pl.LazyFrame:
        return self.folder.posts(self.name, in_order=False)

    @property
    def _text(self) -> pl.Expr:
        return pl.col("key").replace_strict(self._texts, default=pl.col("text")) if self._texts else pl.col("text")

    @property
    def _is_gone(self) -> pl.Expr:
        """A deleted post, or an edited one in its old words."""
        is_old = pl.col("text") != self._text if self._texts else pl.lit(False)
        return is_old if self._deleted is None else is_old | pl.col("key").is_in(self._deleted["key"].implode())

    def _measure(self) -> None:
        self.count, self.span = 0, None
        if self._is_stored or self.unsaved:
            measures = self.posts().select(pl.len(), first=pl.col("time").min(), last=pl.col("time").max())
            self.count, first, last = _collected(measures).row(0)
            self.span = (first, last) if self.count else None

    def _version_in(self, current: manifest.Manifest) -> tuple[str | None, str | None]:
        return current.stories.get(self.name), current.forgotten


def _collected(posts: pl.LazyFrame) -> pl.DataFrame:
    return posts.collect(engine="streaming")


def _without(moment: Moment, keys: Collection[str]) -> Moment:
    kept = with_evidence(moment, (post for post in moment.evidence if post.key not in keys))
    return kept if kept.summary else replace(kept, quoted=())
