"""An article's definition sentence, and what can be read from it without parsing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from fourw_ontology.participant import Kind

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
LONGEST = 700

_ASIDE = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\])")
# A full stop ends the sentence unless it ends an initial or an abbreviation, as in "St. Mary's" or "A.C. Bordo".
_SHORT = "St|Jr|Sr|Dr|Mr|Mrs|Ms|Mt|No|Co|Inc|Ltd|Hon|Rt|Rev|Gen|Lt|Col|Sgt|Prof|Bros|vs|[A-Za-z]"
_STOP = re.compile(r"([\w’']*)[”\"]?\.(?=[”\"]?(?:\s+[^a-z\s]|[A-Z][a-z]|\s*$))|\n")
_OPENER = re.compile(r"\s*(He|She|It|They|The|His|Her|Its|In|Born|Founded|An?) ")
_DAY = rf"(?:\d\d? (?:{'|'.join(MONTHS)}),? |(?:{'|'.join(MONTHS)}) (?:\d\d?, )?)?\d{{4}}"
_BORN = re.compile(rf"\bborn\b[^()]*?({_DAY})")
_LIFE = re.compile(rf"[(;,] ?({_DAY})[^()–—-]* ?[–—-] ?({_DAY})")
_VERB = re.compile(r"\b(is|was|are|were|has|represents?)\b")

# The first of these nouns after the verb says what kind of thing is being defined.
_NOUNS: dict[Kind, str] = {
    "person": r"\w+(ian|ist|man)",
    "organisation": "club|team|party|company|organi[sz]ation|agency|body|airline|carrier|corporation|broadcaster|bank"
    "|newspaper|channel|network|union|department|ministry|force|service|charity|university|manufacturer|constructor"
    "|alliance|legislature|house|institution|conglomerate|council|committee|court|group",
    "place": "city|town|village|capital|country|state|province|region|county|district|borough|suburb|municipality"
    "|commune|island|territory|river|mountain|range|street|square|mall|airport|station|building|palace|castle"
    "|residence|stadium|arena|ground|venue|circuit|track|park|memorial|area|continent|republic|neighbou?rhood",
}
_SUBJECT = re.compile(
    r".*?(?=[,;] (?!\w+ [a-z])|$| (?:of|in|on|at|for|from|by|to|with|near|within|that|which|who|and(?! \w+ [a-z])"
    r"|(?:[a-z]+ly )?[a-z]+(?:ed|ing) (?:in|by|on|at|as|the|after|and|near|from|[A-Z]\w+))\b)"
)


@dataclass(frozen=True, slots=True)
class Definition:
    """The first sentence without its asides, and the dates of a life that those gave."""

    sentence: str
    born: str | None = None
    died: str | None = None

    @property
    def subject(self) -> str:
        """The words before the verb: the full name, and often others that it goes by."""
        verb = _VERB.search(self.sentence)
        return self.sentence[: verb.start()] if verb else ""

    @property
    def predicate(self) -> str:
        return self.sentence[len(self.subject) :]

    @property
    def kind(self) -> Kind:
        """
        >>> [define(f"Vale is {what}.").kind for what in ("a rowing club in Bath", "a town", "a 1950 film")]
        ['organisation', 'place', 'unknown']
        """
        if self.born:
            return "person"
        if re.match(r"An? [a-z]", self.sentence) or self.predicate.startswith(("are an ethn", "are an indigenous")):
            return "unknown"  # A class of things, or a people.
        phrase = _SUBJECT.match(self.predicate if self.predicate[:2] in ("is", "wa", "ar", "we") else self.subject)
        last = re.findall(r"\w+", phrase[0] if phrase else "")[-1:]
        for kind, nouns in _NOUNS.items():
            if last and re.fullmatch(nouns, last[0]):
                return kind
        return "person" if re.search(r"^(is|was) an? [^.]* who\b", self.predicate) else "unknown"


@lru_cache(maxsize=4096)
def define(text: str) -> Definition:
    """
    >>> define("Ana Reis (born 2 May 1990) is a rower at St. Hilda's. She won in 2012.")
    Definition(sentence="Ana Reis is a rower at St. Hilda's", born='2 May 1990', died=None)
    """
    plain = text = text[:LONGEST].replace("\xa0", " ").strip()
    while (shorter := _ASIDE.sub("", plain)) != plain:
        plain = shorter
    plain = re.sub(r"[;,][^;,()]*\)", "", plain)  # The end of an aside whose start was lost.
    for stop in _STOP.finditer(plain):
        abbreviated = re.fullmatch(_SHORT, stop[1] or "")
        if _VERB.search(plain, 0, stop.start()) and (not abbreviated or _OPENER.match(plain, stop.end())):
            plain = plain[
                : stop.end() if abbreviated and "." in plain[stop.start() - 1 : stop.start()] else stop.end() - 1
            ]
            break
    sentence = re.sub(r" +([,;])", r"\1", " ".join(plain.split()))
    verb = re.search(r"\b(is|was|are|were)\b", text)
    opening = text[: verb.start() if verb else 160]
    if life := _LIFE.search(opening):
        dated_to_the_day = not life[1].isdigit()  # Bare years are as often a club's or a war's.
        return Definition(sentence, life[1], life[2]) if dated_to_the_day else Definition(sentence)
    born = _BORN.search(opening)
    return Definition(sentence, born[1] if born else None)
