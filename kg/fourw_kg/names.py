"""Finding participants by the names that users type."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story

folded = lru_cache(maxsize=100_000)(fold)


def everyone(stories: Iterable[Story]) -> dict[str, Participant]:
    """The participants of all the stories, by IRI."""
    return {participant.iri: participant for story in stories for participant in story.participants}


def called(name: str, stories: Iterable[Story]) -> set[str]:
    """The IRIs of those with this IRI, name or alias, or else of those whose name holds these words."""
    wanted = folded(name) or name
    people = [participant for story in stories for participant in story.participants]
    exact = {p.iri for p in people if name in (p.iri, p.name) or wanted in map(folded, (p.name, *p.aliases))}
    return exact or {p.iri for p in people if f" {wanted} " in f" {folded(p.name)} "}


def unknown(kind: str, given: str, known: Iterable[str], listing: str) -> FourwError:
    """The error for a name that fits nothing, with the nearest ones that do."""
    spellings = {folded(name): name for name in known}
    near = [repr(spellings[match]) for match in get_close_matches(folded(given), spellings)]
    advice = f"Did you mean {' or '.join(near)}?" if near else f"See `fourw {listing}` for those there are."
    return FourwError(f"No {kind} is called {given!r}. {advice}")
