"""DEPICT's last step: full profiles, with their source, for the participants that were linked."""

from collections.abc import Sequence
from dataclasses import replace

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_ontology.participant import Attribute, Participant
from fourw_understanding.depict.linking import Link
from fourw_understanding.depict.similarity import title_words
from fourw_understanding.places import gazetteer
from fourw_understanding.profiles.facts import NAMING, Fact, profile
from fourw_understanding.sources import Source

_LOCATIVE = ("_in", "_near", "is_from", "was_from", "_at")


def describe(links: Sequence[Link], cast: Cast, source: Source) -> list[Participant]:
    """Each participant with their article, item, profile and location. Values link by their IRIs so far."""
    articles = [one.entry.article if one.entry else None for one in links]
    places = [
        article for one, article in zip(links, articles, strict=True) if one.participant.kind in ("place", "unknown")
    ]
    locations = source.locations(article.wikidata for article in places if article and article.wikidata)
    values = _Values(links, cast)
    described = []
    for one, article in zip(links, articles, strict=True):
        participant = one.participant
        if article:
            facts = profile(article.text) if article.language.startswith("en") else ()
            attributes = (
                Attribute(fact.name, fact.value, values.meaning(fact, participant), article.url, article.retrieved)
                for fact in facts
            )
            participant = replace(
                participant, article=article.url, wikidata=article.wikidata, attributes=tuple(dict.fromkeys(attributes))
            )
            if (location := locations.get(article.wikidata or "")) and (
                location.coordinates or participant.kind == "place"
            ):
                participant = replace(
                    participant, kind="place", coordinates=location.coordinates, within=location.within
                )
        described.append(participant)
    return described


class _Values:
    """Finds the participant that a value names. "Based in Vale" means the town, and "plays for Vale" the club."""

    def __init__(self, links: Sequence[Link], cast: Cast) -> None:
        self._optional = {"mens", *(fold(word) for word in cast.described_as)}
        self._known: dict[tuple[bool, str], set[str]] = {}
        for one in links:
            participant, place = one.participant, one.participant.kind == "place"
            names = [" ".join(title_words(one.entry.title))] if one.entry else []
            if participant.kind == "organisation" and gazetteer.country(participant.name):
                names += [pattern.replace("{}", participant.name) for pattern in cast.teams]
            elif participant.kind in ("place", "organisation") or " " in participant.name:
                names.append(participant.name)
            for name in names:
                self._known.setdefault((place, self._key(name)), set()).add(participant.iri)

    def meaning(self, fact: Fact, owner: Participant) -> str | None:
        if fact.name in NAMING or fact.name in ("is", "was"):
            return None
        of_place = fact.name.endswith(_LOCATIVE) or (fact.name.endswith("_of") and owner.kind != "person")
        iris = self._known.get((of_place, self._key(fact.value)), set()) - {owner.iri}
        return next(iter(iris)) if len(iris) == 1 else None

    def _key(self, name: str) -> str:
        return " ".join(word for word in fold(name).split() if word not in self._optional)
