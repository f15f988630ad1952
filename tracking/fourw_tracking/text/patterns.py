"""The small pattern language in which domains say how people word things.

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
from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile

from fourw_ontology.domain import Domain
from fourw_ontology.errors import FourwError
from fourw_tracking.text.language import Language
from fourw_tracking.text.sentences import OWNER

PIECE = re.compile(r"\{\w+\}|\.\.\.|[()\[\]/^$]|[^\s()\[\]/{}]+")
QUOTATION = "❝"  # Takes the place of a quotation's words, where patterns ask for one.
LONGEST_GAP = 4
LONGEST_LIST = 10  # Names in a placeholder.
MOST_BETWEEN = 8  # Marks, numbers and small words between two names of a list.


@dataclass(frozen=True)
class Repeat:
    """A phrase, from no times to `most`."""

    phrase: "Phrase"
    most: int


@dataclass(frozen=True)
class Placeholder:
    """A phrase whose place in each match is kept. They are numbered as they come in the pattern."""

    number: int
    phrase: "Phrase"


# A string is words with "|" between, or a class of words in braces. A tuple is a choice of phrases.
Piece = str | Repeat | Placeholder | tuple["Phrase", ...]
Phrase = tuple[Piece, ...]

GAP = Repeat(("{any}",), LONGEST_GAP)
NAMES: Phrase = ("{name}", Repeat((Repeat(("{between}",), MOST_BETWEEN), "{name}"), LONGEST_LIST - 1), ((OWNER,), ()))
SIGNS: dict[str, Piece] = {"^": ".|?", "$": ".|?", "...": GAP}
PLACEHOLDERS: dict[str, Phrase] = {
    "{agent}": NAMES,
    "{patient}": NAMES,
    "{side}": ("{name}",),
    "{number}": ("{number}",),
    "{score}": ("{score}",),
    "{figure}": ("{figure}", (("or", "{figure}"), ())),
    "{quotation}": (QUOTATION,),
    "{word}": ("{word}",),
}


@cache
def parsed(pattern: str) -> Phrase:
    """A pattern's pieces, in lower case.

    >>> parsed("Sent [right] (off / home)")
    ('sent', (('right',), ()), (('off',), ('home',)))
    """
    numbers = count()

    def choices(pieces: Iterator[str]) -> tuple[Phrase, ...]:
        found: list[Phrase] = [()]
        for piece in takewhile(lambda piece: piece not in (")", "]"), pieces):
            if piece == "/":
                found.append(())
            elif piece in ("(", "["):
                found[-1] += (choices(pieces) + ((),) * (piece == "["),)
            elif piece in PLACEHOLDERS:
                found[-1] += (Placeholder(next(numbers), PLACEHOLDERS[piece]),)
            elif piece[0] == "{":
                known = ", ".join(PLACEHOLDERS)
                raise FourwError(f"The pattern {pattern!r} has the unknown placeholder {piece}. Use one of {known}.")
            else:
                found[-1] += (SIGNS.get(piece, piece),)
        return tuple(found)

    if any(pattern.count(opening) != pattern.count(closing) for opening, closing in ("()", "[]")):
        raise FourwError(f"The pattern {pattern!r} has a bracket without its partner. Add or remove one.")
    whole = choices(iter(PIECE.findall(pattern.lower())))
    return whole[0] if len(whole) == 1 else (whole,)


def placeholders_of(pattern: str) -> list[str]:
    """The names of a pattern's placeholders, in order."""
    return re.findall(r"\{(\w+)\}", pattern.lower())


def leading_in(pattern: str) -> str | None:
    """The placeholder that opens a pattern. Its last name is nearest the action's words, where any other's first is."""
    found = re.match(r"[ ^]*\[?\{(\w+)\}", pattern.lower())
    return found[1] if found else None


def words_of(patterns: Iterable[str], language: Language) -> frozenset[str]:
    """Every word that the patterns ask for by name."""
    pieces = {piece for pattern in patterns for piece in PIECE.findall(pattern.lower())}
    words = {word for piece in pieces if piece[0] != "{" for word in piece.split("|")}
    numbers = (*language.numbers, "or") if "{figure}" in pieces else ()
    return frozenset([*words, *numbers, *language.and_words, *language.of_words, QUOTATION])


@cache
def reserved(domain: Domain, language: Language) -> frozenset[str]:
    """The words of all the patterns of a story. They are read as words, never as names."""
    patterns = [*language.unreal, *language.real, *language.recaps, *language.jokes, *domain.recaps]
    for rule in domain.rules:
        patterns += [*rule.says, *rule.hints, *rule.unless]
    for slot in domain.slots:
        patterns += slot.says
    if contest := domain.contest:
        patterns += [*contest.scores, *contest.meets, *contest.belongs]
    return words_of(patterns, language) - language.particles
