"""Vary labelled posts, so that the reader learns wordings and not the names and habits of a few stories."""

import re
from collections.abc import Callable, Sequence
from random import Random

from training.labels import Example, Label

RENAMED, RECASED = 0.5, 0.12
PEOPLE = ("person", "harmed")


class Variants:
    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        self.random = Random(seed)
        names = {each.text[start:end] for each in examples for start, end, tag in each.names if tag in PEOPLE}
        full = sorted(name.split() for name in names if re.fullmatch(r"\w\w+ \w\w+", name) and name.istitle())
        self.first, self.last = (sorted(set(words)) for words in zip(*full, strict=True))

    def of(self, example: Example) -> Example:
        if self.random.random() < RENAMED:
            for start, end, tag in sorted(example.names, reverse=True):
                if tag in PEOPLE and (start, end, tag) in map(tuple, example.names):
                    example = replaced(example, start, end, self._like(example.text[start:end]))
        if self.random.random() < RECASED:
            recase: Callable[[str], str] = self.random.choice([str.lower, str.lower, str.title, str.title, str.upper])
            if len(text := recase(example.text)) == len(example.text):
                example = Example(text, example.claims, example.names)
        return example

    def _like(self, name: str) -> str:
        """Another name, written in the same way."""
        first, last = self.random.choice(self.first), self.random.choice(self.last)
        other = f"@{first}{last}" if name[0] == "@" else f"{first} {last}" if " " in name else last
        return other.lower() if name.islower() else other.upper() if name.isupper() else other


def replaced(example: Example, start: int, end: int, words: str) -> Example:
    def moved(place: int) -> int:
        return place if place <= start else start + len(words) + max(place - end, 0)

    claims = [
        Label(claim.verb, claim.mode, {part: (moved(a), moved(b)) for part, (a, b) in claim.spans.items()})
        for claim in example.claims
    ]
    names = [(moved(a), moved(b), tag) for a, b, tag in example.names]
    return Example(example.text[:start] + words + example.text[end:], claims, names)
