"""A report: one claim of a post that was read, in the form in which claims are compared."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import hypot, log

import numpy as np
from numpy.typing import NDArray

from fourw_ontology.claim import Claim, Reading, Span
from fourw_tracking.moments.recent import Seen
from fourw_tracking.moments.summarise.quality import own_words
from fourw_tracking.text.figures import figure_in
from fourw_tracking.text.lexicon import listed, terms_in

COMPARED = ("agent", "patient", "topic", "place")
PRIOR_POSTS = 200  # As if so many posts had come first and used no term, so that the first few weigh all alike.

Weights = dict[str, float]


@dataclass(eq=False)
class Text:
    """A post that was read, with the counts of all its copies."""

    row: int
    time: float
    copy: int
    voice: str | None
    words: str
    reading: Reading
    seen: Seen = field(init=False)
    source: str | None = None  # Its author's name, if the user lists them as a source.
    is_late: bool = False  # Whether it was read only once later posts had made it worth reading.
    posts: int = 0
    last: float = 0
    accounts: set[str] = field(default_factory=set)

    @property
    def terms(self) -> tuple[str, ...]:
        return terms_in(own_words(self.words))


class Rarity:
    """Weighs terms by how few of the posts read so far use them."""

    def __init__(self) -> None:
        self.posts, self.uses = PRIOR_POSTS, Counter[str]()

    def add(self, terms: Iterable[str]) -> None:
        self.posts += 1
        self.uses.update(terms)

    def weights(self, terms: Iterable[str]) -> Weights:
        """Of length 1."""
        found = {term: log(self.posts / (self.uses[term] + 1)) for term in terms}
        length = hypot(*found.values()) or 1
        return {term: weight / length for term, weight in found.items()}


class Report:
    """`vectors` and `terms` have the `COMPARED` roles, then all of them together, the post, and the action."""

    def __init__(self, text: Text, claim: Claim, rarity: Rarity) -> None:
        self.text, self.claim = text, claim
        self.time, self.copy, self.voice = text.time, text.copy, text.voice
        self.figure = figure_in(text.words, claim.figure) if claim.figure else None
        if (
            self.figure
            and self.figure.value == 1
            and (claim.patient or claim.action not in listed("verbs", "counting"))
        ):
            self.figure = None  # "One suspect" is "a suspect".
        self.spans: list[Span | None] = [getattr(claim, role) for role in COMPARED]
        roles = [terms_in(span.text) if span else () for span in self.spans]
        self.terms = [rarity.weights(each) for each in (*roles, sum(roles[:-1], ()), text.terms)]
        self.terms.append(dict.fromkeys(terms_in(claim.trigger.text)[:1], 1.0))
        self.vectors = np.zeros((len(self.terms), len(text.reading.vector)), np.float32)
        packed = (
            *(span.vector if span else b"" for span in self.spans),
            b"",
            text.reading.vector,
            claim.trigger.vector,
        )
        for place, vector in enumerate(packed):
            if vector:
                self.vectors[place] = direction(vector)
        self.vectors[len(COMPARED)] = unit(self.vectors[: len(COMPARED) - 1].sum(0))


def direction(packed: bytes) -> NDArray[np.float32]:
    return unit(np.frombuffer(packed, np.int8).astype(np.float32))


def unit(vector: NDArray[np.float32]) -> NDArray[np.float32]:
    return vector / np.float32(np.linalg.norm(vector) + 1e-9)
