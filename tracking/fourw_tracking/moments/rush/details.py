"""Fill an action's slots by a vote among its posts. A slot stays empty unless independent posts agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import polars as pl

from fourw_ontology.domain import Domain, Slot
from fourw_ontology.moment import Detail
from fourw_tracking.arrays import as_tuples, places_in
from fourw_tracking.moments.recent import Seen
from fourw_tracking.names.memo import Memo
from fourw_tracking.text.cuts import matcher_for
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import placeholders_of
from fourw_tracking.text.tokens import without_extras

Value = TypeVar("Value", bound=Hashable)
Filled = list[tuple[str, ...]]  # The words in each placeholder of a match.


def agreed(votes: Iterable[tuple[str, Value]], share: float) -> Value | None:
    """The value that at least two voices give, and at least this share of them. Each voice's first vote counts.

    >>> agreed([("ann", 7), ("bo", 7), ("cy", 9)], 0.5), agreed([("ann", 7), ("ann", 7)], 0.5)
    (7, None)
    """
    counts = Counter(dict(reversed(list(votes))).values())
    for value, count in counts.most_common(1):
        if count >= 2 and count >= share * counts.total():
            return value
    return None


class Samples:
    """Matches the patterns that give details, which only the sampled posts of moments need."""

    def __init__(self, posts: Iterable[Seen], domain: Domain, language: Language) -> None:
        self.texts = list(dict.fromkeys(seen.post.text for seen in posts))
        bodies = pl.select(without_extras(pl.lit(pl.Series(self.texts, dtype=pl.String)))).to_series()
        self.matcher, self.cut = matcher_for(bodies, domain, language)
        self._found = Memo(self._find)

    def filled(self, pattern: str, seen: Seen) -> list[Filled]:
        """The matches of a pattern in one of the posts."""
        return self._found[pattern].get(seen.post.text, [])

    def _find(self, pattern: str) -> dict[str, list[Filled]]:
        matches, found = self.matcher.find(pattern).outside(self.cut).best(), defaultdict(list)
        places = map(matches.filled, range(len(placeholders_of(pattern))))
        words = (as_tuples(self.matcher.sentences.at(places_in(a, b - a)), b - a) for a, b in places)
        for text, *filled in zip(self.matcher.texts(matches).tolist(), *words, strict=True):
            found[self.texts[text]].append(filled)
        return found


def number_details(slot: Slot, posts: Sequence[Seen], samples: Samples) -> list[Detail]:
    """The slot's number, and any second number that its pattern adds to it, as NAME-added."""
    votes = []
    for seen in posts:
        if match := next((match for pattern in slot.says for match in samples.filled(pattern, seen)), None):
            numbers = tuple(int(digits) for words in match if words and (digits := re.sub(r"\D", "", words[0])))
            if numbers and (slot.most is None or numbers[0] <= slot.most):
                votes.append((seen.speaker, numbers))
    # Posts that differ by a little round the same thing differently, and do not count against each other.
    value = agreed(votes, 0)
    if not value or sum(abs(sum(numbers) - sum(value)) <= slot.within for _, numbers in votes) * 3 < len(votes) * 2:
        return []
    return [Detail(name, number) for name, number in zip((slot.name, f"{slot.name}-added"), value, strict=False)]
