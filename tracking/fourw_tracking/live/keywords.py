"""Which posts a watch wants."""

import re
from collections.abc import Iterable

from fourw_ontology.errors import FourwError
from fourw_ontology.folding import plain

LONGEST = 100
_SPACED = bytes(byte if chr(byte).isalnum() else 32 for byte in range(256))
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3040-\u9fff]")  # Scripts whose words run together.
_LETTER = r"[^\W\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3040-\u9fff]"


class Keywords:
    """The user's keywords, and any `extra` ones from widening. Each is a whole word or phrase, in any case or accents.

    >>> keywords = Keywords(["Inês Duarte", "#final", "地震"], extra=["quay"])
    >>> [keywords.match(text) for text in ("INES  DUARTE!", "the final", "#finalist", "大地震です", "#InesDuarte")]
    [True, False, False, True, True]
    >>> keywords.is_extra("On the quay"), keywords.is_extra("#final on the quay")
    (True, False)
    """

    def __init__(self, own: Iterable[str], extra: Iterable[str] = ()) -> None:
        self.own = tuple(dict.fromkeys(" ".join(word.replace('"', " ").split()) for word in own))
        if not self.own:
            raise FourwError("Give at least one keyword to follow, such as: fourw watch bluesky election --out archive")
        for word in self.own:
            if len(word) > LONGEST or not word.isprintable() or not hashtag(plain(word)):
                raise FourwError(
                    f"A keyword needs 1 to {LONGEST} characters, and more than punctuation, unlike {word[:LONGEST]!r}."
                )
        self.extra = tuple(word for word in extra if plain(word) not in map(plain, self.own))
        self.all = self.own + self.extra
        self._own, self._all = _pattern(_forms(self.own)), _pattern(_forms(self.all))
        signs = [[] if _UNSPACED.search(word) else _runs(word) for word in _forms(self.all)]
        self._signs = {max(runs, key=len) for runs in signs} if all(signs) else None

    def match(self, text: str) -> bool:
        text = plain(text)
        # Most texts have no part of any keyword, which a set shows several times faster than the pattern.
        return not (self._signs and self._signs.isdisjoint(_runs(text))) and bool(self._all.search(text))

    def is_extra(self, text: str) -> bool:
        """Whether only the widening can have brought this text."""
        return bool(self.extra) and self.match(text) and not self._own.search(plain(text))


def hashtag(keyword: str) -> str:
    """
    >>> hashtag("St. Mary's Quay")
    'stmarysquay'
    """
    return re.sub(r"[^\w\x80-\U0010ffff]|’", "", keyword).lower()


def _forms(keywords: Iterable[str]) -> list[str]:
    """A phrase is also matched as a hashtag."""
    return [plain(form) for word in keywords for form in (word, *([f"#{hashtag(word)}"] * (" " in word)))]


def _runs(text: str) -> list[bytes]:
    """The runs of ASCII letters and digits."""
    return text.encode("ascii", "replace").translate(_SPACED).split()


def _pattern(words: Iterable[str]) -> re.Pattern[str]:
    """Every choice opens with a plain character, which lets the search skip most of a text."""
    choices = []
    for word in words:
        first, rest = re.escape(word[0]), r"\s+".join(map(re.escape, word[1:].split(" ")))
        choices.append(first + rest if _UNSPACED.search(word) else f"{first}(?<!{_LETTER}.){rest}(?!{_LETTER})")
    return re.compile("|".join(choices))
