"""The small pattern language in which domains say how people word things, compiled to regular expressions on lines.

word            that word, in any letter case          a|b          either word
(a b / c)       either phrase                          [a b]        an optional phrase
...             up to four words of the sentence       ^  $         a sentence's start and end
{agent}         one or more names, as is {patient}     {side}       one name
{number}        a whole number                         {score}      two numbers, as in 2-1
{figure}        a count, as in 1,500 or five           {quotation}  words in quotation marks
{word}          any one word
"""

import re
from collections.abc import Iterable
from functools import cache

from fourw_ontology.errors import FourwError
from fourw_tracking.language import Language
from fourw_tracking.tokens import NAME

PIECE = re.compile(r"\{\w+\}|\.\.\.|[()\[\]/^$]|[^\s()\[\]/{}]+")
SCORE = r"[0-9]{1,2}-[0-9]{1,2}"
NUMERALS = {"{number}": "[0-9]{1,3}(?:st|nd|rd|th)?", "{score}": SCORE}
QUOTATION = "❝"  # Stands in a line for a quotation, in slow domains.
SIGNS = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "/": "|",
    "^": " [.?] ",
    "$": " [.?] ",
    "...": "(?: [^ .?]+ ){0,4}?",
}


@cache
def pattern(wording: str, language: Language, capture: bool = False) -> str:
    r"""The regular expression for a wording. With `capture`, each of its blanks is a numbered group.

    >>> from fourw_tracking.language import language
    >>> print(pattern("is|was [sent] off", language()))
    (?: (?:is|was) (?: sent )? off )
    """
    between = "|".join([*language.and_words, *language.of_words, r"[,:+']|'s|[0-9][^ ]*"])
    names = f"{NAME}(?:(?: (?:{between}) )*{NAME})*(?: 's )?"
    figure = rf" (?:[0-9]+(?:[,.\-][0-9]+)*|{'|'.join(language.numbers)}) "
    blanks = {
        "{agent}": names,
        "{patient}": names,
        "{side}": NAME,
        **{blank: f" {form} " for blank, form in NUMERALS.items()},
        "{figure}": f"{figure}(?: or {figure})?",
        "{quotation}": f" {QUOTATION} ",
        "{word}": " [^ .?,:]+ ",
    }
    parts = []
    for piece in PIECE.findall(wording):
        if piece in blanks:
            parts.append(f"({'' if capture else '?:'}{blanks[piece]})")
        elif piece.startswith("{"):
            raise FourwError(f"The wording {wording!r} has the unknown blank {piece}. Use one of {', '.join(blanks)}.")
        elif piece in SIGNS:
            parts.append(SIGNS[piece])
        else:
            words = [re.sub(r"([.+*?\\^$])", r"\\\1", word) for word in piece.lower().split("|")]
            parts.append(f" (?:{'|'.join(words)}) " if len(words) > 1 else f" {words[0]} ")
    return f"(?:{''.join(parts)})"


@cache
def compiled(wording: str, language: Language) -> re.Pattern[str]:
    """For matching in Python, with a group for each blank."""
    return re.compile(pattern(wording, language, capture=True))


def any_of(wordings: Iterable[str], language: Language) -> str:
    """A regular expression that matches where any of the wordings does, and nowhere if there are none."""
    return "(?:" + ("|".join(pattern(wording, language) for wording in wordings) or r"[^\s\S]") + ")"


def blanks_of(wording: str) -> list[str]:
    """The names of a wording's blanks, in order."""
    return re.findall(r"\{(\w+)\}", wording)


def words_of(wordings: Iterable[str]) -> frozenset[str]:
    """Every literal word of the wordings."""
    pieces = (piece for wording in wordings for piece in PIECE.findall(wording))
    return frozenset(word for piece in pieces if piece[0] != "{" for word in piece.lower().split("|"))
