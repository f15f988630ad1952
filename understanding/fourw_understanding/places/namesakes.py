"""Which of the places with one name a story means. A wrong namesake is the worst outcome, so doubt means none."""

from collections import Counter
from collections.abc import Sequence

from fourw_understanding.places import gazetteer
from fourw_understanding.places.gazetteer import Place

DOMINANT = 5  # How many times as likely as any other the place must be.
WELL_KNOWN = 1_000_000  # People in a city that any story may name.
SIZES = {"country": 10_000_000, "region": 500_000, "district": 50_000}  # As if they were cities.
LEADING, MINOR = 5, 0.2  # The most named places count in full towards where a story is, and the rest this much.
NEAR = 0.15  # How much of another place must lie in a region or country for the story to be there.
SAME_COUNTRY, ANYWHERE = 0.1, 0.01  # Beside sharing a region with the story's other places.


def settled(names: Sequence[str]) -> list[Place | None]:
    """The place that each name means, given a story's places with the most named first.

    >>> [settled(names)[0].containers[-1].name for names in (["London"], ["London", "Ontario", "Toronto"])]
    ['United Kingdom', 'Canada']
    >>> settled(["Springfield"])
    [None]
    """
    candidates = [_candidates(name) for name in names]
    pulls = [_pull(places, 1 if rank < LEADING else MINOR) for rank, places in enumerate(candidates)]
    total = Counter[int]()
    for pull in pulls:
        total.update(pull)
    return [_best(places, total, pulls[rank], is_first=not rank) for rank, places in enumerate(candidates)]


def _candidates(name: str) -> list[Place]:
    """A name may say which it means, as "Perth, Scotland" does."""
    name, _, outer = name.partition(", ")
    places = gazetteer.namesakes(name)
    if wanted := gazetteer.namesakes(outer) if outer else None:
        return [place for place in places if any(each in wanted for each in place.containers)]
    if nation := gazetteer.country(name):
        return [nation, *(place for place in places if place.kind == "region" and nation not in place.containers)]
    # A region that is named after its city gives way to it.
    return [
        place
        for place in places
        if not any(place.kind in SIZES and p.kind == "city" and p.parent in (place.id, place.parent) for p in places)
    ]


def _size(place: Place) -> int:
    return SIZES.get(place.kind) or max(place.population, 1)


def _pull(places: Sequence[Place], weight: float) -> dict[int, float]:
    """How much one name puts the story in each place and region, by id."""
    pull: dict[int, float] = {}
    whole = sum(map(_size, places))
    for place in places:
        for outer in (place, *place.containers):
            pull[outer.id] = pull.get(outer.id, 0) + weight * _size(place) / whole
    return pull


def _best(places: Sequence[Place], total: Counter[int], own: dict[int, float], is_first: bool) -> Place | None:
    def support(place: Place) -> tuple[float, float]:
        """From the story's other places: for the place's region, and for its country."""
        *inner, country = (min(1, total[outer.id] - own[outer.id]) for outer in (place, *place.containers))
        return max(inner, default=0), country

    scores = {}
    for place in places:
        region, country = support(place)
        scores[place] = _size(place) * (region + SAME_COUNTRY * country + ANYWHERE)
    if not scores:
        return None
    best, *others = sorted(scores, key=lambda place: -scores[place])
    if others and scores[best] < DOMINANT * scores[others[0]]:
        return None
    # A small place far from the story is more likely a village, street or building that the gazetteer lacks.
    region, country = support(best)
    is_distinct = best.kind != "town" or not others
    is_known = best.kind in ("country", "region") or best.population >= WELL_KNOWN
    return best if is_known or region >= NEAR or (is_distinct and (is_first or country >= NEAR)) else None
