"""The lists of `languages/lexicon.toml`, and the terms by which two phrases are compared."""

from functools import cache, lru_cache
from typing import Any

import Stemmer

from fourw_ontology.iris import fold
from fourw_tracking.text.language import ENGLISH, lists_of

_STEM = Stemmer.Stemmer("english", 0).stemWord


def table(*keys: str) -> Any:
    found = lists_of("lexicon")
    for key in keys:
        found = found[key]
    return found


@cache
def listed(*keys: str) -> frozenset[str]:
    return frozenset(table(*keys).split())


@cache
def stems(*keys: str) -> frozenset[str]:
    return frozenset(map(term_of, listed(*keys)))


@cache
def usual_words() -> dict[str, str]:
    """For each word that has synonyms, the one that stands for them."""
    return {word: words.split()[0] for words in table("same") for word in words.split()}


@cache
def _small_words() -> frozenset[str]:
    # "Die" is an article in German alone, and "US" a pronoun only in lower case.
    small = {*lists_of(ENGLISH)["stop_words"].split(), *listed("articles"), *listed("links"), "que", "se", "y", "e"}
    return frozenset(small - {"die", "us"})


@lru_cache(maxsize=50_000)
def term_of(word: str) -> str:
    return str(_STEM(usual_words().get(word, word)))


@lru_cache(maxsize=20_000)
def terms_in(text: str) -> tuple[str, ...]:
    """The stems of a phrase's telling words, in order.

    >>> terms_in("the cops at Vale's Café")
    ('polic', 'vale', 'cafe')
    """
    words = fold(text.replace("'s ", " ").replace("’s ", " ")).split()
    return tuple(dict.fromkeys(term_of(word) for word in words if word not in _small_words()))
