"""One watch's story: kept up to date in the archive, announced as it changes, and built afresh at the end."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from fourw.choosing import choose
from fourw.recipe import Recipe
from fourw.watching.board import Update, as_saved, differences, items_from, items_of
from fourw.watching.erasing import erased_items, eraser
from fourw.watching.saved import UNFINISHED, Overtaken, Saved
from fourw.watching.view import OPEN_WINDOWS, View
from fourw.watching.webhook import Webhook
from fourw_ontology.progress import Report
from fourw_ontology.story import Story
from fourw_tracking.choices import SAMPLE, Choices
from fourw_tracking.live.follower import at
from fourw_tracking.live.journal import Changes, Journal

SAVE_REST, RESTART_REST = 2.0, 20.0  # The least seconds between saves, and between restarts.
REST_RATIO = 9
MOST_FOLLOWED_AGAIN = 300_000
_LEAST_WINDOWS = 30
_FAR_BEHIND = 1200  # Seconds. A live watch that has this much to catch up with does not stop for checks.


@dataclass
class Chore:
    """Work that is put off so that it takes at most a tenth of the time."""

    rest: float
    next: float = 0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self.next

    @contextmanager
    def doing(self) -> Iterator[None]:
        began = time.thread_time()
        yield
        self.next = time.monotonic() + max(self.rest, REST_RATIO * (time.thread_time() - began))


class Session:
    """`choices` are made from the posts so far unless they are given. `notes` are added to the recipe's."""

    def __init__(
        self,
        saved: Saved,
        recipe: Recipe,
        journal: Journal,
        webhook: Webhook | None,
        show: Callable[[Update], None],
        report: Report,
        choices: Choices | None = None,
    ) -> None:
        self.saved, self.recipe, self.journal, self.choices = saved, recipe, journal, choices
        self.webhook, self.show, self.report = webhook, show, report
        self.notes: tuple[str, ...] = ()
        self.items = items_from(journal.state("shown", []))
        self.view: View | None = None
        self.story: Story | None = None  # Once it is rebuilt.
        self.saving, self.restarting = Chore(SAVE_REST), Chore(RESTART_REST)
        self._chosen, self._said = (0, 0.0), ""  # The size when the choices were made, and what was said of them.
        self._written: object = None
        self._erased_at = 0  # The count of losses when forgotten posts were last taken out of the announcements.
        if webhook:
            webhook.send_while(lambda: saved.knows_forgotten and self._erased_at == saved.losses)

    def follow(self, posts: pl.DataFrame | None, clock: float) -> None:
        """Take new posts, and follow them up to this time."""
        if posts is not None and (posts := self.saved.add(posts)).height and self.view:
            self.view.add(posts)
        if not self.view and self.saved.count:
            self._restart(0 if self.choices else clock)
        if self.view and not self.choices and clock - self._clock > _FAR_BEHIND:
            self.view.follower.skip_to(clock - _FAR_BEHIND / 10)
        for story in self.view.news(clock) if self.view else ():
            self._announce(story)

    def save(self) -> None:
        """Give the archive every post so far, and the story as it stands."""
        with self.saving.doing():
            while True:
                try:
                    return self._write()
                except Overtaken:
                    self.saved.load()
                    self._restart(self._clock)

    @property
    def is_stale(self) -> bool:
        """Whether posts came too late to be followed, or the choices were made from too few."""
        outgrown = not self.choices and any(now > 2 * then for now, then in zip(self._size, self._chosen, strict=True))
        return bool(self.view and (self.view.follower.late or outgrown))

    def refresh(self, changes: Changes) -> None:
        """Make the story anew from its latest posts, as their authors have left them."""
        with self.restarting.doing():
            self.save()
            self.saved.revise(changes, self.report)
            self._restart(self._clock)
            self.save()

    def rebuild(self) -> None:
        """Replace the story with what a build makes of its posts."""
        built = self.saved.rebuild(self._recipe, self.report)
        self._announce(built)
        self.story = built and self.saved.folder.corrected(built)

    @property
    def _clock(self) -> float:
        return self.view.follower.clock if self.view else 0

    @property
    def _size(self) -> tuple[int, float]:
        """The posts and the hours that they span, counting up from a few of each."""
        span = self.saved.span
        return self.saved.count + 20, 0.25 + ((span[1] - span[0]).total_seconds() / 3600 if span else 0)

    @property
    def _recipe(self) -> dict[str, Any]:
        return replace(self.recipe, notes=(*self.recipe.notes, *self.notes)).as_dict()

    def _write(self) -> None:
        self.saved.check()
        state = (self.view and self.view.progress, self.notes)
        if state != self._written or self.saved.is_behind:
            story = self.view.story() if self.view else None
            self._announce(story)
            self.saved.write(story and replace(story, notes=(UNFINISHED, *story.notes, *self.notes)), self._recipe)
            self._written = state

    def _restart(self, clock: float) -> None:
        """Follow the latest saved posts again from nothing. The moments before them are closed as they were saved."""
        self.view = self._written = None
        if not (span := self.saved.span):
            return
        choices = self.choices or self._choose()
        begin, end = span[0].timestamp(), min(span[1].timestamp(), clock or float("inf"))
        since = end - 2 * OPEN_WINDOWS * choices.window
        times = self.saved.posts(at(max(since, 0))).select(pl.col("time").top_k(MOST_FOLLOWED_AGAIN)).collect()["time"]
        if len(times) == MOST_FOLLOWED_AGAIN:
            since = min(times.dt.epoch("s").sort()[0], end - _LEAST_WINDOWS * choices.window)
        closed = self.saved.story() if since > begin else None
        self.view = View(self.saved.name, self.recipe, choices, closed, (since + end) / 2 if closed else 0)
        self.view.add(self.saved.posts(at(since) if closed else None).collect())
        self.view.follower.skip_to(clock)

    def _choose(self) -> Choices:
        lines: list[str] = []
        choices = choose(self.saved.sample(SAMPLE), self.recipe, lines.append, self._size[0])
        self._chosen = self._size
        if (said := f"{choices.domain.name} {choices.window} {choices.language.code}") != self._said:
            self._said = said
            self.report(" ".join(lines))
        return choices

    def _erase(self, story: Story | None) -> None:
        items = [*self.items.values(), *(self.webhook.items if self.webhook else ())]
        erased = eraser(items, [self.saved.posts()] if self.saved.count else [], story)
        self.items = erased_items(self.items, erased)
        self.journal.save({"shown": as_saved(self.items)})
        if self.webhook:
            self.webhook.erase(erased)
        self._erased_at = self.saved.losses

    def _announce(self, story: Story | None) -> None:
        if not self.saved.knows_forgotten:
            return  # The story may rest on forgotten posts. The next save makes it again, and announces that.
        story = story and self.saved.folder.corrected(story)
        if self._erased_at != self.saved.losses:
            self._erase(story)
        before = self.items
        items = items_of(story, before, int(dict(story.run.settings)["window"]), self._clock) if story else {}
        self.items = items
        if updates := list(differences(before, items, self._clock)):
            self.journal.save({"shown": as_saved(items)})
        if self.webhook:
            self.webhook.tell(items, self._clock)
        for update in updates:
            self.show(update)
