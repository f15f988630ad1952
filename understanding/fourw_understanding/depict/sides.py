"""The organisations that face each other in a story, and who is tied to each."""

import re
from dataclasses import dataclass

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_understanding.places import gazetteer
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources.article import Article

STEM = 6  # The letters that forms such as Argentine and Argentinian share.


def nationalities(article: Article) -> set[gazetteer.Place]:
    """The countries in "is a Welsh rower", but not that in "is a French-born Welsh rower"."""
    described = re.split(r"\b(?:who|of|for|in|at)\b", define(article.text).predicate)[0]
    words = fold(re.sub(r"(?:[A-Z]\w+ )?\w+-born", "", described))
    stems = f" {_stems(words)} "
    return {
        country
        for word, country in gazetteer.demonyms().items()
        if word[:STEM] in words and f" {_stems(word)} " in stems
    }


def homes(article: Article) -> set[gazetteer.Place]:
    """The countries that an article's title and definition tie it to, with those that contain them."""
    countries = nationalities(article) | gazetteer.countries_in(f"{article.title} {define(article.text).sentence}")
    return {place for country in countries for place in (country, *country.containers)}


def _stems(folded: str) -> str:
    return " ".join(word[:STEM] for word in folded.split())


@dataclass(frozen=True, slots=True)
class Side:
    """A side's name in the story, and its article if it has one."""

    name: str
    article: Article | None

    @property
    def country(self) -> gazetteer.Place | None:
        return gazetteer.country(self.name)

    @property
    def titles(self) -> set[str]:
        """The pages that an article on one of its people would link to."""
        return {self.article.title if self.article else self.name, self.country.name if self.country else self.name}

    def claims(self, article: Article, cast: Cast) -> bool:
        """Whether a person's definition ties them to this side. It speaks of its own day, not of the story's."""
        words = f" {fold(define(article.text).predicate)} "
        if not self.country:
            return f" {fold(self.name)} " in words
        if any(f" {name} national " in words for name in self.country.keys.split("|")):
            return True
        return self.country in nationalities(article) and any(f" {fold(word)} " in words for word in cast.members)
