"""Taking names out of text, however a post writes them."""

import re
from collections.abc import Iterable, Iterator

from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant

NAME = "[name]"
_TAG = re.compile(r"[#@]\w+")
_WORDLIKE = 2  # In small letters, a name this short is an ordinary word.
_DISTINCT = 4  # A name this long is known even in the middle of a hashtag or handle.


class Mask:
    """Replaces the names of the `hidden`, except where they are the name, or within the name, of someone `shown`.

    >>> mask = Mask([Participant("", "Tomás Reyl", "person")], [Participant("", "Reyl Bridge", "place")])
    >>> mask("TOMAS REYL's car, #reylout, @TomasReyl, Reyl Bridge, tomatoes")
    "[name]'s car, #[name]out, @[name], Reyl Bridge, tomatoes"
    """

    def __init__(self, hidden: Iterable[Participant], shown: Iterable[Participant]) -> None:
        self._hidden = _forms(hidden)
        self._shown = {form for form in _forms(shown) if any(part in form for part in self._hidden)}

    def __call__(self, text: str) -> str:
        letters = _letters(text)
        if not any(form in letters for form in self._hidden):
            return text
        # Case, accents and spaces are ignored, so each letter has to remember its place in the text.
        pieces = list(map(_letters, text))
        letters, places = "".join(pieces), [place for place, piece in enumerate(pieces) for _ in piece]
        kept = list(_spans(self._shown, text, letters, places))
        parts, done = [], 0
        for start, end in sorted(_spans(self._hidden, text, letters, places)):
            if not any(first <= start and end <= last for first, last in kept):
                parts += [text[done:start], NAME] if start >= done else []
                done = max(done, end)
        return "".join([*parts, text[done:]])

    def finds(self, *texts: str) -> bool:
        return any(self(text) != text for text in texts)


def may_be_person(who: Participant) -> bool:
    """Whether a name could give someone away. Other moments need the words of places, groups and things.

    >>> [may_be_person(Participant("", name)) for name in ("Zelic", "Will Brown", "Black Flag")]
    [True, True, False]
    """
    if not who.is_named or who.kind != "unknown":
        return who.is_named and who.kind == "person"
    return not all(map(_is_ordinary, fold(who.name).split()))


def _is_ordinary(word: str) -> bool:
    from fourw_tracking.text.language import language  # It loads Polars, which few readers of an archive need.

    return language().is_ordinary(word) and word not in language().given_names


def _letters(text: str) -> str:
    return fold(text).replace(" ", "")


def _forms(people: Iterable[Participant]) -> set[str]:
    """Names and aliases, each of a person's names alone, and the surname of whoever may be a person.

    An ordinary word before the surname gives nobody away:

    >>> sorted(_forms([Participant("", "Man Will Brown", "person")]))
    ['brown', 'manwillbrown', 'will']
    """
    forms: list[str] = []
    for who in people:
        words = [word for word in who.name.split() if not word.islower()]
        words = [word for word in words[:-1] if not _is_ordinary(fold(word))] + words[-1:]
        forms += [who.name, *who.aliases, *{"person": words, "unknown": words[-1:]}.get(who.kind, [])]
    return {form for form in map(_letters, forms) if len(form) > 1 and not form.isdigit()}


def _spans(forms: set[str], text: str, letters: str, places: list[int]) -> Iterator[tuple[int, int]]:
    tags = [tag.span() for tag in _TAG.finditer(text)]
    for form in (form for form in forms if form in letters):
        for found in re.finditer(re.escape(form), letters):
            start, end = places[found.start()], places[found.end() - 1] + 1
            is_tagged = len(form) >= _DISTINCT and any(first < start and end <= last for first, last in tags)
            is_word = len(form) <= _WORDLIKE and text[start:end].islower()
            if is_tagged or (_is_edge(text, start) and _is_edge(text, end) and not is_word):
                yield start, end


def _is_edge(text: str, place: int) -> bool:
    """Whether a word may begin or end here. Scripts without capitals may have no spaces either, so there any may."""
    before, after = text[:place][-1:], text[place : place + 1]
    return not ((before.islower() and after.islower()) or (before.isupper() and after.lower() != after.upper()))
