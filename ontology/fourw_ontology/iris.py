"""How things are named. Every IRI is `urn:fourw:KIND:ID` with ID percent-encoded, so text never mints a term."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote

from fourw_ontology.folding import plain

_WORDS = re.compile(r"[^\W_]+")


@lru_cache(maxsize=20_000)
def fold(text: str) -> str:
    """Drop case, accents and punctuation, so that spellings of one name compare equal.

    >>> fold("N'Golo Kanté-Sørensen")
    'ngolo kante sorensen'
    """
    letters = plain(text).replace("'", "")
    if not letters.isascii():  # Any mark that is left would split its word.
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_WORDS.findall(letters))


def iri(kind: str, *parts: str) -> str:
    """The IRI of a thing.

    >>> iri("story", "cup final: 2026")
    'urn:fourw:story:cup%20final%3A%202026'
    """
    return ":".join(["urn:fourw", kind, *map(_encoded, parts)])


@lru_cache(maxsize=1000)
def _encoded(part: str) -> str:
    return quote(part, safe="")


def moment_iri(story: str, begin: datetime, ordinal: int) -> str:
    """The ordinal, from 1, tells apart moments that begin in the same second."""
    return iri("moment", story, f"{begin:%Y%m%dT%H%M%SZ}", str(ordinal))


def participant_iri(
    name: str, story: str, domain: str | None, wikidata: str | None = None, article: str | None = None
) -> str:
    """A linked participant is shared by all stories, a full name by one domain's, and a single name by none.

    One with no name, such as the police, is given no `domain`.

    >>> participant_iri("Inês Silva", "final", "football")
    'urn:fourw:participant:name:football:ines-silva'
    >>> participant_iri("Silva", "final", "football")
    'urn:fourw:participant:story:final:silva'
    """
    if wikidata:
        return iri("participant", "wikidata", wikidata)
    if article:
        return iri("participant", "article", article)
    folded = fold(name).replace(" ", "-") or name
    return (
        iri("participant", "name", domain, folded)
        if domain and " " in name
        else iri("participant", "story", story, folded)
    )
