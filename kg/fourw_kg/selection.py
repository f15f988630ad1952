"""A part of an archive: the one filter behind every table, route, page and export."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from fourw_kg.names import action_meant, actions, called, check_happening, everyone, happenings, unknown
from fourw_kg.publishing import attached, keeping, published
from fourw_kg.roles import roles
from fourw_kg.text import phrases
from fourw_ontology.errors import FourwError
from fourw_ontology.folding import plain
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment, Status
from fourw_ontology.story import Story

STATUSES: tuple[Status, ...] = get_args(Status)
SUBJECT = "subject:"  # Before a name, it asks for the concept and not the action.


@dataclass(frozen=True, slots=True)
class Selection:
    """The moments that pass every filter given. Names are compared without case, accents or punctuation."""

    stories: tuple[str, ...] = ()  # Names; none means all.
    who: str | None = None  # The name, alias or IRI of a participant who acted, was acted on or was named.
    what: str | None = None  # An action's notation or label; or else a concept's name.
    where: str | None = None  # A reported place, or a region that contains it.
    since: datetime | None = None  # Both ends are included, and compared with the time first reported.
    until: datetime | None = None
    text: str | None = None  # Words, in any order, of the headline, summary or evidence.
    status: tuple[str, ...] = ()  # None given means all.
    min_importance: float = 0.0

    def apply(self, stories: Sequence[Story]) -> list[Story]:
        """The selected stories. Where moments are filtered, only their participants and their stories are kept."""
        chosen = [story for story in stories if not self.stories or story.name in self.stories]
        tests = self._tests(chosen)
        if not tests:
            return chosen
        narrowed = []
        for story in chosen:
            moments = story.moments
            for test in tests:
                moments = tuple(filter(test, moments))
            if moments:
                narrowed.append(keeping(story, moments, attached(moments)))
        return narrowed

    def public(self, stories: Sequence[Story]) -> list[Story]:
        """As `apply`, on what may leave the archive, so that no filter can find what may not."""
        return self.apply(list(map(published, stories)))

    def check(self, stories: Sequence[Story]) -> None:
        """Refuse a filter that can only be a slip, so that an empty answer means that nothing was reported."""
        for name in set(self.stories) - {story.name for story in stories}:
            raise unknown("story", name, (story.name for story in stories), "stories")
        for status in set(self.status) - set(STATUSES):
            raise FourwError(f"{status!r} is not a status. Choose from {', '.join(STATUSES)}.")
        if self.since and self.until and self.since > self.until:
            raise FourwError("The period ends before it begins. Swap since and until.")
        if self.who and not called(self.who, stories):
            raise unknown("participant", self.who, (p.name for p in everyone(stories).values()), "participants")
        if not 0 <= self.min_importance <= 1:
            raise FourwError(f"Importance runs from 0 to 1, so {self.min_importance} will not do for min_importance.")
        if self.what and not action_meant(self.what, actions(stories)):
            check_happening(self.what.removeprefix(SUBJECT), happenings(stories))
        if self.where and not _places(self.where, stories):
            places = [p for p in everyone(stories).values() if p.kind == "place"]
            regions = [region.name for place in places for region in place.within]
            raise unknown("place", self.where, [*(place.name for place in places), *regions], "participants")

    def _tests(self, stories: Sequence[Story]) -> list[Callable[[Moment], object]]:
        tests: list[Callable[[Moment], object]] = []
        if since := self.since:
            tests.append(lambda moment: moment.begin >= since)
        if until := self.until:
            tests.append(lambda moment: moment.begin <= until)
        if self.status:
            tests.append(lambda moment: moment.status in self.status)
        if self.min_importance:
            tests.append(lambda moment: moment.importance >= self.min_importance)
        if self.what:
            tests.append(_about(self.what, stories))
        if self.who:
            people = called(self.who, stories)
            tests.append(lambda moment: not people.isdisjoint(roles(moment)))
        if self.where:
            places = _places(self.where, stories)
            tests.append(lambda moment: not places.isdisjoint(moment.places))
        if self.text:
            tests.append(_saying(self.text))
        return tests


def _about(what: str, stories: Sequence[Story]) -> Callable[[Moment], bool]:
    """An action wins over a concept of the same name, so that talk of a thing is not listed as the thing."""
    if meant := action_meant(what, actions(stories)):
        return lambda m: m.action is not None and meant in (fold(m.action.notation), fold(m.action.label))
    subject = fold(what.removeprefix(SUBJECT))
    return lambda moment: any(fold(concept.name) == subject for concept in moment.concepts)


def _places(name: str, stories: Sequence[Story]) -> set[str]:
    wanted = fold(name)
    inside = {
        place.iri
        for story in stories
        for place in story.participants
        for region in place.within
        if name == region.iri or wanted == fold(region.name)
    }
    return inside | called(name, stories)


def _saying(text: str) -> Callable[[Moment], object]:
    wanted = [plain(phrase) for phrase in phrases(text)]

    def test(moment: Moment) -> bool:
        said = plain("\n".join((moment.headline, moment.summary, *(post.text for post in moment.evidence))))
        return all(phrase in said for phrase in wanted)

    return test
