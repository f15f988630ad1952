"""A knowledge source as one build sees it: it asks nothing twice, outlives failures, and can save what it used."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from fourw_understanding.sources.article import SEARCH_PAGE, Article, Backend, Location, SourceError

Answer = TypeVar("Answer")


class Source:
    """What the backend could not answer is treated as absent, and `failure` says why."""

    def __init__(self, backend: Backend) -> None:
        self.failure: str | None = None
        self._backend = backend
        self._articles: dict[str, Article | None] = {}
        self._searches: dict[str, list[Article] | None] = {}
        self._links: dict[str, list[str] | None] = {}
        self._redirects: dict[str, list[str] | None] = {}
        self._locations: dict[str, Location | None] = {}

    def articles(self, titles: Iterable[str]) -> dict[str, Article]:
        return self._ask(self._articles, self._backend.articles, titles)

    def search(self, query: str) -> list[Article]:
        found = self._ask(self._searches, lambda new: {new[0]: self._backend.search(new[0])}, [query]).get(query, [])
        return [self._articles.get(article.title) or self._keep(article) for article in found]

    def links(self, titles: Iterable[str]) -> dict[str, list[str]]:
        return self._ask(self._links, self._backend.links, titles)

    def redirects(self, titles: Iterable[str]) -> dict[str, list[str]]:
        return self._ask(self._redirects, self._backend.redirects, titles)

    def locations(self, items: Iterable[str]) -> dict[str, Location]:
        return self._ask(self._locations, self._backend.locations, items)

    def used(self) -> Iterator[dict[str, Any]]:
        """Every answer so far, as the lines of a snapshot that gives the same answers."""
        reached_by: dict[str, set[str]] = {}
        articles = {}
        for asked, article in self._articles.items():
            if article:
                articles[article.title] = article
                reached_by.setdefault(article.title, set()).add(asked)
        for title, article in sorted(articles.items()):
            location = self._locations.get(article.wikidata or "")
            row = asdict(article) | (asdict(location) if location else {})
            row["retrieved"] = article.retrieved and article.retrieved.isoformat()
            row["links"] = self._links.get(title)
            row["redirects"] = sorted(reached_by[title].union(self._redirects.get(title) or ()) - {title}) or None
            yield {key: value for key, value in row.items() if value is not None}
        for query, hits in sorted(self._searches.items()):
            yield {"title": SEARCH_PAGE + query, "text": "", "links": [hit.title for hit in hits or []]}

    def _keep(self, article: Article) -> Article:
        self._articles[article.title] = article
        return article

    def _ask(
        self, known: dict[str, Answer | None], ask: Callable[[Sequence[str]], dict[str, Answer]], keys: Iterable[str]
    ) -> dict[str, Answer]:
        composed = {key: unicodedata.normalize("NFC", key) for key in keys if key}
        if new := sorted(set(composed.values()) - set(known)):
            known |= dict.fromkeys(new)
            try:
                known |= ask(new)
            except SourceError as error:
                self.failure = self.failure or str(error)
        return {key: answer for key in composed if (answer := known[composed[key]]) is not None}
