"""How well an article fits a name (title similarity) and a story (domain similarity)."""

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_understanding.depict.corpus import Corpus, Vector, centroid, cosine, vector
from fourw_understanding.profiles.definition import define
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


def vouches_for(article: Article, name: str) -> bool:
    """Whether the article itself uses the name's words. A redirect may come from a relative, or from an insult."""
    return set(fold(name).split()) <= set(fold(f"{article.title} {article.text}").split())


class DomainSimilarity:
    """The cosine of a definition with the nearest of all posts, the posts with the name, and the domain's words."""

    def __init__(self, corpus: Corpus, cast: Cast) -> None:
        self._corpus = corpus
        self._described = vector(" ".join(cast.described_as))
        self._around: dict[str, Vector] = {}

    def __call__(self, article: Article, name: str) -> float:
        own = fold(name).split()
        if name not in self._around:
            self._around[name] = centroid(self._corpus.naming(name), without=own)
        terms = vector(define(article.text).predicate, without=own)
        return max(cosine(terms, story) for story in (self._corpus.centroid, self._around[name], self._described))
