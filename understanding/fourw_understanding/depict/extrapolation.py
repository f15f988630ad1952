"""DEPICT's fifth step: finding, by the attributes that they share, participants whom the posts barely name."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.depict.entry import Entry, looks_personal
from fourw_understanding.depict.setting import Setting
from fourw_understanding.depict.sides import Side
from fourw_understanding.depict.similarity import title_words
from fourw_understanding.profiles.facts import profile
from fourw_understanding.sources import Source
from fourw_understanding.sources.article import bare

CANDIDATES = 200
SEEDS_FOLLOWED = 8
NEARBY = 20  # Links this close in a list tend to belong to one group.
MOST_PER_SIDE = 25

Heads = dict[str, set[str]]


def similarity(candidate: Heads, resolved: Heads) -> float:
    """Equation 3.1: the mean Jaccard overlap of values, over the resolved participant's attributes.

    >>> similarity({"is": {"rower"}, "rows_for": {"vale"}}, {"is": {"rower"}, "rows_for": {"vale", "wales"}})
    0.75
    """
    overlaps = [
        len(values & candidate.get(name, set())) / len(values | candidate.get(name, set()))
        for name, values in resolved.items()
    ]
    return math.fsum(overlaps) / len(overlaps) if overlaps else 0.0


def score(candidate: Heads, resolved: Sequence[Heads], links: int, most_links: int) -> float:
    """Equation 3.2: the mean similarity, weighted by incoming links. One link alone scores nothing."""
    if not resolved or most_links < 2:
        return 0.0
    return math.fsum(similarity(candidate, other) for other in resolved) / len(resolved) * math.log(links, most_links)


def heads(text: str) -> Heads:
    """A profile for comparing: no modifiers, and no dates of birth or death."""
    found: Heads = {}
    for fact in profile(text):
        if fact.name not in ("born", "died"):
            found.setdefault(fact.name, set()).add(fact.head)
    return found


def pruned(profiles: Sequence[Heads]) -> list[Heads]:
    """Without the attributes that describe only one of them."""
    counts = Counter(name for found in profiles for name in found)
    return [{name: values for name, values in found.items() if counts[name] > 1} for found in profiles]


def most_linked(counts: Counter[str], known: Iterable[str], limit: int) -> list[str]:
    """Titles with a year in them are past events, and are passed over."""
    titles = counts.keys() - set(known)
    return sorted(
        (title for title in titles if not re.search(r"\d{4}", bare(title))), key=lambda title: (-counts[title], title)
    )[:limit]


def belongs(entry: Entry, setting: Setting, corpus: Corpus) -> bool:
    """Whether anything puts them in the story's own time: a dated page, a fresh article, or the posts."""
    named = (
        " " in bare(entry.title)
        and entry.title == bare(entry.title)
        and corpus.count(" ".join(title_words(entry.title))) > 0
    )
    return named or bool(entry.article and setting.is_current(entry.title, entry.article))


def by_attributes(resolved: Sequence[Entry], setting: Setting, corpus: Corpus, source: Source) -> list[Entry]:
    """Each side is scored against its own people, and the sides take turns, so that neither crowds out the other."""
    groups: dict[object, list[Entry]] = {}
    for entry in resolved:
        if entry.article and entry.kind == "person":
            groups.setdefault(setting.tied_to(entry.article), []).append(entry)
    followed = [entry.article.title for entry in _in_turns(groups.values()) if entry.article][:SEEDS_FOLLOWED]
    followed += [side.article.title for side in setting.sides if side.article]
    known = {title for entry in resolved for title in (entry.title, entry.article and entry.article.title) if title}
    pages = source.links(followed)
    links = _incoming(pages, setting, known)
    articles = source.articles(most_linked(links, known, CANDIDATES))
    candidates = [Entry(title, article) for title, article in articles.items() if article.title not in known]
    seeds = {side: pruned([heads(entry.text) for entry in entries]) for side, entries in groups.items()}
    pages |= source.links(entry.title for entry in candidates if not entry.text)
    most = max((links[entry.title] for entry in candidates), default=0)

    scores: dict[object, dict[Entry, float]] = {}
    for entry in candidates:
        if entry.article is None or links[entry.title] < 2:
            continue
        side = setting.tied_to(entry.article)
        if not entry.text and looks_personal(entry.title):  # With no definition to read, links must tie it to a side.
            side = next((side for side in setting.sides if _is_linked(entry.title, side, pages)), None)
        if (side or (not setting.sides and entry.kind == "person")) and belongs(entry, setting, corpus):
            fit = score(heads(entry.text), seeds.get(side, ()), links[entry.title], most)
            # A tie to a side is enough: its manager is nothing like its players.
            if side or fit:
                scores.setdefault(side, {})[entry] = fit
    return _in_turns(
        sorted(fits, key=lambda entry: (entry.title not in setting.listed, -fits[entry], -links[entry.title]))[
            :MOST_PER_SIDE
        ]
        for fits in scores.values()
    )


def _is_linked(title: str, side: Side, pages: Mapping[str, list[str]]) -> bool:
    """People link to their opponents too, so the side must link back if its links are known."""
    back = pages.get(side.article.title) if side.article else None
    return not side.titles.isdisjoint(pages.get(title, ())) and (title in back if back else side.name in pages[title])


def _incoming(followed: Mapping[str, list[str]], setting: Setting, known: set[str]) -> Counter[str]:
    """Links from resolved participants and dated pages. In a dated list, standing among known names counts too."""
    counts = Counter(title for links in followed.values() for title in set(links))
    for links in (*setting.events.values(), *setting.rosters.values()):
        counts.update(set(links))
        positions = [index for index, title in enumerate(links) if title in known]
        neighbours = Counter(
            title for index in positions for title in set(links[max(0, index - NEARBY) : index + NEARBY + 1])
        )
        counts.update({title: min(count, 4) - 1 for title, count in neighbours.items()})
    return counts


def _in_turns(groups: Iterable[Sequence[Entry]]) -> list[Entry]:
    return [entry for turn in zip_longest(*groups) for entry in turn if entry]
