"""From what a user typed to the one thing that they mean."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from fourw_kg.corrections.entry import Who
from fourw_kg.corrections.finding import who_is
from fourw_kg.names import called, everyone, unknown
from fourw_kg.text import printable
from fourw_kg.times import parse_time, zone
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story

LONGEST = 2000  # Characters in a name, headline or note.
_LISTED = 5
_TIME = re.compile(r"(?<!\S)(\d{4}-\d\d-\d\d[T ])?(\d\d?:\d\d(:\d\d)?)(Z|[+-]\d\d:\d\d)?(?!\S)")


def line(text: str | None, what: str) -> str | None:
    """The text on one line, or None if there is none."""
    if text and len(text) > LONGEST:
        raise FourwError(f"The {what} is longer than {LONGEST:,} characters. Shorten it.")
    return printable(text.encode(errors="replace").decode()) or None if text else None


def several(given: str, choices: Sequence[str], advice: str) -> FourwError:
    more = f"; and {len(choices) - _LISTED} more" if choices[_LISTED:] else ""
    return FourwError(printable(f"{given!r} fits {len(choices)}: {'; '.join(choices[:_LISTED])}{more}. {advice}"))


def participant(given: str, stories: Sequence[Story]) -> Participant:
    """A name wins over an alias, and an alias over part of a name."""
    people, given = everyone(stories), given.strip()
    exact = {iri for iri, p in people.items() if given in (iri, p.name)}
    found = exact or {iri for iri, p in people.items() if fold(p.name) == fold(given)} or called(given, stories)
    if not found:
        raise unknown("participant", given, (p.name for p in people.values()), "participants")
    if len(found) > 1:
        choices = [f"{people[iri].name} ({iri})" for iri in sorted(found)]
        raise several(given, choices, "Add --story, or give the full name or the IRI.")
    return people[found.pop()]


def actor(given: str | None, story: Story, stories: Sequence[Story], new: bool) -> Who | None:
    """Someone in this story, or named in full in another. Nobody is made up from a slip: that takes `new`."""
    if not (name := line(given, "name")):
        return None
    if new:
        return who_is(same[0]) if (same := [p for p in story.participants if p.name == name]) else Who(name)
    if called(name, [story]):
        return who_is(participant(name, [story]))
    if " " in name and any(fold(p.name) == fold(name) for p in everyone(stories).values()):
        return who_is(participant(name, stories))
    missing = unknown("participant", name, (p.name for p in story.participants), "participants")
    raise FourwError(f"{missing} If the name is right, mark it as new.")


def moment(given: str, stories: Sequence[Story], timezone: str | None) -> tuple[Story, Moment]:
    """By IRI, or by the time first reported, words of the headline, or both."""
    everything = [(story, moment) for story in stories for moment in story.moments]
    found = [pair for pair in everything if pair[1].iri == given.strip()]
    clock, words = _TIME.search(given), fold(_TIME.sub(" ", given, count=1))
    if not found and (clock or words):
        then = [pair for pair in everything if not clock or _is_at(pair[1].begin, clock, timezone)]
        found = [pair for pair in then if set(words.split()) <= set(fold(pair[1].headline).split())]
        found = [pair for pair in found if fold(pair[1].headline) == words] or found
    if not found:
        raise FourwError(f"No moment fits {given!r}. Give its time or words of its headline, as in `fourw timeline`.")
    if len(found) > 1:
        choices = [f"{m.begin.astimezone(zone(timezone)):%Y-%m-%dT%H:%M:%S} {m.headline} in {s.name}" for s, m in found]
        raise several(given, choices, "Add the time, more words or --story, or give the IRI.")
    return found[0]


def _is_at(begin: datetime, clock: re.Match[str], timezone: str | None) -> bool:
    return timedelta(0) <= begin - time(clock[0], begin, timezone) < timedelta(seconds=1 if clock[3] else 60)


def time(given: str, near: datetime, timezone: str | None) -> datetime:
    """A time of day alone is the one nearest to `near`."""
    if not (clock := _TIME.fullmatch(given.strip())):
        return parse_time(given, timezone)
    of_day = clock[2].zfill(8 if clock[3] else 5) + (clock[4] or "")
    if clock[1]:
        return parse_time(clock[1] + of_day, timezone)
    days = (near.astimezone(zone(timezone)).date() + timedelta(days=step) for step in (-1, 0, 1))
    return min((parse_time(f"{day}T{of_day}", timezone) for day in days), key=lambda when: abs(when - near))


def one_of(given: str, known: Iterable[str], what: str) -> str:
    names = list(known)
    for name in names:
        if fold(name) == fold(given):
            return name
    raise FourwError(f"{given!r} will not do for {what}. Choose from: {', '.join(names) or 'none'}.")
