"""How posts speak of places: "in Sydney", "at Vale Park". The patterns are English."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import polars as pl

from fourw_ontology.iris import fold

_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x530))))}]"  # Latin, Greek and Cyrillic.
_WORD = rf"#?{_CAPITAL}(?:[^\W\d_]|[’'-])*"
_NAME = rf"{_WORD}(?: (?:(?:de|da|do|das|of|upon) )?{_WORD}){{0,3}}"
_PART = "the|central|downtown|northern|southern|eastern|western|north|south|east|west"
_AT = rf"(?i:in|at|near|outside|inside)(?: (?:{_PART}))* "
_ELSEWHERE = "born|based|lives|(?:i|we|who) live|living|raised|made|than|as|like|here|us"
_LOCATED = re.compile(rf"\b{_AT}({_NAME})")
_ENDS_ELSEWHERE = re.compile(rf"(?i)\b(?:{_ELSEWHERE}) $")
_LONGEST_ELSEWHERE = len(" who live ")
_NOT_THE_NAME = re.compile(r"#|['’]s\b.*")


def located(text: str) -> list[tuple[int, str]]:
    """The capitalised phrases that a text places something at, but not where someone was born or lives.

    >>> located("Born in Vale, she won at the #Quay Arena's opening")
    [(22, 'Quay Arena')]
    """
    return [
        (found.start(), _NOT_THE_NAME.sub("", found[1]))
        for found in _LOCATED.finditer(text)
        if not _ENDS_ELSEWHERE.search(text, max(0, found.start() - _LONGEST_ELSEWHERE), found.start())
    ]


def openings(phrase: str) -> list[str]:
    """The names that a phrase may begin with, folded.

    >>> openings("Vale Park Today")
    ['vale', 'vale park', 'vale park today']
    """
    words = fold(phrase).split()
    return [" ".join(words[:length]) for length in range(1, len(words) + 1)]


class Usage:
    """Counts of the texts that put something at each name."""

    def __init__(self, texts: pl.Series) -> None:
        self._texts = texts

    @cached_property
    def _located(self) -> dict[str, list[tuple[int, str]]]:
        # Polars sifts the texts quickly, but is slower than Python to match so large a pattern.
        likely = self._texts.filter(self._texts.str.contains(rf"(?-u:\b){_AT}#?\p{{Lu}}"))
        return {text: located(text) for text in likely.to_list()}

    @cached_property
    def _names(self) -> Counter[str]:
        phrases = Counter(phrase for found in self._located.values() for phrase in {phrase for _, phrase in found})
        names: Counter[str] = Counter()
        for phrase, count in phrases.items():
            for name in openings(phrase):
                names[name] += count
        return names

    def leading_to(self, words: Sequence[str]) -> list[tuple[str, str, str]]:
        """From texts with one of the words: the first word, the word before an "at", and the phrase after it."""
        wanted = re.compile("|".join(re.escape(word.title()) for word in words))
        return [
            (fold(text.split()[0]), fold((text[:start].split() or text.split()[:1])[-1]), phrase)
            for text, found in self._located.items()
            if wanted.search(text)
            for start, phrase in found
        ]

    def count(self, name: str) -> int:
        return self._names[fold(name)]

    def is_place(self, name: str, share: float = 0.1) -> bool:
        """Whether at least that share of the texts with the name put something there."""
        count = self.count(name)
        return count > 0 and count >= share * int(self._texts.str.contains(name, literal=True).sum())
