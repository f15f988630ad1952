"""Catching a mistyped parameter, so that an empty answer always means that nothing was reported."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from fourw_kg.names import action_meant, actions, check_happening, happenings, no_moment, unknown
from fourw_kg.questions.registry import question
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold

if TYPE_CHECKING:
    from fourw_kg.archive import Folder


@dataclass(frozen=True, slots=True)
class _Known:
    stories: set[str]
    moments: set[str]
    actions: set[str]
    happenings: set[str]
    attributes: set[str]
    counted: set[str]
    names: dict[str, str]  # As written, by their folded spelling.
    values: dict[str, str]


def meant(folder: "Folder", given: Mapping[str, str]) -> Mapping[str, str]:
    """The parameters, with an action in the plural named as the graph names it."""
    if not fold(what := given.get("what", "")).endswith("s"):  # Spares reading the stories.
        return given
    return {**given, "what": action_meant(what, _known(folder, folder.revision()).actions) or what}


def check(folder: "Folder", name: str, given: Mapping[str, str]) -> None:
    """Raise an error, with the nearest spellings, if a parameter names something that the archive does not hold."""
    for parameter, term in question(name).bindings(given).items():
        known, typed = _known(folder, folder.revision()), given.get(parameter, "")
        match parameter:
            case "story" if term.value not in known.stories:
                raise unknown("story", typed, known.stories, "stories")
            case "moment" | "after" if term.value not in known.moments:
                raise no_moment(typed)
            case "who" | "other" | "region" if term.value not in known.names:
                raise unknown("participant", typed, known.names.values(), "participants")
            case "attribute" if term.value not in known.attributes:
                raise unknown("attribute", typed, known.attributes, "participants --format csv")
            case "of" if not any(typed.strip().lower() in counts for counts in known.counted):
                raise unknown("thing counted", typed, known.counted, "query --question figure-history")
            case "having" if term.value not in known.values and term.value not in known.names:
                raise unknown("attribute's value", typed, known.values.values(), "participants --format csv")
            case "what" if not action_meant(typed, known.actions):
                check_happening(typed, known.happenings)
                if "dcterms:subject" not in question(name).sparql and term.value in map(fold, known.happenings):
                    raise FourwError(f"{typed!r} is a subject, which nobody does. Use `fourw timeline --what`.")


@lru_cache(maxsize=2)
def _known(folder: "Folder", revision: str) -> _Known:
    stories = folder.stories()
    people = [who for story in stories for who in story.participants]
    return _Known(
        stories={story.name for story in stories},
        moments={moment.iri for story in stories for moment in story.moments},
        actions=actions(stories),
        happenings=happenings(stories),
        attributes={attribute.name for who in people for attribute in who.attributes},
        counted={str(d.value).lower() for s in stories for m in s.moments for d in m.details if d.name == "counts"},
        names={fold(n): n for who in people for n in (*who.aliases, who.name, *(r.name for r in who.within))},
        values={fold(attribute.value): attribute.value for who in people for attribute in who.attributes},
    )
