"""Coordinates and containing regions from Wikidata."""

from collections.abc import Sequence
from typing import Any

from fourw_ontology.iris import participant_iri
from fourw_ontology.participant import Region
from fourw_understanding.sources.article import Location, item_id
from fourw_understanding.sources.client import Client, batches

COORDINATES, LOCATED_IN, COUNTRY, END_TIME = "P625", "P131", "P17", "P582"
EARTH = "http://www.wikidata.org/entity/Q2"
DEEPEST = 6

Entity = dict[str, Any]


def locations(client: Client, address: str, items: Sequence[str]) -> dict[str, Location]:
    """Climb from the items to their countries, one level a request."""
    entities: dict[str, Entity] = {}
    level = list(items)
    for _ in range(DEEPEST):
        for batch in batches(level):
            wanted = {"action": "wbgetentities", "ids": batch, "props": "labels|claims", "languages": "en|mul"}
            entities |= client.get(address, wanted)[0].get("entities", {})
        level = sorted({parent for item in level for parent in _parents(entities.get(item, {}))} - set(entities))
    found = {item: Location(_coordinates(entities.get(item, {})), _regions(item, entities)) for item in items}
    return {item: location for item, location in found.items() if location.coordinates or location.within}


def _values(entity: Entity, name: str) -> list[Any]:
    """The property's best values that still hold."""
    current = [
        claim
        for claim in (entity.get("claims") or {}).get(name, [])
        if claim["rank"] != "deprecated" and "datavalue" in claim["mainsnak"]
        if END_TIME not in claim.get("qualifiers", {})
    ]
    best = [claim for claim in current if claim["rank"] == "preferred"] or current
    return [claim["mainsnak"]["datavalue"]["value"] for claim in best]


def _coordinates(entity: Entity) -> tuple[float, float] | None:
    points = [point for point in _values(entity, COORDINATES) if point["globe"] == EARTH]
    return (round(points[0]["latitude"], 5), round(points[0]["longitude"], 5)) if points else None


def _parents(entity: Entity) -> list[str]:
    """A mountain range that lists eight countries crosses them, and is within none."""
    lists = [_values(entity, name) for name in (LOCATED_IN, COUNTRY)]
    return [item for values in lists if len(values) == 1 and (item := item_id(values[0].get("id")))]


def _regions(item: str, entities: dict[str, Entity]) -> tuple[Region, ...]:
    chain = [item]
    for inner in chain:
        chain += [parent for parent in _parents(entities.get(inner, {}))[:1] if parent not in chain]
    chain += [parent for parent in _parents(entities.get(item, {})) if parent not in chain]
    labels = {region: entities.get(region, {}).get("labels") or {} for region in chain[1:]}
    return tuple(
        Region(participant_iri("", "", "", wikidata=region), label["value"])
        for region, names in labels.items()
        if (label := names.get("en") or names.get("mul"))
    )
