"""The places at which statements put what they report."""

import re

from fourw_ontology.iris import fold
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.reports.people import People
from fourw_tracking.reports.statements import Statement

_WORD = r"#?[A-ZÀ-Þ][\w-]*"
_ABOUT = re.compile(r" (?:on|about|over|following|after|amid|during|regarding|as|that|who) (?![A-Z#]|board)")
_AT = re.compile(
    rf"\b(?i:in|at|near|outside|inside|into|on) (?:(?:the|central|downtown|(?:north|south|east|west)(?:ern)?) )*"
    rf"(?:{_WORD}['’]s )?({_WORD}(?: {_WORD}){{0,3}})"
)


def located(statement: Statement) -> list[str]:
    """The capitalised phrases after "in" or "at"."""
    return [] if statement.sentence.is_quotation else _AT.findall(statement.sentence.body)


def places_in(statement: Statement, people: People) -> list[str]:
    """The names after "in" or "at" that a gazetteer has, or that end in a word such as "Street"."""
    found, common = [], people.resolver.language.common
    # In "Roux briefed on the fire in Leeds", the briefing was not in Leeds.
    for phrase in _AT.findall(_ABOUT.split(statement.sentence.body)[0]) if located(statement) else ():
        words = (phrase.title() if phrase.isupper() and len(phrase) > 4 else phrase).replace("#", "").split()
        for length in range(len(words), 0, -1):
            folded = tuple(map(fold, words[:length]))
            is_named = length > 1 and folded[-1] in lexicon().places
            if is_named or (people.kind(folded) == "place" and not (length == 1 and folded[0] in common)):
                found.append(" ".join(words[:length]))
                break
    return found
