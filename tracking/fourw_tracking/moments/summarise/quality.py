"""How much a post reads like a report, as against opinion, spam or shouting."""

import re
from functools import cache, lru_cache

import numpy as np
import polars as pl

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import Mask, counted
from fourw_tracking.text.language import ENGLISH, Language
from fourw_tracking.text.matcher import Matcher
from fourw_tracking.text.tokens import LINK, REPOST
from fourw_tracking.text.vocabulary import CAPITAL, PLAIN, UNKNOWN

_REPOST, _LINK = re.compile(REPOST), re.compile(LINK)
_TAGS = re.compile(r"[#@]\w+")
_WORD = re.compile(r"\w+")
_STRETCHED = re.compile(r"([a-z])\1\1|[!?][!?]")


def merit(matcher: Matcher, cut: Mask, domain: Domain) -> pl.Series:
    """The points that each text earns by its words. `Judge` looks at the rest, in the few posts that are sampled."""
    sentences, kind, core = matcher.sentences, pl.col("kind"), pl.col("core")
    language, bounds, is_word = sentences.language, sentences.bounds, core.str.contains(r"^\p{L}")
    words = sentences.count(is_word & (kind != UNKNOWN))
    unknown = sentences.count(is_word & (kind == UNKNOWN)) * (language.code == ENGLISH)
    names = sentences.are(kind == CAPITAL)
    names[bounds[:-1] + 2] &= (
        sentences.at(bounds[:-1] + 2).str.contains(" ").to_numpy()
    )  # Any first word has a capital.
    points = (
        0.7 * counted(sentences.are((kind == PLAIN) & core.is_in(domain.reports)) & ~cut, bounds).clip(0, 3)
        + 0.12 * words.clip(0, 14)
        + 0.8 * (counted(names, bounds) > 0)
        + 0.8 * matcher.has(matcher.any_of(pattern for slot in domain.slots for pattern in slot.says))
        - 0.9 * sentences.count((kind != UNKNOWN) & core.str.to_lowercase().is_in(language.opinion)).clip(0, 3)
        - 1.2 * matcher.has(matcher.find("?"))
        - 0.7 * (counted(cut, bounds) > 0)
        - 8.0 * np.maximum(unknown / (words + unknown + 1) - 0.1, 0)  # Another language.
    )
    return pl.Series(points)


@lru_cache(maxsize=2000)
def own_words(text: str) -> str:
    """A post on one line, without its repost mark and links."""
    text = _REPOST.sub("", text) if text.startswith("RT @") else text
    return " ".join((_LINK.sub(" ", text) if "/" in text or "www." in text else text).split())


class Judge:
    """Scores posts for one domain and language."""

    def __init__(self, domain: Domain, language: Language) -> None:
        self.language = language
        self.profanity = re.compile(rf"(?i)\b(?:{'|'.join(language.profanity) or '$^'})\w*|f+u+c+k\w*")
        # A post is judged for each moment that samples it, and most of its words are in other posts too.
        self._is_profane = lru_cache(maxsize=20_000)(self.profanity.search)
        self.is_decent = lru_cache(maxsize=2000)(self._is_decent)
        self.score = lru_cache(maxsize=2000)(self._score)

    def _is_decent(self, text: str) -> bool:
        """Whether a post can be printed: no profanity, spam or shouting."""
        words = _TAGS.sub("", own_words(text))
        capitals = sum(map(str.isupper, words))
        shouts = capitals > 7 and (letters := sum(map(str.isalpha, words))) > 12 and capitals > 0.6 * letters
        spam = not self.language.spam.isdisjoint(_WORD.findall(words.lower())) or text.count("#") > 6
        return not (shouts or spam or "!!!" in words or any(map(self._is_profane, text.split())))

    def _score(self, text: str, merit: float) -> float:
        """From 0 to 1."""
        plain = own_words(text)
        points = (
            merit
            - 1.0 * bool(_STRETCHED.search(plain.lower()))
            - 0.8 * ("…" in text or plain.endswith("..."))
            - 0.8 * text.startswith("@")
            - 0.3 * max(text.count("#") - 3, 0)
            - 3.0 * (not self.is_decent(text))
        )
        return float(1 / (1 + 2.0 ** (1.6 * (2 - points))))


judge = cache(Judge)
