"""How much a post reads like a report, as against opinion, spam or shouting."""

import re
from dataclasses import dataclass
from functools import cache

from fourw_ontology.domain import Domain
from fourw_tracking.language import ENGLISH, Language
from fourw_tracking.tokens import LINK, REPOST

_EXTRAS = re.compile(f"{REPOST}|{LINK}")
_TAGS = re.compile(r"[#@]\w+")
_STRETCHED = re.compile(r"(?i)([a-z])\1\1|[!?]{2}")
TIMED = re.compile(r" [0-9]{1,3}(?:th|st|nd|rd)?  (?:'|min|mins|minute|minutes) ")


def own_words(text: str) -> str:
    """A post on one line, without its repost mark and links."""
    return " ".join(_EXTRAS.sub(" ", text).split())


@dataclass(frozen=True)
class Judge:
    """Scores posts for one domain and language."""

    language: Language
    reports: frozenset[str]
    profanity: re.Pattern[str]

    def is_decent(self, text: str) -> bool:
        """Whether a post can be printed: no profanity, spam or shouting."""
        words = _TAGS.sub("", own_words(text))
        letters = list(filter(str.isalpha, words))
        shouts = len(letters) > 12 and sum(map(str.isupper, letters)) > 0.6 * len(letters)
        spam = not self.language.spam.isdisjoint(re.findall(r"\w+", words.lower())) or text.count("#") > 6
        return not (shouts or spam or "!!!" in words or self.profanity.search(text))

    def score(self, text: str, line: str, asserted: str) -> float:
        """From 0 to 1. `line` and `asserted` are the post's tokens, and those of them that it asserts."""
        language, tokens = self.language, line.split()
        words = [token.strip("<>").lower() for token in tokens if token[0].isalpha() or token[0] == "<"]
        unknown = sum(token[0] == "[" and token[1] not in "#@" for token in tokens) * (language.code == ENGLISH)
        plain = own_words(text)
        points = (
            0.7 * min(len(self.reports.intersection(asserted.split())), 3)
            + 0.12 * min(len(words), 14)
            + 0.8 * ("<" in line[6:] or line.count("_") > 0)
            + 0.8 * bool(TIMED.search(line))
            - 0.9 * min(sum(token.strip("<>").lower() in language.opinion for token in tokens), 3)
            - 1.2 * ("?" in tokens)
            - 0.7 * ("~" in asserted)
            - 1.0 * bool(_STRETCHED.search(plain))
            - 0.8 * ("…" in text or plain.endswith("..."))
            - 0.8 * text.startswith("@")
            - 0.3 * max(text.count("#") - 3, 0)
            - 8.0 * max(unknown / (len(words) + unknown + 1) - 0.1, 0)  # Another language.
            - 3.0 * (not self.is_decent(text))
        )
        return float(1 / (1 + 2.0 ** (1.6 * (2 - points))))


@cache
def judge(domain: Domain, language: Language) -> Judge:
    profanity = re.compile(rf"(?i)\b(?:{'|'.join(language.profanity) or '$^'})\w*|f+u+c+k\w*")
    return Judge(language, frozenset(domain.reports), profanity)
