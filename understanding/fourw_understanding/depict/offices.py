"""Which titles, such as "Prime Minister", stand for one person throughout a story."""

import re
from collections.abc import Mapping
from datetime import date

from fourw_ontology.iris import fold
from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.profiles.definition import MONTHS
from fourw_understanding.profiles.facts import NAMING, Fact, profile

LEAST_POSTS = 3
DOUBT = 0.1  # The share of contrary posts that is put down to mistakes.
_PAST = "former|ex|late|then|last|previous|deputy|vice|shadow"
_CHANGING = "next|incoming|outgoing|future|departing|become|becomes|becoming"


def period(written: str) -> tuple[date, date] | None:
    """The first and last days that a date in a definition could mean.

    >>> period("May 2020")
    (datetime.date(2020, 5, 1), datetime.date(2020, 5, 31))
    """
    year, day = re.search(r"\b[12]\d{3}\b", written), re.search(r"\b\d\d?\b", written)
    month = next((number for number, name in enumerate(MONTHS, 1) if name in written), None)
    if not year:
        return None
    if not month:
        return date(int(year[0]), 1, 1), date(int(year[0]), 12, 31)
    first, following = date(int(year[0]), month, 1), date(int(year[0]) + month // 12, month % 12 + 1, 1)
    if day:
        return (exact := date.fromordinal(first.toordinal() + int(day[0]) - 1)), exact
    return first, date.fromordinal(following.toordinal() - 1)


def held(fact: Fact, days: tuple[date, date]) -> bool | None:
    """Whether the fact's own dates say that it held on all of these days, or not on all. None if they cannot tell."""
    since, until = period(fact.since or ""), period(fact.until or "")
    if (since and since[0] > days[0]) or (until and until[1] < days[1]):
        return False
    return True if since and since[1] < days[0] and until and until[0] > days[1] else None


def titles(texts: Mapping[str, str], corpus: Corpus) -> dict[str, list[str]]:
    """For people's names and their articles' texts, the titles that mean that person alone in this story."""
    holders: dict[str, dict[str, bool | None]] = {}
    for name, text in texts.items():
        for fact in profile(text):
            if (fact.name.endswith("_as") and fact.name not in NAMING) or (
                fact.name in ("is", "was") and fact.head == fact.value.lower()
            ):
                office = re.split(r" (?:of|for) ", fact.value)[0]
                if office[0].isupper() or office != fact.value:
                    holders.setdefault(office.title(), {})[name] = held(fact, corpus.days)
    found: dict[str, list[str]] = {}
    for office, dated in holders.items():
        if holder := _holder(fold(office), dated, list(texts), corpus):
            found.setdefault(holder, []).append(office)
    return found


def _holder(office: str, dated: Mapping[str, bool | None], people: list[str], corpus: Corpus) -> str | None:
    posts = corpus.naming(office)
    posts = posts.filter(~posts.str.contains(f" ({_PAST}) (\\w+ )?{office} "))
    titled = {
        name: int(posts.str.contains(f" {office} ({fold(name)}|{fold(name).rpartition(' ')[2]}) ").sum())
        for name in people
    }
    holder = max(titled, key=lambda name: titled[name])
    # "President" alone may mean any president, so most posts with the title must be about this one.
    about = int(posts.str.contains(f" {fold(holder).rpartition(' ')[2]} ").sum())
    contrary = (
        sum(titled.values()) - titled[holder] + int(posts.str.contains(f" ({_CHANGING}) (\\w+ )?{office} ").sum())
    )
    if holder not in dated or dated[holder] is False or 2 * about < len(posts) or contrary > DOUBT * titled[holder]:
        return None
    return holder if titled[holder] >= (1 if dated[holder] else LEAST_POSTS) else None
