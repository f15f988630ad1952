"""The two sides of a contest, learnt from how posts set names against each other."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import filterfalse, repeat

from fourw_ontology.domain import Contest
from fourw_ontology.participant import KnownName
from fourw_tracking.names.spans import Words, is_tag, words_in

Pair = tuple[Words, Words]
Opposed = tuple[str, str, bool, str | None]  # Two spans, whether a score is between them, and whose words they are.

MOST_PAIRS = 5000
PARTNER_SHARE = 0.12  # A name that faces one side this often, against the commonest pair, is the other side's.


@dataclass
class Meeting:
    """The names that two sides go by, with how often each was used."""

    names: tuple[Counter[Words], Counter[Words]] = field(default_factory=lambda: (Counter(), Counter()))
    lead: int = 0  # How much more often the first side is written first.
    total: int = 0
    tagged: set[bool] = field(default_factory=set)  # Whether it has been seen as tags, and as written names.
    leading: tuple[tuple[Words, ...], ...] = ()  # Each side's commonest few names.


class Sides:
    """Takes the commonest pair of opposed names as the story's sides, with every pair that spells them otherwise."""

    def __init__(self, contest: Contest | None, not_names: frozenset[str], known: tuple[KnownName, ...]) -> None:
        self.affixes = contest.affixes if contest else ()
        self.not_names = not_names
        self.pairs: Counter[Pair] = Counter()
        self.scored: Counter[Pair] = Counter()
        self.tagged: Counter[Pair] = Counter()
        self.voices: set[tuple[Pair, str]] = set()
        self.ours = Meeting()
        self.others: Counter[Words] = Counter()  # How often each name was a side in another contest.
        self.usual: list[list[Words]] = []  # Each side's real names, the commonest first.
        self.words: set[str] = set()
        self._known = frozenset(frozenset(map(words_in, (name.name, *name.aliases))) for name in known if name.aliases)
        self._index: dict[Words, int | None] = {}
        self._bare: tuple[str, ...] = ()  # The usual names without their affixes.
        self._added = 0

    def add_pairs(self, uses: Iterable[Opposed]) -> None:
        """A known voice counts once for each pair. An unknown one counts each time."""
        for (left, right, has_score, voice), count in Counter(uses).items():
            pair = side_name(left, self.not_names), side_name(right, self.not_names)
            if is_tag(left) == is_tag(right) and all(pair) and pair[0] != pair[1] and (pair, voice) not in self.voices:
                if voice:
                    count = 1
                    self.voices.add((pair, voice))
                self.pairs[pair] += count
                self.tagged[pair] += count if is_tag(left) else -count
                self.scored[pair] += count * has_score
                self._added += count

    def refresh(self) -> None:
        """Work the sides out again from all the pairs so far."""
        if len(self.pairs) + len(self.voices) > MOST_PAIRS * 10:
            self.pairs, self.voices = Counter(dict(self.pairs.most_common(MOST_PAIRS))), set()
            self.scored, self.tagged = (Counter({p: old[p] for p in self.pairs}) for old in (self.scored, self.tagged))
        if self._added * 4 <= self.ours.total or not self._added:
            return
        self._added = 0
        commonest = self.pairs.most_common(100)
        meetings: list[Meeting] = []
        for pair, count in commonest[:30]:
            meeting, flipped = self._meeting_of(pair, count, meetings)
            for name, names in zip(pair[::-1] if flipped else pair, meeting.names, strict=True):
                names[name] += count
            meeting.leading = commonest_few(meeting.names[0]), commonest_few(meeting.names[1])
            meeting.total += count
            meeting.tagged.add(self._is_code(pair))
            meeting.lead += -count if flipped else count
        if not meetings or (ours := max(meetings, key=lambda meeting: meeting.total)).total < 2:
            return
        self.ours = ours if ours.lead >= 0 else Meeting(ours.names[::-1], -ours.lead, ours.total)
        if (latest := [usual(names) for names in self.ours.names]) != self.usual:
            self.usual, self._index = latest, {}
        self.words = {word for names in self.usual for name in names for word in name}
        self._bare = tuple({self._stripped(name) for names in self.usual for name in names})
        self.others = Counter()
        for pair, count in commonest:
            strangers = [name for name in pair if self.index_of(name) is None]
            # A scorer's name often stands beside a score, but seldom faces a side without one.
            for name in strangers:
                self.others[name] += count if len(strangers) == 2 else count - self.scored[pair]

    def _meeting_of(self, pair: Pair, count: int, meetings: list[Meeting]) -> tuple[Meeting, bool]:
        for meeting in meetings:
            if not (fit := fit_of(pair, meeting.leading, self.affixes, self._known)):
                continue
            is_flipped, has_both = fit
            if self._is_code(pair) in meeting.tagged:
                often = count >= max(3, PARTNER_SHARE * meeting.total) and self.scored[pair] * 4 >= count
            else:  # The commonest written names go with the commonest codes, however much rarer they are.
                often = count >= max(2, meeting.total / 100)
            if has_both or often:
                return meeting, is_flipped
        meetings.append(Meeting())
        return meetings[-1], False

    def _is_code(self, pair: Pair) -> bool:
        return self.tagged[pair] > 0 and all(len("".join(name)) <= 4 for name in pair)

    def _stripped(self, name: Words) -> str:
        return without_affix(name, self.affixes)

    def name_in(self, span: str) -> Words:
        return side_name(span, self.not_names)

    def index_of(self, name: Words) -> int | None:
        """0 or 1 for a name of one of the story's sides."""
        if name not in self._index:
            if self.words.isdisjoint(name) and not "".join(name).replace(" ", "").startswith(self._bare):
                return None
            is_near = not self.words.isdisjoint(name) or self._stripped(name) in self._bare
            fits = [index for index, names in enumerate(self.usual) if is_near and self._is_among(name, names)]
            self._index[name] = fits[0] if len(fits) == 1 else None
        return self._index[name]

    def _is_among(self, name: Words, names: list[Words]) -> bool:
        stripped = self._stripped(name)
        return any(
            {*other} <= {*name} or name in (other[:1], other[-1:]) or self._stripped(other) == stripped
            for other in names
        )

    def side_of(self, span: str) -> int | None:
        return self.index_of(side_name(span, self.not_names))

    def is_foreign(self, left: str | None, right: str | None) -> bool:
        """Whether a scoreline's two spans are the sides of another contest."""
        if not left or not right or self.side_of(left) is not None or self.side_of(right) is not None:
            return False
        return is_tag(left) == is_tag(right) and min(self.others[self.name_in(s)] for s in (left, right)) >= 2

    def names_stranger(self, left: str | None, right: str | None) -> bool:
        """Whether a post sets two names against each other, as others do too, that are not the story's sides."""
        if not left or not right or not self.usual or None not in (self.side_of(left), self.side_of(right)):
            return False
        return self.pairs[self.name_in(left), self.name_in(right)] >= 2 or self.is_foreign(left, right)


