"""How posts speak of places: "in Sydney", "at Vale Park". The patterns are English."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import polars as pl

from fourw_ontology.iris import fold

_WORD = r"#?\p{Lu}[\p{L}’'-]*"
_NAME = rf"{_WORD}(?: (?:(?:de|da|do|das|of|upon) )?{_WORD}){{0,3}}"
_PART = "the|central|downtown|northern|southern|eastern|western|north|south|east|west"
_AT = rf"(?i:in|at|near|outside|inside)(?: (?:{_PART}))* "
_ELSEWHERE = "born|based|lives|(?:i|we|who) live|living|raised|made|than|as|like|here|us"
_LOCATED = rf"\b(?i:(?:{_ELSEWHERE}) )?{_AT}{_NAME}"
_OPENING = re.compile(rf"{_AT}(.+)")


def located(texts: pl.Series) -> list[set[str]]:
    """For each text, the capitalised phrases that it places something at, but not where someone was born or lives."""
    return [
        {re.sub(r"#|['’]s\b.*", "", found[1]) for phrase in phrases if (found := _OPENING.match(phrase))}
        for phrases in texts.str.extract_all(_LOCATED).to_list()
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
    def phrases(self) -> Counter[str]:
        located_somewhere = self._texts.filter(self._texts.str.contains(_LOCATED))
        return Counter(phrase for phrases in located(located_somewhere) for phrase in sorted(phrases))

    @cached_property
    def _names(self) -> Counter[str]:
        names: Counter[str] = Counter()
        for phrase, count in self.phrases.items():
            names.update(dict.fromkeys(openings(phrase), count))
        return names

    def leading_to(self, words: Sequence[str]) -> list[tuple[str, str, str]]:
        """From texts with one of the words: the first word, the word before an "at", and the phrase after it."""
        texts = self._texts.filter(self._texts.str.contains_any([word.title() for word in words]))
        found = (
            pl.DataFrame({"text": texts, "part": texts.str.extract_all(rf"(?:\S+ )?{_LOCATED}")})
            .explode("part")
            .drop_nulls()
        )
        return [
            (fold(text.split()[0]), fold(part.split()[0]), phrase)
            for (text, part), phrases in zip(found.iter_rows(), located(found["part"]), strict=True)
            for phrase in phrases
        ]

    def count(self, name: str) -> int:
        return self._names[fold(name)]

    def is_place(self, name: str, share: float = 0.1) -> bool:
        """Whether at least that share of the texts with the name put something there."""
        count = self.count(name)
        return count > 0 and count >= share * int(self._texts.str.contains(name, literal=True).sum())
