"""Telling places from teams and people, and finding where a story and its moments happened."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant, Region
from fourw_understanding.places import gazetteer
from fourw_understanding.places.usage import Usage, located, openings

LEAST_POSTS = 3
LEAD = 2  # How many times as often as any other a venue must be given.
PLACE_NOT_TEAM = 0.3  # The share of its posts that must say "in" or "at" before a name that usually means a team.
WELL_KNOWN = 1_000_000  # People in a city.
ABROAD = ("embassy", "consulate", "ocean", "sea", "border", "road", "street")  # Named after where they are not.
REPORTED = 0.25  # The share of a moment's evidence that must give a place.


def typed(participant: Participant, is_side: bool, usage: Usage, cast: Cast) -> Participant:
    """Settle the kind of a participant, if the gazetteer or the posts show it."""
    name = participant.name
    if is_side:
        return replace(participant, kind="organisation")
    if not (gazetteer.named(name) or usage.count(name)):
        return participant
    if cast.teams and gazetteer.named(name):
        if usage.count(name) > 1 and usage.is_place(name, PLACE_NOT_TEAM):
            return replace(participant, kind="place")
        return (
            replace(participant, kind="organisation")
            if gazetteer.country(name) or participant.kind == "place"
            else participant
        )
    if gazetteer.named(name):
        sure = usage.is_place(name) or (participant.kind != "person" and gazetteer.country(name))
    else:  # People are angry at people and trust in parties, so a name that no list has needs far more.
        sure = participant.kind != "organisation" and usage.count(name) >= LEAST_POSTS and usage.is_place(name, 0.4)
    return replace(participant, kind="place") if sure else participant


def under_english_name(participant: Participant) -> Participant:
    """A country goes by one name, so that "España" and "Spain" are one participant."""
    country = gazetteer.country(participant.name)
    if not country or participant.kind not in ("place", "organisation") or country.name == participant.name:
        return participant
    aliases = (participant.name, *(alias for alias in participant.aliases if alias != country.name))
    return replace(participant, name=country.name, aliases=aliases)


def with_locations(participants: Sequence[Participant]) -> list[Participant]:
    """Give the places that have no coordinates yet those of the gazetteer, where it is clear which place is meant."""
    found = [gazetteer.find(one.name) for one in participants if one.kind == "place"]
    leading, countries = found[:5], [place for place in found if place and place.kind == "country"]
    anchors = [place for rank, place in enumerate(leading) if place and (rank == 0 or _is_well_known(place))]
    near = {outer.id for place in anchors for outer in (place, *place.containers)}
    placed = []
    for one in participants:
        unplaced = one.kind == "place" and not (one.coordinates or one.within)
        place = gazetteer.find(one.name, near) if unplaced else None
        # A town far from the story is more likely a local namesake that the gazetteer is too small to hold.
        likely = place and (_is_well_known(place) or any(outer.id in near for outer in (place, *place.containers)))
        if (
            place
            and likely
            and all(gazetteer.country(alias) in (None, place, *place.containers) for alias in one.aliases)
        ):
            one = replace(one, coordinates=place.location.coordinates, within=place.location.within)
        elif unplaced and (outer := _named_after(one.name, anchors + countries)):
            one = replace(one, within=(Region(outer.iri, outer.name), *outer.location.within))
        placed.append(one)
    return placed


def _named_after(name: str, own: Sequence[gazetteer.Place]) -> gazetteer.Place | None:
    """The one of the story's own places that a name begins with, as do "Swiss Alps" and "Leeds Town Hall"."""
    *starts, whole = openings(name) or [""]
    if whole.endswith(ABROAD) or gazetteer.named(name):
        return None
    return next((place for start in reversed(starts) for place in own if start in place.words), None)


def _is_well_known(place: gazetteer.Place) -> bool:
    return place.kind != "city" or int(place.population) >= WELL_KNOWN


def named_venue(usage: Usage, cast: Cast) -> str | None:
    """The venue, such as a stadium, that the posts put the story at. Adverts repeat, so wordings are counted."""
    words = {fold(word) for word in cast.venues}
    wordings: dict[frozenset[str], list[tuple[str, str]]] = {}
    spellings: dict[frozenset[str], Counter[str]] = {}
    for opening, before, phrase in usage.leading_to(cast.venues):
        parts = phrase.removeprefix("The ").split()
        ends = [end for end, part in enumerate(parts) if fold(part) in words]
        if ends and len(parts) > 1:  # "Vale Park Today" ends at its word, and "Arena Vale" begins with it.
            parts = parts[: ends[-1] + 1] if ends[-1] else parts
            if key := frozenset(fold(part) for part in parts if not part.islower()) - words:
                wordings.setdefault(key, []).append((opening, before))
                spellings.setdefault(key, Counter())[" ".join(parts)] += 1
    names = {key: max(sorted(counts), key=counts.__getitem__) for key, counts in spellings.items()}
    return _leader(
        {names[key]: min(len(set(part)) for part in zip(*found, strict=True)) for key, found in wordings.items()}
    )


def main_place(participants: Sequence[Participant], usage: Usage) -> str | None:
    """The place that the posts put the story in far more often than any other."""
    places = [one for one in participants if one.kind == "place"]
    # Posts that say "in Australia" do not contradict those that say "in Sydney".
    regions = {fold(region.name) for one in places if usage.count(one.name) >= LEAST_POSTS for region in one.within}
    return _leader({one.name: usage.count(one.name) for one in places if fold(one.name) not in regions})


def _leader(counts: dict[str, int]) -> str | None:
    best, *others = sorted(counts, key=lambda name: (-counts[name], name)) or [""]
    rival = max(
        (counts[name] for name in others if fold(name) not in fold(best) and fold(best) not in fold(name)), default=0
    )
    return best if counts.get(best, 0) >= max(LEAST_POSTS, LEAD * rival) else None


def with_places(
    moments: Sequence[Moment], participants: Sequence[Participant], venue: str | None, cast: Cast
) -> list[Moment]:
    """Give each moment the places that its evidence puts it at, or else the venue as inherited."""
    # Where all happens in one ground, any other place in a post is where its author is watching.
    places = [one for one in participants if one.kind == "place" and (not cast.venues or one.iri == venue)]
    iris = {fold(name): one.iri for one in reversed(places) for name in (one.name, *one.aliases)}
    placed = []
    for moment in moments:
        group = {post.text for post in moment.evidence} if iris else set()
        votes: Counter[str] = Counter()
        for text in group:
            known = ([name for name in openings(phrase) if name in iris] for _, phrase in located(text))
            votes.update({iris[names[-1]] for names in known if names})
        least = min(len(group), max(2, REPORTED * len(group)))
        reported = moment.places or tuple(sorted(iri for iri, count in votes.items() if count >= least))
        placed.append(replace(moment, places=reported, inherited_place=None if reported else venue))
    return placed
