"""Decide from the counts so far which spans are names, and which spellings are of one name."""

from collections.abc import Callable, Iterable
from itertools import filterfalse

from msgspec import Struct

from fourw_ontology.participant import KnownName
from fourw_tracking.contest.sides import Sides
from fourw_tracking.names.counts import NameCounts
from fourw_tracking.names.index import LONGEST_NAME
from fourw_tracking.names.memo import Memo
from fourw_tracking.names.spans import Words, is_tag, words_in
from fourw_tracking.text.language import Language

KNOWN = 10**9  # A known name outweighs any count.


class Name(Struct, frozen=True, gc=False, cache_hash=True):
    """A name's last word, by which spellings are grouped, and the full name if the spelling settles it."""

    last: str
    full: Words | None = None
    through: str | None = None  # The one word of the full name that was written, if it was not the last.


class Resolver:
    """Reads spans as names other than the sides'. Call `forget` when the counts change."""

    def __init__(
        self,
        counts: NameCounts,
        sides: Sides,
        language: Language,
        not_names: frozenset[str],
        known: tuple[KnownName, ...],
        uses: Callable[[str], int],
    ) -> None:
        self.counts, self.sides, self.language, self.not_names = counts, sides, language, not_names
        self.uses = uses  # How many posts used a word in any letter case.
        self.known = {words: name for name in known if (words := words_in(name.name))}
        self.aliases = {words_in(alias): words for words, name in self.known.items() for alias in name.aliases if alias}
        self._whole = {words: words for words in self.known} | self.aliases
        self._listed: dict[str, list[Words]] = {}
        for words, name in self.known.items():
            # Only a person goes by one word of their name.
            for part in {*words, *" ".join(words).split()} if name.kind in ("person", "unknown") else ():
                self._listed.setdefault(part, []).append(words)
        self.edition = 0  # Whatever was read in an earlier edition may now read otherwise.
        names, people = Memo(self._names_in), Memo(self._people_in)
        fulls, are_names = Memo(self._fulls_holding), Memo(self._is_written_as_name)
        self._bearers = Memo(self._bearer)
        self._memos = names, people, fulls, are_names, self._bearers
        self.names = names.__getitem__  # The names in a span, in order.
        self.people = people.__getitem__  # Those that may be of people.
        self.fulls = fulls.__getitem__  # The full names that hold a word, with their counts, commonest first.
        self.is_name = are_names.__getitem__  # Whether the posts write a word as they write names.

    def knowing(self, names: Iterable[KnownName]) -> "Resolver":
        """A resolver of the same counts that knows these names too."""
        known = (*names, *self.known.values())
        return Resolver(self.counts, self.sides, self.language, self.not_names, known, self.uses)

    def forget(self) -> None:
        self.edition += 1
        for memo in self._memos:
            memo.clear()

    def _names_in(self, span: str) -> tuple[Name, ...]:
        words = words_in(span)
        return self._in_tag(words[0]) if is_tag(span) else self._in_run(words)

    def _people_in(self, span: str) -> tuple[Name, ...]:
        return tuple(filter(self.may_be_person, self.names(span)))

    def may_be_person(self, name: Name) -> bool:
        full = name.full or next((words for _, words in self.fulls(name.last) if words[-1] == name.last), None)
        if known := self.known.get(full or (name.last,)):
            return known.kind in ("person", "unknown")
        if full and full[0] in self.language.given_names:
            return True
        counts, word = self.counts, name.last
        grouped = counts.after_article[word] * 4 > counts.capital[word] + 2
        acronym = len(word) <= 4 and counts.titled[word] * 4 < counts.capital[word]
        return not (
            grouped
            or self._is_tagged(word)
            or acronym
            or self.is_other_side((word,))
            or self.is_other_side(full or (word,))
            or len(word) < 2
        )

    def _is_tagged(self, word: str) -> bool:
        return self.counts.spans[f"#{word}"] > 3 * self.counts.titled[word] + 3

    def is_other_side(self, name: Words) -> bool:
        """Whether the name is a side of another contest."""
        return name in self.sides.others and (self.sides.others[name] - 1) * 20 > self.counts.capital[name[-1]]

    def _in_run(self, words: Words) -> tuple[Name, ...]:
        found: dict[str, Name] = {}
        start = 0
        while start < len(words):
            end = min(len(words), start + LONGEST_NAME)
            while not (listed := self._whole.get(part := words[start:end])) and end > start + 1:
                if self._is_full(part):
                    break
                end -= 1
            if listed:
                name = Name(listed[-1], listed) if self.sides.index_of(listed) is None else None
            else:
                name = Name(part[-1], part) if end > start + 1 else self._bearers[part[0]]
            if name:
                found.setdefault(name.last, name)
            start = end
        return tuple(found.values())

    def _in_tag(self, text: str) -> tuple[Name, ...]:
        if (text,) in self.aliases or text in self._listed or self.counts.titled[text]:
            # A tag that is used far more than the word is something's code, not the first name that it spells.
            return tuple(name for name in self._in_run((text,)) if not (name.through and self._is_tagged(text)))
        name = self._run_together(text)
        return (name,) if name else ()

    def _run_together(self, text: str) -> Name | None:
        """The full name that a word spells without spaces, or with an initial, as tags and handles do."""
        capital = self.counts.capital
        for cut in range(1, len(text) - 3):
            if (last := text[cut:]) in self._listed or (last in capital.numbers and capital[last]):
                for _, full in self.fulls(last):
                    if full[-1] == last and text[:cut] in ("".join(full[:-1]).replace(" ", ""), full[0][:cut]):
                        return Name(last, full)
        return None

    def _bearer(self, word: str) -> Name | None:
        """Whom one word names: those with it as their last name, or else the one full name that mostly holds it."""
        fulls = self.fulls(word)
        if not fulls:
            return (self._run_together(word) or Name(word)) if self.is_name(word) else None
        ending = sum(count for count, full in fulls if full[-1] == word)
        total = sum(count for count, _ in fulls)
        if ending * 4 >= total:
            return Name(word) if self.is_name(word) or self._is_rare_word(word, ending) else None
        last = fulls[0][1][-1]
        same = sum(count for count, full in fulls if full[-1] == last)
        if not self.is_name(word):
            return None
        is_first_name = word in self.language.given_names or " " in last or same * 3 >= self.counts.capital[last]
        share = 20 if is_first_name or self.counts.capital[last] > self.counts.capital[word] else 2
        if same * 4 >= total * 3 and same * share >= self.counts.runs[(word,)]:
            return Name(last, fulls[0][1], word)
        return Name(word)

    def _is_rare_word(self, word: str, as_name: int) -> bool:
        """Whether an ordinary word is so often a last name that its capital is better read that way."""
        return as_name * 25 >= self.uses(word) and word not in self.not_names

    def _fulls_holding(self, word: str) -> list[tuple[int, Words]]:
        listed = self._listed.get(word, ())
        found = [(KNOWN + self.counts.runs[run], run) for run in listed] if listed else []
        for run, count, of_first in () if self._is_excluded(word) else self.counts.holding(word):
            # A run of one word has a hyphen.
            is_full = self._belong(run, count, of_first) if len(run) > 1 else run[0] != word and self.is_name(run[0])
            if is_full and run not in listed:
                found.append((count, run))
        found.sort(reverse=True)
        return found

    def _is_excluded(self, word: str) -> bool:
        sides = self.sides.words
        return word in self.not_names or word in sides or (" " in word and not sides.isdisjoint(word.split()))

    def _is_written_as_name(self, word: str) -> bool:
        counts = self.counts
        if word in self._listed:
            return True
        if not counts.capital[word]:
            return False
        if self._is_excluded(word) or word in self.language.particles or word in self.language.stop_words:
            return False
        if " " in word and all(len(part) == 1 or counts.capital[part] > counts.capital[word] for part in word.split()):
            return False  # Two names with a hyphen between them, or one spelt out.
        if self.language.is_ordinary(word):
            return counts.inner[word] >= 2 and counts.titled[word] * 2 >= self.uses(word)
        return counts.capital[word] * 2 >= counts.spans[word]

    def _is_full(self, run: Words) -> bool:
        count = self.counts.runs[run]
        return count > 0 and self._belong(run, count, self.counts.capital[run[0]])

    def _belong(self, run: Words, count: int, of_first: int) -> bool:
        """Whether the words belong together, as a first and last name do, rather than happen to be neighbours."""
        first, particles, bound = run[0], self.language.particles, count * 7 >= of_first
        if not (count >= 2 or bound or first in particles) or any(map(self._is_excluded, run)):
            return False
        last, capital = run[-1], self.counts.capital
        if first in particles:
            return self.is_name(last) and len(run) <= 3 and count * 3 >= capital[last]
        if not all(map(self.is_name, filterfalse(particles.__contains__, run[1:]))):
            return count >= 2 and count * 3 >= of_first and (self.is_name(first) or count * 2 >= capital[last])
        if first in self.language.also_names and self.counts.opening(run) * 5 > count * 4:
            return False  # It is the verb of a question.
        if first in self.language.given_names:
            return bound or (count >= 2 and count * 50 >= capital[last])
        if first in self.language.common and not self.is_name(first):
            return count >= 3 and count * 3 >= capital[last]
        return bound and (count >= 2 or capital[last] < 30)
