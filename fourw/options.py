"""The options that say how to make a story, whether of files or of a live source, checked before any long work."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict, Unpack

from fourw.recipe import Recipe
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_tracking.bursts.detectors import DETECTORS
from fourw_tracking.inputs import read_names
from fourw_tracking.moments.summarise.registry import SUMMARISERS
from fourw_understanding.depict import EXTRAPOLATORS
from fourw_understanding.domain_file import domain_text, read_domain

LONGEST_NAME = 200


class StoryOptions(TypedDict, total=False):
    """Each is the command line's option of that name. None is the same as leaving it out."""

    domain: StrPath | None
    participants: StrPath | None
    sources: StrPath | Iterable[str] | None
    wikipedia: StrPath | None
    extrapolator: str | None
    detector: str | None
    summariser: str | None
    plain: bool
    window: int | None
    notes: Iterable[str]  # Shown to every reader of the story.


def recipe_of(**options: Unpack[StoryOptions]) -> Recipe:
    """Read the files that the options name, so that the recipe holds all that it needs."""
    if unknown := sorted(options.keys() - StoryOptions.__annotations__.keys()):
        raise TypeError(f"There is no option {unknown[0]!r}.")
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    given["notes"] = tuple(given.get("notes", ()))
    if "domain" in given:
        given["domain"] = domain_text(os.fspath(given["domain"]))
        read_domain(given["domain"])
    if "participants" in given:
        given["participants"] = read_names(given["participants"])
    given["sources"] = listed(given.get("sources", ()))
    if where := given.get("wikipedia"):
        given["wikipedia"] = os.fspath(Path(where).resolve() if Path(where).is_file() else where)
    recipe = Recipe(**given)
    if recipe.window is not None and not 10 <= recipe.window <= 86_400:
        raise FourwError("The window must be between 10 and 86400 seconds. Give another with --window, or none.")
    for option, known in (("detector", DETECTORS), ("summariser", SUMMARISERS), ("extrapolator", EXTRAPOLATORS)):
        if getattr(recipe, option) not in known:
            raise FourwError(f"There is no {option} {getattr(recipe, option)!r}. Use one of {', '.join(known)}.")
    return recipe


def listed(sources: StrPath | Iterable[str]) -> tuple[str, ...]:
    """Accounts from a file of one a line, from text with commas between them, or from a list."""
    if isinstance(sources, os.PathLike) or (
        isinstance(sources, str) and "," not in sources and Path(sources).is_file()
    ):
        sources = [known.name for known in read_names(sources)]
    elif isinstance(sources, str):
        if sources.lower().endswith((".txt", ".csv", ".xlsx")):
            raise FourwError(f"There is no file of sources called {sources}. Check its name and folder.")
        sources = sources.split(",")
    # People paste the address of a profile as readily as they type its handle.
    handles = (re.sub(r"^https?://[^?]*/(?=[^/?])|/?(\?.*)?$", "", source.strip()).lstrip("@") for source in sources)
    return tuple(dict.fromkeys(filter(None, handles)))


def check_name(name: str | None) -> None:
    if name is not None and not (0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()):
        raise FourwError(f"A story's name needs 1 to {LONGEST_NAME} printable characters. Give another with --name.")
