"""The small pattern language in which domains say how people word things, compiled to regular expressions on lines.

word            that word, in any letter case          a|b          either word
(a b / c)       either phrase                          [a b]        an optional phrase
...             up to four words of the sentence       ^  $         a sentence's start and end
{agent}         up to ten names, as is {patient}       {side}       one name
{number}        a whole number                         {score}      two numbers, as in 2-1
{figure}        a count, as in 1,500 or five           {quotation}  words in quotation marks
{word}          any one word
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile

from fourw_ontology.errors import FourwError
from fourw_tracking.text.language import Language
from fourw_tracking.text.lines import NAME

PIECE = re.compile(r"\{\w+\}|\.\.\.|[()\[\]/^$]|[^\s()\[\]/{}]+")
SCORE = r"[0-9]{1,2}-[0-9]{1,2}"
NUMERALS = {"{number}": "[0-9]{1,3}(?:st|nd|rd|th)?", "{score}": SCORE}
QUOTATION = "❝"  # Stands in a line for a quotation, in slow domains.
LONGEST_GAP = 4
LONGEST_LIST = 10  # Names in a blank. Without a bound, a post of hundreds would take Python's `re` minutes.
SIGNS = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "/": "|",
    "^": " [.?] ",
    "$": " [.?] ",
    "...": f"(?: [^ .?~]+ ){{0,{LONGEST_GAP}}}?",  # Not across words that were cut from the line.
}

Phrase = tuple["Piece", ...]
Piece = str | tuple[Phrase, ...]  # A word, blank or sign, or a choice of phrases, of which one may be empty.


@cache
def parsed(wording: str) -> Phrase:
    """A wording's pieces, in lower case.

    >>> parsed("Sent [right] (off / home)")
    ('sent', (('right',), ()), (('off',), ('home',)))
    """

    def choices(pieces: Iterator[str]) -> tuple[Phrase, ...]:
        found: list[Phrase] = [()]
        for piece in takewhile(lambda piece: piece not in (")", "]"), pieces):
            if piece == "/":
                found.append(())
            else:
                found[-1] += (choices(pieces) + ((),) * (piece == "["),) if piece in ("(", "[") else (piece,)
        return tuple(found)

    whole = choices(iter(PIECE.findall(wording.lower())))
    return whole[0] if len(whole) == 1 else (whole,)


def between_names(language: Language) -> str:
    """A regular expression for the tokens that a list of names may have between them."""
    return "|".join([*language.and_words, *language.of_words, r"[,:+']|'s|[0-9][^ ]*"])


@cache
def pattern(wording: str, language: Language, capture: bool = False) -> str:
    r"""The regular expression for a wording. With `capture`, each of its blanks is a numbered group.

    >>> from fourw_tracking.text.language import language
    >>> print(pattern("is|was [sent] off", language()))
    (?: (?:is|was) (?: sent )? off )
    """
    names = f"{NAME}(?:(?: (?:{between_names(language)}) )*{NAME}){{0,{LONGEST_LIST - 1}}}(?: 's )?"
    figure = rf" (?:[0-9]+(?:[,.\-][0-9]+)*|{'|'.join(language.numbers)}) "
    blanks = {
        "{agent}": names,
        "{patient}": names,
        "{side}": NAME,
        **{blank: f" {form} " for blank, form in NUMERALS.items()},
        "{figure}": f"{figure}(?: or {figure})?",
        "{quotation}": f" {QUOTATION} ",
        "{word}": " [^ .?,:~]+ ",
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
