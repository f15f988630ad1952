"""How well an article fits a name (title similarity) and a story (domain similarity)."""

from collections import Counter
from collections.abc import Sequence

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_understanding.depict.corpus import Corpus, Vector, centroid, cosine, unit, vector
from fourw_understanding.depict.entry import Entry
from fourw_understanding.places import gazetteer
from fourw_understanding.profiles.definition import define
from fourw_understanding.profiles.facts import NAMING, profile
from fourw_understanding.sources.article import Article, bare


def title_words(title: str) -> list[str]:
    """The words that people would write, without a title's initials and what tells it from its namesakes.

    >>> title_words("Vale Rovers A.F.C. (1920)")
    ['vale', 'rovers']
    """
    words = bare(title).split()
    return fold(" ".join(word for word in words if not (word.isupper() and len(word) < 7)) or bare(title)).split()


def title_similarity(name: str, title: str) -> float:
    """Dice's coefficient of their words, or 0 unless the title holds the whole name. Order is free, as in Korean.

    >>> title_similarity("Reis", "Ana Reis (rower)"), title_similarity("Eva Reis", "Ana Reis")
    (0.6666666666666666, 0.0)
    """
    words, whole = set(fold(name).split()), set(fold(bare(title)).split())
    return 2 * len(words) / len([*words, *words.union(title_words(title))]) if words and words <= whole else 0.0


def name_similarity(name: str, entry: Entry) -> float:
    """Title similarity, or 1 for another name that the article gives its subject."""
    similarity, country = title_similarity(name, entry.title), gazetteer.country(name)
    if not entry.article:
        return similarity
    if country and entry.title == country.name:
        return 1.0
    if entry.title != entry.article.title and similarity == 1:
        return float(vouches_for(entry.article, name))
    titled = fold(name).partition(" ")[2] == fold(entry.title) and vouches_for(entry.article, name)  # "Queen Ana I"
    return 1.0 if similarity < 1 and (titled or _goes_by(entry.text, name)) else similarity


def _goes_by(text: str, name: str) -> bool:
    if f" {fold(name)} " not in f" {fold(define(text).subject)} ":
        return False  # Most candidates need no parsing.
    return any(fact.name in NAMING and fold(fact.value) == fold(name) for fact in profile(text))


def vouches_for(article: Article, name: str) -> bool:
    """Whether the article itself uses the name's words. A redirect may come from a relative, or from an insult."""
    return set(fold(name).split()) <= set(fold(f"{article.title} {article.text}").split())


class DomainSimilarity:
    """The cosine of a definition with the nearest of all posts, the posts with the name, and the domain's words."""

    def __init__(self, corpus: Corpus, cast: Cast) -> None:
        self._corpus = corpus
        self._described = vector(" ".join(cast.described_as))
        self._resolved: Vector = {}
        self._around: dict[str, Vector] = {}

    def learn(self, texts: Sequence[str]) -> None:
        """Take in what the resolved people's definitions have in common."""
        terms = Counter(term for text in texts for term in vector(define(text).predicate))
        self._resolved = unit({term: count for term, count in terms.items() if count >= max(3, len(texts) / 3)})

    def __call__(self, article: Article, name: str) -> float:
        own = fold(name).split()
        if name not in self._around:
            self._around[name] = centroid(self._corpus.naming(name), without=own)
        terms = vector(define(article.text).predicate, without=own)
        stories = (self._corpus.centroid, self._around[name], self._described)
        # Two definitions share far more words than a definition and a post do.
        return max(cosine(terms, self._resolved) / 3, *(cosine(terms, story) for story in stories))
