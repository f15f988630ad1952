"""How things are named. Every IRI is `urn:fourw:KIND:ID` with ID percent-encoded, so text never mints a term."""

import re
import unicodedata
from datetime import datetime
from urllib.parse import quote

# Letters that Unicode does not split into a base letter and an accent.
_UNSPLIT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})


def fold(text: str) -> str:
    """Drop case, accents and punctuation, so that spellings of one name compare equal.

    >>> fold("N'Golo Kanté-Sørensen")
    'ngolo kante sorensen'
    """
    plain = text.casefold()
    if not plain.isascii():
        split = unicodedata.normalize("NFKD", plain.translate(_UNSPLIT))
        plain = "".join(letter for letter in split if not unicodedata.combining(letter) and letter != "’")
    return " ".join(re.findall(r"[^\W_]+", plain.replace("'", "")))


def iri(kind: str, *parts: str) -> str:
    """The IRI of a thing.

    >>> iri("story", "cup final: 2026")
    'urn:fourw:story:cup%20final%3A%202026'
    """
    return ":".join(["urn:fourw", kind, *(quote(part, safe="") for part in parts)])


def moment_iri(story: str, begin: datetime, ordinal: int) -> str:
    """The ordinal, from 1, tells apart moments that begin in the same second."""
    return iri("moment", story, f"{begin:%Y%m%dT%H%M%SZ}", str(ordinal))


def participant_iri(name: str, story: str, domain: str, wikidata: str | None = None, article: str | None = None) -> str:
    """A linked participant is shared by all stories, a full name by one domain's, and a single name by none.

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
    return iri("participant", "name", domain, folded) if " " in name else iri("participant", "story", story, folded)
