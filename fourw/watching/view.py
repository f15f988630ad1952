"""The story as it stands. Only its last hours are still open, so the tracker can let the earlier posts go."""

import gc
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from fourw.pipeline import story_of
from fourw.recipe import Recipe
from fourw.sampling import Span, spread
from fourw_ontology.moment import KEY_IMPORTANCE, Moment
from fourw_ontology.participant import Participant
from fourw_ontology.progress import silent
from fourw_ontology.story import Story
from fourw_tracking.choices import SAMPLE, Choices
from fourw_tracking.live.follower import Follower, at
from fourw_tracking.moments.rush.happening import Happening

OPEN_WINDOWS = 180  # Moments this old are closed. As many windows again are remembered, for context.


class View:
    """Moments that began before `cut`, in seconds since 1970, are `closed`, and stay as they are until the rebuild."""

    def __init__(self, name: str, recipe: Recipe, choices: Choices, closed: Story | None = None, cut: float = 0):
        self.name, self.recipe, self.choices = name, recipe, choices
        self.follower = Follower(choices)
        self.sample = pl.DataFrame()
        self._facts = _facts([])
        self._close(closed, cut)

    def add(self, posts: pl.DataFrame) -> None:
        if posts.is_empty():
            return
        self.follower.add(posts)
        self.sample = pl.concat([self.sample, spread(posts, SAMPLE)], how="diagonal").tail(SAMPLE).rechunk()

    def news(self, time: float) -> Iterator[Story]:
        """Follow the posts up to this time, giving the story at each check that changes its key moments."""
        reach = OPEN_WINDOWS * self.choices.window
        for clock in self.follower.checks(time):
            if (facts := _facts(self.follower.likely())) != self._facts:
                self._facts = facts
                yield self.story()
            if clock - reach > self.cut + reach / 3:
                self._close(self.story(), clock - reach)
                self.follower.tracker.forget_before(self.cut - reach)
                gc.collect()  # The command line seldom collects, which suits a build but not a week's watch.

    @property
    def progress(self) -> object:
        """This changes whenever the story may have."""
        tracker = self.follower.tracker
        return tracker.fed, tracker.done, tracker.clock if tracker.firsts else None

    def story(self) -> Story:
        span = Span(self.sample["time"][0], self.sample["time"][-1], self.sample.height, self.sample)
        story = story_of(self.follower.so_far(), self.choices, self.name, span, self.recipe, None, silent)
        moments = self.moments + tuple(moment for moment in story.moments if moment.begin >= at(self.cut))
        iris = {moment.iri for moment in moments}
        known = {participant.iri for participant in story.participants}
        earlier = [participant for participant in self.participants if participant.iri not in known]
        return replace(
            story,
            moments=tuple(_linked_within(moment, iris) for moment in moments),
            participants=(*story.participants, *(replace(p, rank=n) for n, p in enumerate(earlier, len(known) + 1))),
            # Notes on the whole, such as a score that does not add up, need all of it.
            notes=self.recipe.notes if self.moments else story.notes,
        )

    def _close(self, story: Story | None, cut: float) -> None:
        self.cut = cut
        self.moments: tuple[Moment, ...] = ()
        self.participants: tuple[Participant, ...] = ()
        if story:
            self.moments = tuple(moment for moment in story.moments if moment.begin < at(cut))
            needed = {iri for moment in self.moments for iri in _attached(moment)}
            needed |= {a.participant for p in story.participants if p.iri in needed for a in p.attributes}
            self.participants = tuple(each for each in story.participants if each.iri in needed)


def _attached(moment: Moment) -> list[str | None]:
    named, given = [each.participant for each in moment.mentions], [each.participant for each in moment.details]
    return [moment.agent, moment.patient, moment.inherited_place, *moment.places, *named, *given]


def _linked_within(moment: Moment, iris: set[str]) -> Moment:
    """A closed moment may lead to an open one that has since changed, and the other way round."""
    if iris.issuperset(filter(None, (*moment.leads_to, moment.revises, moment.incident))):
        return moment
    leads_to = tuple(iri for iri in moment.leads_to if iri in iris)
    revises, incident = (iri if iri in iris else None for iri in (moment.revises, moment.incident))
    return replace(moment, leads_to=leads_to, revises=revises, incident=incident)


def _facts(happenings: list[Happening]) -> object:
    """Enough to tell that the key moments have changed, at a small part of the cost of making them."""
    key = (happening for happening in happenings if happening.rule.importance >= KEY_IMPORTANCE)
    return Counter((each.rule.action, each.key, each.score, each.backing.is_settled) for each in key)
