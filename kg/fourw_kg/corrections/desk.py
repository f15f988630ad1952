"""An archive while it is being corrected: other writers wait, and all of a correction is saved or none of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from fourw_kg.archive import Folder
from fourw_kg.archive.change import Change
from fourw_kg.corrections import asking
from fourw_kg.corrections.entry import Entry
from fourw_kg.corrections.replay import Replayed
from fourw_kg.corrections.wording import sought, summary
from fourw_kg.names import everyone, unknown
from fourw_kg.publishing import WITHDRAWN
from fourw_ontology.correction import CorrectionKind
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story

_COUNTER = (
    ".last-correction"  # Outlives what is undone or removed, so that a stale Undo never finds another correction.
)


@dataclass(frozen=True, slots=True)
class Listed:
    """A correction in one story, as the journalist sees it."""

    number: int
    made: datetime
    story: str
    target: str  # The headline or name that it has now, or else what was sought.
    change: str
    note: str | None
    problem: str | None  # Why it is not applied.
    iri: str | None  # The target's, for now.


def listed(folder: Folder, name: str) -> list[Listed]:
    entries = folder.corrections(name)
    return _rows(entries, folder.replayed(folder.story(name), entries)) if entries else []


def _rows(entries: Sequence[Entry], replayed: Replayed) -> list[Listed]:
    story = replayed.story
    labels = {p.iri: p.name for p in story.participants} | {m.iri: m.headline for m in story.moments}
    targets = {correction.number: correction.target for correction in story.corrections}
    return [
        Listed(
            e.number,
            e.made,
            story.name,
            labels.get(targets.get(e.number) or "") or sought(e),
            summary(e),
            e.note,
            replayed.problems.get(e.number),
            targets.get(e.number),
        )
        for e in entries
    ]


class Desk:
    def __init__(self, folder: Folder, change: Change, story: str | None) -> None:
        self._folder, self._change = folder, change
        self.stories = folder.stories()
        self.chosen = [one for one in self.stories if story in (None, one.name)]
        if story is not None and not self.chosen:
            raise unknown("story", story, folder.names(), "stories")
        self._entries = {one.name: folder.corrections(one.name) for one in self.stories}
        self._last = max((entry.number for entries in self._entries.values() for entry in entries), default=0)
        with suppress(FileNotFoundError, ValueError):
            self._last = max(self._last, int((folder.path / _COUNTER).read_bytes()))

    def entry(self, kind: CorrectionKind, note: str | None) -> Entry:
        return Entry(self._last + 1, kind, datetime.now(UTC).replace(microsecond=0), asking.line(note, "note"))

    def having(self, who: Participant) -> list[Story]:
        """The chosen stories that have this participant, each in its own terms."""
        return [self._own(story) for story in self.chosen if who.iri in everyone([story])]

    def moment(self, given: str | Moment, timezone: str | None) -> tuple[Story, Moment]:
        story, shown = asking.moment(given if isinstance(given, str) else given.iri, self.chosen, timezone)
        if isinstance(given, Moment) and given.headline != shown.headline:
            raise FourwError(f"That moment now reads {shown.headline!r}. Check it, and try again.")
        story = self._own(story)
        return story, next(moment for moment in story.moments if moment.iri == shown.iri)

    def is_veiled(self, moment: Moment) -> bool:
        """Whether the archive shows it as a withdrawn report, without its words."""
        return any(m.iri == moment.iri and m.headline == WITHDRAWN for story in self.chosen for m in story.moments)

    def post(self, given: str) -> tuple[Story, str]:
        """The story that has the post, and its key."""
        from fourw_kg.archive.search import identified

        found = [
            (story, key)
            for story in self.chosen
            for key in self._folder.posts(story.name).filter(identified(given)).select("key").collect()["key"]
        ]
        if not found:
            raise FourwError(f"No post has the id, key or link {given!r}. Find it with `fourw posts`.")
        if len(found) > 1:
            raise asking.several(
                given, [f"{key} in {story.name}" for story, key in found], "Add --story, or give the key."
            )
        return self._own(found[0][0]), found[0][1]

    def save(self, new: Mapping[str, Entry]) -> list[Listed]:
        """Add an entry to each of these stories."""
        saved = []
        for name, entry in new.items():
            entries = [*self._entries[name], entry]
            row = _rows(entries, self._replayed(name, entries))[-1]
            if row.problem:
                raise FourwError(row.problem)
            self._change.correct(self._folder.story(name), self._folder.recipe(name), entries)
            saved.append(row)
        self._count_to(self._last + 1)
        return saved

    def undo(self, number: int | None) -> list[Listed]:
        numbers = {entry.number for story in self.chosen for entry in self._entries[story.name]}
        number = max(numbers, default=None) if number is None else number
        if number not in numbers:
            raise FourwError(
                f"There is no correction {'to undo' if number is None else number}. See `fourw correct list`."
            )
        undone = []
        for name in (story.name for story in self.chosen):
            entries = self._entries[name]
            if (left := [entry for entry in entries if entry.number != number]) != entries:
                before = self._replayed(name, entries)
                if resting := _resting_on(number, before, self._replayed(name, left)):
                    raise FourwError(f"Correction {resting} rests on correction {number}. Undo {resting} first.")
                self._change.correct(self._folder.story(name), self._folder.recipe(name), left)
                undone += [replace(row, problem=None) for row in _rows(entries, before) if row.number == number]
        self._count_to(self._last)
        return undone

    def _count_to(self, number: int) -> None:
        (self._folder.path / _COUNTER).write_text(f"{number}\n", encoding="ascii")

    def _replayed(self, name: str, entries: Sequence[Entry]) -> Replayed:
        return self._folder.replayed(self._folder.story(name), entries)

    def _own(self, story: Story) -> Story:
        """The story that the next correction will be applied to."""
        return self._replayed(story.name, self._entries[story.name]).story


def _resting_on(number: int | None, before: Replayed, after: Replayed) -> int | None:
    """The last correction that would no longer fit, or that confirmed what this one had edited."""
    resting, edited = set(after.problems) - set(before.problems), None
    for correction in before.story.corrections:
        if correction.number == number and correction.kind in ("edit", "reassign"):
            edited = correction.target
        elif correction.kind == "confirm" and correction.target == edited:
            resting.add(correction.number)
    return max(resting, default=None)


@contextmanager
def editing(folder: Folder, story: str | None) -> Iterator[Desk]:
    with folder.change() as change:
        yield Desk(folder, change, story)
