"""Read "someone did something" where the domain lists no action for it."""

import re
from typing import NamedTuple

from fourw_ontology.moment import Action
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import People
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import any_of

_NAME_THEN_VERB = re.compile(
    r"(?P<before> [^ ]+ ) (?P<name><[^ ]+)  (?P<has>has  |have  )?(?:just  )?"
    r"(?P<verb>\[?[a-z]+\]?)(?=  (?P<next>[^ ]+))"
)


class Deed(NamedTuple):
    agent: Words
    action: Action


def deed_in(line: str, people: People, language: Language) -> Deed | None:
    """The first name that is the subject of an active verb. "Roux arrested" is not something that Roux did."""
    words = lexicon()
    for match in _NAME_THEN_VERB.finditer(line):
        verb, before = plain(match["verb"]), match["before"].strip()
        present, names = words.verbs.get(verb), people.in_spot(match["name"])
        has_object = match["next"] in words.articles or match["next"][0] == "<"
        is_past = verb != present and not verb.endswith("ing") and not (present or "").startswith(verb)
        is_active = (verb == present and match["next"] not in (".", "of", *words.auxiliaries)) or (
            is_past and (match["has"] or has_object)
        )
        is_subject = before in (".", ":", ",") or before in words.titles | words.ranks
        if (
            present
            and present not in words.light_verbs
            and names
            and is_active
            and is_subject
            and people.can_act(names[-1])
        ):
            is_real = not re.search(any_of(language.unreal, language), line[: match.start("name")])
            return Deed(names[-1], Action(present, present.capitalize())) if is_real else None
    return None
