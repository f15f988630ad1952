"""How the posts so far have written each possible name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from fourw_tracking.names.spots import AFTER_ARTICLE, OPENS, Words, as_written, unmarked, words_in

MOST_SPOTS = 200_000
LONGEST_NAME = 4

Key = TypeVar("Key")


class Counts(dict[Key, int]):
    """Gives 0 for what it lacks. Adding to it takes a third of the time that adding to a Counter does."""

    def __missing__(self, key: Key) -> int:
        return 0


Tallies = list[tuple[Counts[Any], str | Words]]


class NameCounts:
    """Counts of spots, and of the words and runs of words in those that are capitalised."""

    def __init__(self) -> None:
        self.spots: Counter[str] = Counter()
        self.reported: Counter[str] = Counter()  # Uses of spots in posts that describe what happens.
        self._clear()

    def _clear(self) -> None:
        self.capital = Counts[str]()  # Uses of a word with a capital.
        self.titled = Counts[str]()  # Those that are not all in capitals.
        self.inner = Counts[str]()  # Those that do not open a sentence either.
        self.after_article = Counts[str]()
        self.runs = Counts[Words]()
        self.holding: defaultdict[str, set[Words]] = defaultdict(set)  # The runs that a word, or part of one, is in.
        self.spellings: defaultdict[Words, set[str]] = defaultdict(set)
        self._tallies: dict[str, Tallies] = {}

    def add(self, spots: list[str], reported: Iterable[str]) -> None:
        """Count more spots, and those of them that are in posts which describe what happens."""
        self.reported.update(reported)
        self.spots.update(spots)
        self._index(Counter([spot for spot in spots if spot[-1] == ">"]))
        if len(self.spots) > MOST_SPOTS:
            self.keep(MOST_SPOTS // 2)

    def keep(self, most: int) -> None:
        """Forget all but the commonest spots."""
        self.spots = Counter(dict(self.spots.most_common(most)))
        self.reported = Counter({spot: count for spot, count in self.reported.items() if spot in self.spots})
        self._clear()
        self._index({spot: count for spot, count in self.spots.items() if spot[-1] == ">"})

    def _index(self, capitalised: Mapping[str, int]) -> None:
        for spot, count in capitalised.items():
            for tally, key in self._tallies.get(spot) or self._enter(spot):
                tally[key] += count

    def _enter(self, spot: str) -> Tallies:
        """Index a new capitalised spot, and list the counts that each use of it adds to."""
        words = words_in(written := as_written(spot))
        tallies: Tallies = [(self.capital, word) for word in words]
        if not written.isupper():
            tallies += [(self.titled, word) for word in words]
            tallies += [(self.inner, word) for word in words[spot[0] == OPENS :]]
        if spot[0] == AFTER_ARTICLE:
            tallies += [(self.after_article, word) for word in words]
        if 0 < len(words) <= LONGEST_NAME:
            if words not in self.spellings:
                for part in {*words, *" ".join(words).split()}:
                    self.holding[part].add(words)
            self.spellings[words].add(unmarked(spot))
            tallies.append((self.runs, words))
        self._tallies[spot] = tallies
        return tallies

    def uses(self, spot: str, reported: bool = False) -> int:
        """How often an unmarked spot was written, wherever in the sentence."""
        get = (self.reported if reported else self.spots).get
        return get(spot, 0) + get(OPENS + spot, 0) + get(AFTER_ARTICLE + spot, 0)

    def spelling(self, words: Words) -> str:
        """The best spelling seen: not shouted, and with its accents if a fair share of the posts give them."""
        seen = {as_written(spot): self.uses(spot) for spot in self.spellings.get(words, ())}
        if not seen:
            return " ".join(word.replace(" ", "-") for word in words).title()
        most = max(seen.values())

        def merit(text: str) -> tuple[bool, bool, int, str]:
            calm = not any(word.isupper() for word in text.split())
            return calm and seen[text] * 5 >= most, not text.isascii() and seen[text] * 8 >= most, seen[text], text

        best = max(seen, key=merit)
        return best.title() if best.isupper() and len(best) > 4 else best
