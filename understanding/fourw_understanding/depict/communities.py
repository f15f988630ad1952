"""The earlier extrapolator (Mamo 2019, section 5.2.5): participants form communities among the articles' links."""

from collections import Counter
from collections.abc import Sequence

import networkx as nx

from fourw_understanding.depict.corpus import Corpus, cosine, vector
from fourw_understanding.depict.entry import Entry
from fourw_understanding.depict.extrapolation import CANDIDATES, belongs, most_linked
from fourw_understanding.depict.resolution import THRESHOLD
from fourw_understanding.depict.setting import Setting
from fourw_understanding.depict.similarity import DomainSimilarity
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources import Source

# The thesis follows every seed and 100 pages, and keeps 1,000. Each page followed is a request, so these are lower.
SEEDS_FOLLOWED, PAGES_FOLLOWED = 15, 25
SECOND_STEP_SIMILARITY = 0.5
SMALLEST_COMMUNITY = 4
MOST = 50


def by_communities(resolved: Sequence[Entry], setting: Setting, corpus: Corpus, source: Source) -> list[Entry]:
    """Follow links twice, join articles with similar definitions, and rank the people in the larger communities."""
    seeds = [entry.article.title for entry in resolved if entry.article]
    first = source.links(seeds[:SEEDS_FOLLOWED])
    near = source.articles(
        most_linked(Counter(title for links in first.values() for title in links), seeds, CANDIDATES // 2)
    )
    second = source.links([article.title for article in near.values()][:PAGES_FOLLOWED])
    far = most_linked(Counter(title for links in second.values() for title in links), [*seeds, *near], CANDIDATES // 2)
    articles = source.articles([*seeds, *near, *far])
    terms = {title: vector(define(article.text).predicate) for title, article in articles.items()}

    graph: nx.Graph[str] = nx.Graph()
    for pages, least in ((first, 0.0), (second, SECOND_STEP_SIMILARITY)):
        for page, links in pages.items():
            for title in links:
                if title != page and (weight := cosine(terms.get(page, {}), terms.get(title, {}))) > least:
                    graph.add_edge(page, title, weight=weight)
    # Louvain stands in for Girvan-Newman, which is too slow past a few hundred nodes.
    communities = nx.community.louvain_communities(graph, seed=0) if graph else []
    members = {title for community in communities if len(community) >= SMALLEST_COMMUNITY for title in community}
    fit = DomainSimilarity(corpus, setting.cast)
    scores = {title: fit(articles[title], "") for title in members if articles[title].title not in seeds}
    ranked = [Entry(title, articles[title]) for title in sorted(scores, key=lambda title: (-scores[title], title))]
    people = [entry for entry in ranked if entry.kind == "person" and scores[entry.title] >= THRESHOLD]
    return [entry for entry in people if belongs(entry, setting, corpus)][:MOST]
