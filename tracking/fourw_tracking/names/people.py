"""Make one participant of each name or description that the reader found, however it is spelt."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from fourw_ontology.claim import NameKind, Span
from fourw_ontology.iris import fold
from fourw_ontology.participant import KnownName
from fourw_tracking.names.spans import Words, alike, words_in
from fourw_tracking.text.lexicon import listed, usual_words

CLEAR_SHARE = 0.6  # Part of a name means the one person who has this share of the full names that hold it.
RUN_ON = 5  # A word is a surname if it ends names this many times as often as one name begins with it.
LEAST_USES = 3  # Of a spelling through which others may be joined.
MOST_BARE = 40  # Uses of a surname alone for each use of the full name that it stands for.
MOST_ALIASES = 8
_HUMPS = re.compile(r"(?<=[A-Za-z][a-z]{2})(?<!Mac)(?=[A-Z][a-z])|_")
_JOINED = re.compile(r" *(?:,|&| and | y | e | et | und ) *")


def people_in(text: str) -> list[str]:
    """The names in a span, without titles, and with a tag's words apart.

    >>> people_in("Gov. Ana Roy's and @TomasHale")
    ['Ana Roy', 'Tomas Hale']
    """
    found = []
    for part in _JOINED.split(_HUMPS.sub(" ", re.sub(r"[@#]|['’][sS]\b", "", text))):
        words = part.split()
        while len(words) > 1 and listed("titles").issuperset(fold(words[0]).split()):
            del words[0]
        found += [" ".join(words)] if words_in(" ".join(words)) else []
    return found


class People:
    """Learns who is who from all the people named in the posts that were read."""

    def __init__(self, names: Iterable[Span], given_names: Collection[str]) -> None:
        self._spellings: defaultdict[Words, Counter[str]] = defaultdict(Counter)
        for name in (name for span in names for name in people_in(span.text)):
            self._spellings[words_in(name)][name] += 1
        self.uses = Counter[Words]()
        self._same: dict[Words, Words] = {}
        self._holding: defaultdict[str, list[Words]] = defaultdict(list)  # The full names with a word.
        counts, as_last = {words: each.total() for words, each in self._spellings.items()}, Counter[str]()
        for words, count in counts.items():
            as_last[words[-1]] += count
        for words in sorted(counts, key=lambda words: (len(words) == 1, -counts[words], words)):
            who = self._same[words] = self._bearer(words, counts[words]) or words
            self.uses[who] += counts[words]
            # Two surnames in a row, as on a ticket, are nobody's full name.
            is_pair = any(as_last[word] > RUN_ON * counts[words] and word not in given_names for word in words[:-1])
            is_form = counts[words] >= LEAST_USES if who != words else not is_pair
            for word in set(words) if len(words) > 1 and is_form else ():
                self._holding[word].append(words)

    def _bearer(self, words: Words, count: int) -> Words | None:
        """The commoner name that these words are a form of."""
        if len(words) > 1:
            others = (*self._holding[words[-1]], *self._holding[words[0]])
            return next((self._same[other] for other in others if is_form_of(words, other)), None)
        bearers = Counter[Words]()
        for other in self._holding[words[0]]:
            bearers[self._same[other]] += self._spellings[other].total()
        for who, uses in bearers.most_common(1):
            # One post cannot give a first name to a surname that hundreds use.
            return who if uses >= max(CLEAR_SHARE * bearers.total(), count / MOST_BARE) else None
        return None

    def who(self, name: str, beside: Iterable[str] = ()) -> Words:
        """Part of a name means the one whose full name stands `beside` it, if only one's does."""
        words = words_in(name)
        fuller = Counter(self.who(other) for other in beside if set(words) < set(words_in(other)))
        if fuller and (likeliest := fuller.most_common(1)[0])[1] >= max(2, CLEAR_SHARE * fuller.total()):
            return likeliest[0]
        return self._same.get(words) or self._bearer(words, 1) or words

    def known(self, people: Iterable[Words]) -> dict[Words, KnownName]:
        """Each under the calmest of the common spellings."""
        forms: defaultdict[Words, Counter[str]] = defaultdict(Counter)
        for words, who in self._same.items():
            forms[who].update(self._spellings[words])
        found = {}
        for who in people:
            spellings = self._spellings[who] or Counter([" ".join(who)])
            name = max(sorted(spellings), key=lambda text: (not (text.islower() or text.isupper()), spellings[text]))
            name = name.title() if name.islower() or (name.isupper() and len(name) > 3) else name
            aliases = (
                text for text, n in forms[who].most_common() if n > 1 and words_in(text) != who and text.istitle()
            )
            found[who] = KnownName(name, "person", tuple(aliases)[:MOST_ALIASES], listed=False, is_read=True)
        return found


def is_form_of(words: Words, other: Words) -> bool:
    """Whether two full names are one person's.

    >>> is_form_of(("mousa", "kante"), ("moussa", "kante")), is_form_of(("jill", "roy"), ("joe", "roy"))
    (True, False)
    """
    if words[-1] == other[-1] and (set(words) <= set(other) or set(other) <= set(words)):
        return abs(len(words) - len(other)) < 2
    first, last = words[0][:3] == other[0][:3] or alike(words[0], other[0]), alike(words[-1], other[-1])
    return (first and words[-1] == other[-1]) or (last and words[0] == other[0])


def label_of(span: Span, in_english: bool = True) -> tuple[str, NameKind | None]:
    """What a role that is no person goes by, and its kind if it is a name.

    >>> label_of(Span(0, "The Cops")), label_of(Span(0, "SENATE", "organisation"))
    (('police', None), ('Senate', 'organisation'))
    """
    words = span.text.replace("#", "").split()
    while len(words) > 1 and fold(words[0]) in listed("articles") and not (span.kind and words[0].istitle()):
        del words[0]
    text = " ".join(words)
    if span.kind and fold(text) not in usual_words():
        return text.title() if text.islower() or (text.isupper() and len(text) > 4) else text, span.kind
    own = text.lower() if (text.isupper() or len(words) == 1) and not text.startswith("@") else text
    return usual_words().get(fold(text), own) if in_english else own, None
