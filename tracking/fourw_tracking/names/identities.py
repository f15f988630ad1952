"""Merge the spellings of each name, seeing the whole story."""

from collections import Counter
from collections.abc import Collection

from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.names.spans import Likenesses, Words, alike

CLEAR_SHARE = 0.85  # A last name alone means the one full name that has this share of its uses.
MOST_UNBACKED = 20  # One post alone cannot give a first name to a last name that is used more often than this.
MISSPELT_RATIO = 8


class Identities:
    """Gives each name one identity: the words of its full name where the posts settle that, or else its last name."""

    def __init__(self, resolver: Resolver, acting: Collection[str]) -> None:
        self.resolver, self.counts = resolver, resolver.counts
        self.acting = acting  # Last names that did something. They are never taken for misspellings.
        self.frequent = Likenesses(list(filter(resolver.is_name, self.counts.titled.commonest(300))))
        self._groups: dict[str, tuple[dict[Words, Words], Counter[Words]]] = {}
        self._bare: dict[str, Words] = {}

    def of(self, name: Name) -> Words:
        if name.full and (full := self._namesakes(name.last)[0].get(name.full)):
            return full
        if name.last not in self._bare:
            self._bare[name.last] = (name.last,)  # Two spellings may each point to the other.
            self._bare[name.last] = self._of_last(name.last)
        return self._bare[name.last]

    def voted(self, names: Counter[Name]) -> Words | None:
        """Whom a moment's reports mean. Full names given then outweigh what the last name usually means."""
        lasts: Counter[str] = Counter()
        for name, count in names.items():
            lasts[self.of(name)[-1]] += count
        if not lasts or lasts.most_common(1)[0][1] * 2 <= lasts.total():
            return None
        names = Counter({name: n for name, n in names.items() if self.of(name)[-1] == lasts.most_common(1)[0][0]})
        fulls: Counter[Words] = Counter()
        for name, count in names.items():
            fulls[self.of(name)] += count if name.full else 0
        best, count = fulls.most_common(1)[0]
        return best if count * 3 > fulls.total() * 2 else self.of(Name(names.most_common(1)[0][0].last))

    def _of_last(self, last: str) -> Words:
        _, counts = self._namesakes(last)
        if counts:
            full, count = counts.most_common(1)[0]
            is_stray = count == 1 and self.counts.capital[last] > MOST_UNBACKED
            return full if count >= CLEAR_SHARE * counts.total() and not is_stray else (last,)
        uses = self.counts.capital
        for count, full in self.resolver.fulls(last)[:1]:
            if full[0] == last and count >= 2 and count * 2 >= uses[full[-1]] and len(self.resolver.fulls(last)) == 1:
                return self.of(Name(full[-1], full))  # Known by a first name, and seldom by the last.
        if last not in self.resolver.language.common:
            for other in self.frequent.of(last):
                is_short = other.startswith(last) and len(other) >= len(last) + 3 and uses[other] * 2 >= uses[last]
                is_slip = last not in self.acting and uses[other] >= MISSPELT_RATIO * uses[last] + 1
                if other != last and (is_short or is_slip) and alike(last, other):
                    return self.of((self.resolver.names(other) or (Name(other),))[0])
        return (last,)

    def _namesakes(self, last: str) -> tuple[dict[Words, Words], Counter[Words]]:
        """The full name that each spelling with this last name stands for, and how often each is used."""
        if last not in self._groups:
            merged: dict[Words, Words] = {}
            counts: Counter[Words] = Counter()
            fulls = [(count, full) for count, full in self.resolver.fulls(last) if full[-1] == last and len(full) > 1]
            given = self.resolver.language.given_names
            for count, full in fulls:
                same = next((other for other in counts if self._same(full, other)), None)
                if same or full[0] in given or (count >= 2 and count * 25 >= self.counts.capital[last]):
                    merged[full] = same or full
                    counts[same or full] += count
            self._groups[last] = merged, counts
        return self._groups[last]

    def _same(self, full: Words, other: Words) -> bool:
        if full in self.resolver.known:
            return False
        first, second = full[0], other[0]
        first, second = sorted((first, second), key=len)
        is_variant = alike(first, second) or (first[:3] == second[:3]) or second.startswith(first)
        return is_variant or set(full) <= set(other) or set(other) <= set(full)
