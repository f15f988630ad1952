"""Finding a team's article from a name that, as a title, would mean a country or a town."""

import re
from collections.abc import Iterable

from fourw_ontology.cast import Cast
from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.depict.entry import Entry
from fourw_understanding.depict.similarity import title_words
from fourw_understanding.places import gazetteer
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources.article import Article


def team_titles(name: str, cast: Cast) -> list[str]:
    """The titles that the domain gives to a team of this name."""
    country = gazetteer.country(name)
    return [pattern.replace("{}", country.name if country else name) for pattern in cast.teams]


def team(articles: Iterable[Article], corpus: Corpus) -> Entry | None:
    """The one team among the articles so titled. If both Vale City and Vale United exist, the posts say which."""
    teams: dict[str, Article] = {}
    for article in articles:
        definition = define(article.text)
        if not article.disambiguation and not re.match(r"(was|were) |[^,]* (defunct|former) ", definition.predicate):
            teams.setdefault(definition.subject or article.title, article)  # A snapshot may hold one page twice.
    written = [article for article in teams.values() if corpus.count(" ".join(title_words(article.title)))]
    found = written or list(teams.values())
    found = [article for article in found if article.text] or found
    return Entry(found[0].title, found[0], is_team=True) if len(found) == 1 else None
