"""Telling places from teams and people, and finding where a story and its moments happened."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_understanding.places import gazetteer
from fourw_understanding.places.namesakes import settled
from fourw_understanding.places.usage import Usage

LEAST_POSTS = 3
LEAST_MOMENTS = 2  # That must be reported in a story's main place.
LEAD = 2  # How many times as often as any other a venue must be given.
PLACE_NOT_TEAM = 0.3  # The share of its posts that must say "in" or "at" before a name that usually means a team.
TOWN_NOT_NAME = 0.4  # The same for a small town's name, which is as likely to be a person's or a party's.
MOSTLY = 2 / 3  # The share of a story's located moments that its main place must hold.


def typed(participant: Participant, is_side: bool, is_site: bool, usage: Usage, cast: Cast) -> Participant:
    """Settle the kind of a participant, unless it is a person. A site is where a moment is reported to happen."""
    name, kind = participant.name, participant.kind
    if is_side:
        return replace(participant, kind="organisation")
    if kind == "person" or not (is_site or participant.is_named):
        return participant
    if cast.teams and participant.is_named and gazetteer.named(name):
        if usage.count(name) > 1 and usage.is_place(name, PLACE_NOT_TEAM):
            return replace(participant, kind="place")
        return replace(participant, kind="organisation") if gazetteer.country(name) or kind == "place" else participant
    is_place = is_site or bool(gazetteer.country(name))
    if kind == "unknown" and not is_place:  # The reader gives no kind to a name that has no role.
        is_town = usage.count(name) >= LEAST_POSTS and usage.is_place(name, TOWN_NOT_NAME) and gazetteer.namesakes(name)
        is_place = bool(is_town or (gazetteer.named(name) and usage.is_place(name)))
    return replace(participant, kind="place") if is_place else participant


def without_nationalities(
    participants: Sequence[Participant], actors: Collection[str], sides: Collection[str]
) -> list[Participant]:
    """A nationality is no participant. Where "Swedes" act or are acted on, they are people without a name."""
    kept = []
    for one in participants:
        is_named_so = one.kind == "person" or one.expected or one.iri in sides or gazetteer.named(one.name)
        if is_named_so or gazetteer.demonyms().keys().isdisjoint((fold(one.name), fold(one.name).removesuffix("s"))):
            kept.append(one)
        elif one.iri in actors:
            kept.append(replace(one, kind="unknown", is_named=False))
    return kept


def under_english_name(participant: Participant) -> Participant:
    """A country goes by one name, so that "España" and "Spain" are one participant."""
    country = gazetteer.country(participant.name)
    if not country or participant.kind not in ("place", "organisation") or country.name == participant.name:
        return participant
    aliases = (participant.name, *(alias for alias in participant.aliases if alias != country.name))
    return replace(participant, name=country.name, aliases=aliases)


def with_locations(participants: Sequence[Participant]) -> list[Participant]:
    """Give the places that have no coordinates yet those of the gazetteer, where it is clear which place is meant."""
    places = sorted((one for one in participants if one.kind == "place" and one.is_named), key=lambda p: -p.post_count)
    located = {
        one.iri: replace(one, coordinates=place.location.coordinates, within=place.location.within)
        for one, place in zip(places, settled([one.name for one in places]), strict=True)
        if place and not (one.coordinates or one.within)
        if all(gazetteer.country(alias) in (None, place, *place.containers) for alias in one.aliases)
    }
    return [located.get(one.iri, one) for one in participants]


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


def main_place(moments: Sequence[Moment], participants: Sequence[Participant]) -> str | None:
    """The IRI of the smallest named place that holds most of the moments whose whereabouts are known."""
    places = {one.iri: one for one in participants if one.kind == "place"}
    sites = [places[iri] for moment in moments for iri in moment.places if iri in places]
    sites = [site for site in sites if site.is_named or site.within]
    # A moment "in Norway" does not contradict those in Oslo.
    fits = [
        one
        for one in places.values()
        if one.is_named
        and (held := sum(_is_in(site, one) for site in sites)) >= LEAST_MOMENTS
        and held >= MOSTLY * sum(site == one or not _is_in(one, site) for site in sites)
    ]
    return max(fits, key=lambda one: len(one.within)).iri if fits else None


def _is_in(place: Participant, outer: Participant) -> bool:
    return place.iri == outer.iri or any(region.iri == outer.iri for region in place.within)


def _leader(counts: dict[str, int]) -> str | None:
    best, *others = sorted(counts, key=lambda name: (-counts[name], name)) or [""]
    rival = max(
        (counts[name] for name in others if fold(name) not in fold(best) and fold(best) not in fold(name)), default=0
    )
    return best if counts.get(best, 0) >= max(LEAST_POSTS, LEAD * rival) else None


def with_venue(
    moments: Sequence[Moment], participants: Sequence[Participant], venue: str | None, cast: Cast
) -> list[Moment]:
    """Each moment that reports no place inherits the venue, unless it names somewhere else."""
    places = {one.iri: one for one in participants if one.kind == "place"}
    teams = {one.iri for one in participants if one.kind == "organisation"}
    home = places.get(venue or "")
    # Where all happens in one ground, any other place in a post is where its author is watching.
    apart = {
        iri
        for iri, one in places.items()
        if home and one.is_named and not (cast.venues or _is_in(one, home) or _is_in(home, one))
    }
    placed = []
    for moment in moments:
        reported = tuple(iri for iri in moment.places if iri not in teams)
        named = (moment.agent, moment.patient, *(mention.participant for mention in moment.mentions))
        inherits = home and not reported and apart.isdisjoint(named)
        placed.append(replace(moment, places=reported, inherited_place=venue if inherits else None))
    return placed
