"""The articles about the story's own time. An encyclopaedia describes today, but these say who was there then."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_understanding.depict.sides import Side
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources import Source
from fourw_understanding.sources.article import Article, bare

MOST_EVENTS, MOST_ROSTERS = 4, 3
NAMES_TRIED = 30
FRESH = timedelta(days=30)


@dataclass(frozen=True)
class Setting:
    """Events are pages on the story or something that holds it. Rosters list a whole season or tournament."""

    cast: Cast
    day: date
    sides: Sequence[Side] = ()
    events: dict[str, list[str]] = field(default_factory=dict)  # Each page's links.
    rosters: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def in_events(self) -> frozenset[str]:
        return frozenset(title for links in self.events.values() for title in links)

    @cached_property
    def listed(self) -> frozenset[str]:
        return self.in_events.union(*self.rosters.values())

    def matching(self, name: str) -> set[str]:
        """The listed titles that hold every word of the name."""
        return set.intersection(*(self._by_word.get(word, set()) for word in fold(name).split() or [""]))

    def is_current(self, title: str, article: Article) -> bool:
        """Whether a dated page lists them, or their own page was read at about the time of the story."""
        fresh = article.retrieved is not None and abs(article.retrieved - self.day) <= FRESH
        return fresh or title in self.listed or article.title in self.listed

    def tied_to(self, article: Article) -> Side | None:
        """The one side that a person's definition gives."""
        sides = [
            side for side in self.sides if define(article.text).kind == "person" and side.claims(article, self.cast)
        ]
        return sides[0] if len(sides) == 1 else None

    def side_of(self, title: str, article: Article | None) -> Side | None:
        """The side that a person was on at the time of the story, where that is known."""
        return self.tied_to(article) if article and self.is_current(title, article) else None

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for title in self.listed:
            for word in _folded(title).split():
                index.setdefault(word, set()).add(title)
        return index


def is_dated(title: str, day: date) -> bool:
    """Whether a title's year, or its season from one July to the next, holds the day.

    >>> [is_dated(title, date(2021, 3, 1)) for title in ("2021 Regatta", "2020-21 season", "2021-22 season")]
    [True, True, False]
    """
    found = re.search(r"\b(\d{4})([–-]\d{2,4})?\b", bare(title))
    return found is not None and int(found[1]) == day.year - bool(found[2] and day.month < 7)


def find_setting(names: Sequence[str], sides: Sequence[Side], day: date, cast: Cast, source: Source) -> Setting:
    """Search for pages of the story's year, and keep those that link to many of the names in its posts."""
    names = names[:NAMES_TRIED]
    leading = [side.country.name if side.country else side.name for side in sides] or list(names[:2])
    titles: list[str] = []
    for query in dict.fromkeys([" ".join(leading), *leading]):
        hits = [hit for hit in source.search(f"{day.year} {query}") if is_dated(hit.title, day)] if query else []
        titles += [
            hit.title
            for hit in hits
            if not cast.described_as or _has(hit.title + " " + hit.text, (*cast.described_as, *leading))
        ][:3]
    titles = list(dict.fromkeys(titles))
    events = _fitting([title for title in titles if not _has(title, cast.rosters)][: 2 * MOST_EVENTS], names, source)
    linked = source.links(side.article.title for side in sides if side.article)
    titles += [title for links in (*events.values(), *linked.values()) for title in links]
    lists = [title for title in dict.fromkeys(titles) if is_dated(title, day) and _has(title, cast.rosters)]
    lists.sort(key=lambda title: not _has(title, leading))
    rosters = [article.title for article in source.articles(lists[: 2 * MOST_ROSTERS]).values()]
    return Setting(cast, day, sides, events, _fitting(rosters[:MOST_ROSTERS], names, source))


@lru_cache(maxsize=20_000)
def _folded(title: str) -> str:
    return fold(bare(title))


def _has(text: str, phrases: Iterable[str]) -> bool:
    return any(f" {fold(phrase)} " in f" {fold(text)} " for phrase in phrases)


def _fitting(titles: Sequence[str], names: Sequence[str], source: Source) -> dict[str, list[str]]:
    """The pages whose links explain a quarter of the names, and at least half as many as the best page's do."""
    pages = source.links(titles)
    texts = {title: f" {' | '.join(map(_folded, links))} " for title, links in pages.items()}
    folded = [f" {fold(name)} " for name in names]
    explained = {title: sum(name in text for name in folded) for title, text in texts.items()}
    least = max(3, len(names) / 4, max(explained.values(), default=0) * 0.6)
    best = sorted(explained, key=lambda title: (-explained[title], title))[:MOST_EVENTS]
    return {title: pages[title] for title in best if explained[title] >= least}
