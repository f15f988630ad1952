"""How much a post reads like a report, as against opinion, spam or shouting."""

import re
from functools import cache, lru_cache
from operator import itemgetter

from fourw_ontology.domain import Domain
from fourw_tracking.text.language import ENGLISH, Language
from fourw_tracking.text.tokens import LINK, REPOST

_REPOST, _LINK = re.compile(REPOST), re.compile(LINK)
_TAGS = re.compile(r"[#@]\w+")
_WORD = re.compile(r"\w+")
_STRETCHED = re.compile(r"([a-z])\1\1|[!?][!?]")
TIMED = re.compile(r" [0-9]{1,3}(?:th|st|nd|rd)?  (?:'|min|mins|minute|minutes) ")


@lru_cache(maxsize=2000)
def own_words(text: str) -> str:
    """A post on one line, without its repost mark and links."""
    text = _REPOST.sub("", text) if text.startswith("RT @") else text
    return " ".join((_LINK.sub(" ", text) if "/" in text or "www." in text else text).split())


class Judge:
    """Scores posts for one domain and language."""

    def __init__(self, domain: Domain, language: Language) -> None:
        self.language, self.reports = language, frozenset(domain.reports)
        self.opinions = language.opinion | {f"<{word}>" for word in language.opinion}
        self.profanity = re.compile(rf"(?i)\b(?:{'|'.join(language.profanity) or '$^'})\w*|f+u+c+k\w*")
        # A post is judged for each moment that samples it, and most of its words are in other posts too.
        self._is_profane = lru_cache(maxsize=20_000)(self.profanity.search)
        self.is_decent = lru_cache(maxsize=2000)(self._is_decent)
        self._points = lru_cache(maxsize=2000)(self._line_points)
        self.score = lru_cache(maxsize=2000)(self._score)

    def _is_decent(self, text: str) -> bool:
        """Whether a post can be printed: no profanity, spam or shouting."""
        words = _TAGS.sub("", own_words(text))
        capitals = sum(map(str.isupper, words))
        shouts = capitals > 7 and (letters := sum(map(str.isalpha, words))) > 12 and capitals > 0.6 * letters
        spam = not self.language.spam.isdisjoint(_WORD.findall(words.lower())) or text.count("#") > 6
        return not (shouts or spam or "!!!" in words or any(map(self._is_profane, text.split())))

    def _score(self, text: str, line: str, asserted: str) -> float:
        """From 0 to 1. `line` and `asserted` are the post's tokens, and those of them that it asserts."""
        plain = own_words(text)
        points = (
            self._points(line, asserted)
            - 1.0 * bool(_STRETCHED.search(plain.lower()))
            - 0.8 * ("…" in text or plain.endswith("..."))
            - 0.8 * text.startswith("@")
            - 0.3 * max(text.count("#") - 3, 0)
            - 3.0 * (not self.is_decent(text))
        )
        return share_of(points)

    def at_most(self, line: str, asserted: str) -> float:
        """The score that a post with these tokens cannot pass. It costs much less."""
        return share_of(self._points(line, asserted))

    def _line_points(self, line: str, asserted: str) -> float:
        tokens = line.split()
        kinds = "".join(map(itemgetter(0), tokens))
        words = sum(map(str.isalpha, kinds)) + kinds.count("<")
        unknown = (kinds.count("[") - line.count(" [#") - line.count(" [@")) * (self.language.code == ENGLISH)
        opinions = sum(map(self.opinions.__contains__, line.lower().split()))
        return (
            0.7 * min(len(self.reports.intersection(asserted.split())), 3)
            + 0.12 * min(words, 14)
            + 0.8 * ("<" in line[6:] or "_" in line)
            + 0.8 * bool(TIMED.search(line))
            - 0.9 * min(opinions, 3)
            - 1.2 * ("?" in tokens)
            - 0.7 * ("~" in asserted)
            - 8.0 * max(unknown / (words + unknown + 1) - 0.1, 0)  # Another language.
        )


def share_of(points: float) -> float:
    return float(1 / (1 + 2.0 ** (1.6 * (2 - points))))


judge = cache(Judge)
