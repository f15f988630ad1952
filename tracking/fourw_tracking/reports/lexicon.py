"""How news is worded, whatever the story: the lists of `languages/en-reports.toml`, which says what each is for."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from fourw_tracking.text.language import ENGLISH, language, lists_of
from fourw_tracking.text.patterns import any_of
from fourw_tracking.text.vocabulary import stem_ids

_MARKS = re.compile(r"[<>\[\]#]")
_JOINS = re.compile(r"_|(?<=[a-z])-(?=[a-z])")


@lru_cache(maxsize=1 << 16)
def plain(line: str) -> str:
    """A line with its names and tags as ordinary words, so that a headline's capitals hide none.

    >>> plain(" <Hostage-Taker_Held>  in  [#town] ").split()
    ['hostage', 'taker', 'held', 'in', 'town']
    """
    return _JOINS.sub("  ", _MARKS.sub("", line).lower().replace("’", "").replace("'", ""))


class Lexicon:
    """Sets of words, and regular expressions on plain lines."""

    def __init__(self) -> None:
        self.lists = lists_of(f"{ENGLISH}-reports")
        self.labels, self.commands, self.unclear = map(self._words, ("labels", "commands", "unclear"))
        self.negations, self.again = map(self._words, ("negations", "again"))
        self.sources, self.plural_sources, self.citing = map(self._words, ("sources", "plural_sources", "citing"))
        self.titles, self.ranks, self.roles = map(self._words, ("titles", "ranks", "roles"))
        self.places, self.bodies, self.harms = map(self._words, ("places", "bodies", "harms"))
        self.auxiliaries, self.articles, self.joints = map(self._words, ("auxiliaries", "articles", "joints"))
        self.cues = self.citing | {"according", "per"}
        self.speaking = self.citing | self._words("speaking")
        self.vague = self._words("vague") | self.joints | self.labels | self.citing | self.titles | self.ranks
        self.before_objects, self.before_things = map(self._words, ("before_objects", "before_things"))
        self.outlets, self.premises = map(self._words, ("outlets", "premises"))
        self.timely, self.loaded = map(self._words, ("timely", "loaded"))
        self.numbers = frozenset(language().numbers)
        self.also_factual, self.also_english = map(self._words, ("also_factual", "also_english"))
        self.reserved = self.numbers | self.sources | self.citing | self.titles | self.ranks
        self._compiled: dict[str, re.Pattern[str]] = {}

    def _words(self, name: str) -> frozenset[str]:
        return frozenset(self.lists[name].split())

    def find(self, name: str, line: str) -> re.Match[str] | None:
        """The first match of a list of wordings."""
        return self.wordings(name).search(line)

    def wordings(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            self._compiled[name] = re.compile(any_of(self.lists[name], language()))
        return self._compiled[name]

    @cached_property
    def verbs(self) -> dict[str, str]:
        """Each form of each verb, and its form after a name, as in "resigns"."""
        forms: dict[str, str] = {}
        for entry in self.lists["verbs"].split():
            verb, *pasts = entry.split(":")
            root = re.sub(r"(?<=[^aeiou])y$", "i", verb)
            present = root + "es" if re.search(r"(?:[sxoi]|[cs]h)$", root) else verb + "s"
            endings = (root.removesuffix("e") + "ed", verb + verb[-1] + "ed", verb.removesuffix("e") + "ing")
            forms |= dict.fromkeys((verb, present, *pasts, *endings, verb + verb[-1] + "ing"), present)
        return forms

    @cached_property
    def light_verbs(self) -> set[str]:
        return {self.verbs[verb] for verb in self._words("light_verbs")}

    def has_verb(self, words: Iterable[str]) -> bool:
        """Whether a word is a listed verb, has the ending of another, or is one that follows a plural."""
        common = language().common
        return any(
            word in self.verbs
            or word in self.auxiliaries
            or (word[4:] and word.endswith("ed") and not word.endswith("eed"))
            or (
                (word.endswith("s") or before.endswith("s") or before in self.plural_sources)
                and {word.removesuffix("s").removesuffix("e") + ending for ending in ("ed", "ing")} <= common
            )
            for before, word in pairwise(["", *words])
        )

    def stems(self, words: Iterable[str]) -> set[int]:
        """The stems that stand for some words."""
        return {self.alike.get(stem, stem) for stem in stem_ids(words, language())}

    @cached_property
    def harm_stems(self) -> set[int]:
        return self.stems(self.harms)

    @cached_property
    def media_stems(self) -> set[int]:
        return self.stems(self._words("media"))

    @cached_property
    def vague_stems(self) -> set[int]:
        return self.stems(self.vague | self.numbers | self.speaking | self.sources | self._words("light_verbs"))

    @cached_property
    def alike(self) -> dict[int, int]:
        """The stem that stands for each of those that reports use for one another."""
        forms = [entry.split(":") for entry in self.lists["verbs"].split()]
        forms += [[str(figure), word] for figure, word in enumerate(language().numbers, 1)]
        listed, other = (
            {stem: stems[0] for words in groups for stems in [stem_ids(words, language())] for stem in stems}
            for groups in (map(str.split, self.lists["alike"]), forms)
        )
        return {stem: listed.get(first, first) for stem, first in other.items()} | listed


@cache
def lexicon() -> Lexicon:
    return Lexicon()
