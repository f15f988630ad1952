"""Parts of speech for a definition sentence: TextBlob's word list, corrected by each word's neighbours."""

import re
from functools import cache
from pathlib import Path

from textblob.en import parser

from fourw_understanding.profiles.definition import MONTHS

_TOKEN = re.compile(
    r"(?:[A-Z]\.){2,}|(?:St|Jr|Sr|Dr|Mt|Co|Inc|No|[A-Z])\.|['’]s\b|\w+(?:(?:[-–—./+]|,(?=\d{3})|['’](?!s\b))\w+)*|[,;:&'’]"
)
_PARTICLES = "de|del|della|di|da|do|dos|du|des|van|von|der|den|la|le|las|los|el|al|bin|ter|ten|y|e|i|am|upon"
_FIXED = {
    **dict.fromkeys(["and", "or", "&"], "CC"),
    **dict.fromkeys(["a", "an", "the", "his", "her", "its", "their"], "DT"),
    **dict.fromkeys(["is", "was", "are", "were", "been", "being", "be"], "BE"),
    **dict.fromkeys(["has", "have", "had", "having"], "HAVE"),
    **dict.fromkeys(["who", "which", "that"], "WHO"),
    **dict.fromkeys(["whose", "whom", "where", "when", "while", "although", "though", "because", ";", ":"], "ASIDE"),
    **dict.fromkeys(["he", "she", "it", "they"], "PRP"),
    **dict.fromkeys(["not", "never", "neither"], "NOT"),
    **dict.fromkeys(["both", "either", "also", "just", "simply", "often", "sometimes", "now", "then"], "RB"),
    **dict.fromkeys(["to", "following", "including", "near", "until", "alongside", "outside"], "IN"),
    **dict.fromkeys(["'s", "’s", "'", "’"], "POS"),
    **dict.fromkeys(["such", "due", "there", "rather", "instead", "unlike", "despite", "except"], "ASIDE"),
    **dict.fromkeys(["It", "He", "She"], "PRP"),
    **dict.fromkeys(["abbreviated", "shortened", "nicknamed", "headquartered"], "VBN"),
    "of": "OF",
    "but": "CC",
    ",": "COMMA",
}
_BEFORE_VERB = ("WHO", "CC", "COMMA", "PRP")
_NOMINAL = ("NN", "JJ", "NNP", "CD")

Tagged = list[tuple[str, str]]


def tag(sentence: str) -> Tagged:
    """
    >>> " ".join(tag for _, tag in tag("Ana de Reis is a retired racing driver who captains Vale"))
    'NNP NNP NNP BE DT JJ JJ NN WHO VB NNP'
    """
    words = _TOKEN.findall(re.sub(r"\b(takes?|took|taking|taken) (place|part)\b", r"\1_\2", sentence))
    tags = [_alone(word, listed) for word, listed in parser.find_tags(words, lexicon=_lexicon())]
    if words and words[0] == "The":
        tags[0] = "DT"
    for index, word in enumerate(words):
        before = [tag for tag in tags[:index] if tag != "RB"][-1:] or [""]
        after = [*tags[index + 1 :], "", ""]
        tags[index] = _in_context(word, tags[index], before[0], after, words[index - 1], [*words[index + 1 :], "", ""])
    return list(zip(words, tags, strict=True))


@cache
def _lexicon() -> dict[str, str]:
    """TextBlob's own loader takes five times as long."""
    text = Path(parser.lexicon.path).read_text(encoding="utf-8")
    return dict(re.findall(r"^(?!;;;)(\S+) (\S+)", text, re.MULTILINE))


def _alone(word: str, listed: str) -> str:
    if word in _FIXED:
        return _FIXED[word]
    if re.fullmatch(r"t[a-z]+_(place|part)", word):
        return "VBN"
    if word in MONTHS:
        return "MONTH"
    if re.fullmatch(r"(1[5-9]|20)\d\d", word):
        return "YEAR"
    if word[0].isdigit():
        return "JJ" if word[-1].isalpha() else "CD"
    if not word.islower() and not re.fullmatch(r"[a-z]+-[A-Z][a-z]+-[a-z]+", word):
        return "JJ" if re.search(r"-(born|based|language|speaking|owned|licensed|registered)$", word) else "NNP"
    if listed.startswith("VB"):
        return "JJ" if "-" in word else "VBG" if word.endswith("ing") else "VBN" if listed in ("VBN", "VBD") else "VB"
    return listed[:2] if listed[:2] in ("JJ", "RB", "IN", "CD", "MD") else "NN"


def _in_context(word: str, tag: str, before: str, after: list[str], last: str, following: list[str]) -> str:
    if re.fullmatch(_PARTICLES, word) and before == "NNP" and "NNP" in after[:2] and after[0] not in ("DT", "IN"):
        return "NNP"
    if tag in ("NN", "VB", "JJ"):
        opens = after[0] in ("DT", "NNP", "IN")
        if word.endswith("s") and (before == "WHO" or (before in _BEFORE_VERB and after[0] in ("DT", "NNP", "RB"))):
            return "VB"  # "who captains", "and coaches the"
        if tag == "VB":
            infinitive = last == "to" or before == "MD"
            if before == "NN" and word.endswith("s") and after[0] in ("DT", "NNP", "RB"):
                return "VB"  # "the team represents Wales"
            return (
                "VB" if infinitive or before in ("WHO", "PRP") or (opens and before in (*_BEFORE_VERB, "NNP")) else "NN"
            )
        if last == "to" and after[0] == "DT":
            return "VB"
        if word == "last" and after[0] == "VBN":
            return "RB"
        if word in ("first", "best", "better", "more", "most") and after[0] in ("VBN", "RB") and before != "DT":
            return "RB"
    if word == "left" and (after[0] in ("NN", "JJ") or following[0] == "back"):
        return "JJ"
    if tag in ("VBN", "VBG"):
        modifies = after[0] in ("NN", "JJ") or (after[0] in ("NNP", "VBG") and before in ("DT", "JJ"))
        if before in ("DT", "JJ", "POS", "OF") and (tag == "VBG" or modifies) and "_" not in word:
            return "JJ" if modifies else "NN"
        if tag == "VBG" and after[0] == "NN" and before in ("NNP", "NN", "CC", "COMMA", "IN"):
            return "JJ"  # "a Finnish racing driver"
        if tag == "VBN" and before == "NNP" and after[0] in ("NN", "JJ", "VBG"):
            return "JJ"  # "a Welsh retired rower"
        if tag == "VBG" and before in ("NN", "NNP") and after[0] in ("", "COMMA", "CC", "WHO", "OF", "VBN"):
            return "NN"  # "motor racing"
    if tag == "RB" and word not in _FIXED and not word.endswith("ly") and before in ("DT", "JJ", "NN", "CC"):
        return "RB" if after[0] in ("VB", "VBN", "VBG", "BE", "RB") else "NN"  # "a full back", "the south"
    return tag
