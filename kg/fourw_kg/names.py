"""Finding participants by the names that users type."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story


def everyone(stories: Iterable[Story]) -> dict[str, Participant]:
    """The participants of all the stories, by IRI."""
    return {participant.iri: participant for story in stories for participant in story.participants}


def called(name: str, stories: Iterable[Story]) -> set[str]:
    """The IRIs of those with this IRI, name or alias, or else of those whose name holds these words."""
    wanted = fold(name) or name
    people = [participant for story in stories for participant in story.participants]
    exact = {p.iri for p in people if name in (p.iri, p.name) or wanted in map(fold, (p.name, *p.aliases))}
    return exact or {p.iri for p in people if f" {wanted} " in f" {fold(p.name)} "}


def unknown(kind: str, given: str, known: Iterable[str], listing: str) -> FourwError:
    """The error for a name that fits nothing, with the nearest ones that do."""
    spellings = {fold(name): name for name in known}
    longer = sorted(spelling for spelling in spellings if f" {fold(given)} " in f" {spelling} ")
    near = [repr(spellings[match]) for match in longer[:3] or get_close_matches(fold(given), spellings)]
    advice = f"Did you mean {' or '.join(near)}?" if near else f"See `fourw {listing}` for those there are."
    return FourwError(f"No {kind} is called {given!r}. {advice}")


def actions(stories: Iterable[Story]) -> set[str]:
    """The reported actions' notations and labels."""
    found = {moment.action for story in stories for moment in story.moments if moment.action}
    return {name for action in found for name in (action.notation, action.label)}


def happenings(stories: Sequence[Story]) -> set[str]:
    """As `actions`, with the concepts' names."""
    return actions(stories) | {c.name for story in stories for moment in story.moments for c in moment.concepts}


def action_meant(given: str, known: Iterable[str]) -> str | None:
    """The folded name of the action that a user means, who may well write it in the plural.

    >>> action_meant("Arrests", ["arrest"]), action_meant("injuries", ["Injury"]), action_meant("talks", ["arrest"])
    ('arrest', 'injury', None)
    """
    wanted, spellings = fold(given), set(map(fold, known))
    forms = (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"), re.sub("ies$", "y", wanted))
    return next((form for form in forms if form in spellings), None)


def check_happening(given: str, known: Collection[str]) -> None:
    """Refuse only a near miss, as it is fair to ask about something that never happened."""
    spellings = set(map(fold, known))
    if fold(given) not in spellings and get_close_matches(fold(given), spellings, cutoff=0.75):
        raise unknown("reported action or concept", given, sorted(known), "timeline")


def no_moment(given: str) -> FourwError:
    return FourwError(f"No moment is {given!r}. Copy its IRI from `fourw timeline --evidence`.")