def commonest_few(names: Counter[Words]) -> tuple[Words, ...]:
    return tuple(sorted(names, key=names.__getitem__, reverse=True)[:3])


def usual(names: Counter[Words]) -> list[Words]:
    """A side's names, less the rare ones and those that are a commoner name with a stray word beside it."""
    kept: list[Words] = []
    for name, count in names.most_common():
        if not kept or (count >= 2 and not any({*other} < {*name} and count * 6 < names[other] for other in kept)):
            kept.append(name)
    return kept


def side_name(span: str, not_names: frozenset[str]) -> Words:
    words = words_in(span)
    if len(words) == 1:
        return words if words[0] else ()
    return tuple(filterfalse(not_names.__contains__, words))[:3]


@lru_cache(maxsize=20_000)
def fit_of(
    pair: Pair, leading: tuple[tuple[Words, ...], ...], affixes: tuple[str, ...], known: frozenset[frozenset[Words]]
) -> tuple[bool, bool] | None:
    """If a pair is like two sides' names: whether it has them the other way round, and whether both are alike."""

    def fit(name: Words, others: tuple[Words, ...]) -> int:
        if known and any(name in aliases and not aliases.isdisjoint(others) for aliases in known):
            return 2
        return max(map(likeness, repeat(name), others, repeat(affixes)))

    straight, flipped = tuple(map(fit, pair, leading)), tuple(map(fit, pair, leading[::-1]))
    best = max(straight, flipped, key=sum)
    return (best is flipped, all(best)) if sum(straight) != sum(flipped) and sum(best) >= 2 else None


@lru_cache(maxsize=20_000)
def likeness(name: Words, other: Words, affixes: tuple[str, ...]) -> int:
    """2 if two names are the same or one is clearly short for the other, 1 if it could be, or else 0."""
    if set(name) <= set(other) or set(other) <= set(name):
        return 2
    short, long = sorted((name, other), key=lambda words: len("".join(words)))
    letters, whole = without_affix(short, affixes), without_affix(long, affixes)
    if len(letters) >= 3 and any(text.startswith(letters) for text in (whole, *long)):
        return 2
    if len(letters) >= 2 and letters == "".join(word[0] for word in long):
        return 2
    remaining = iter(whole)
    return int(len(letters) <= 4 and letters[0] == whole[0] and all(letter in remaining for letter in letters))


@lru_cache(maxsize=20_000)
def without_affix(name: Words, affixes: tuple[str, ...]) -> str:
    text = "".join(name).replace(" ", "")
    return next((text.removesuffix(end) for end in affixes if text.endswith(end) and text != end), text)
