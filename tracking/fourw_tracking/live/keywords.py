"""Which posts a watch wants."""

import re
import unicodedata
from collections.abc import Iterable

from fourw_ontology.errors import FourwError

LONGEST = 100
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3040-\u9fff]")  # Scripts whose words run together.
_LETTER = r"[^\W\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3040-\u9fff]"


class Keywords:
    """The user's keywords, and any `extra` ones from widening. Each is a whole word or phrase, in any case or accents.

    >>> keywords = Keywords(["Inês Duarte", "#final", "地震"], extra=["quay"])
    >>> [keywords.match(text) for text in ("INES  DUARTE!", "the final", "#finalist", "大地震です", "#Quay")]
    [True, False, False, True, True]
    >>> keywords.is_extra("On the quay"), keywords.is_extra("#final on the quay")
    (True, False)
    """

    def __init__(self, own: Iterable[str], extra: Iterable[str] = ()) -> None:
        self.own = tuple(dict.fromkeys(" ".join(word.replace('"', " ").split()) for word in own))
        if not self.own:
            raise FourwError("Give at least one keyword to follow, such as: fourw watch bluesky election --out archive")
        for word in self.own:
            if len(word) > LONGEST or not word.isprintable() or not word.strip("#@"):
                raise FourwError(f"A keyword needs 1 to {LONGEST} printable characters, unlike {word[:LONGEST]!r}.")
        self.extra = tuple(word for word in extra if _plain(word) not in map(_plain, self.own))
        self.all = self.own + self.extra
        self._own, self._all = _pattern(self.own), _pattern(self.all)

    def match(self, text: str) -> bool:
        return bool(self._all.search(_plain(text)))

    def is_extra(self, text: str) -> bool:
        """Whether only the widening can have brought this text."""
        return bool(self.extra) and not self._own.search(_plain(text))


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")


def _pattern(words: Iterable[str]) -> re.Pattern[str]:
    """Every choice opens with a plain character, which lets the search skip most of a text."""
    choices = []
    for word in map(_plain, words):
        first, rest = re.escape(word[0]), r"\s+".join(map(re.escape, word[1:].split(" ")))
        choices.append(first + rest if _UNSPACED.search(word) else f"{first}(?<!{_LETTER}.){rest}(?!{_LETTER})")
    return re.compile("|".join(choices))
