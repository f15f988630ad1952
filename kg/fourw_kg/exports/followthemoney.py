"""FollowTheMoney entities, one JSON object a line. Only agents and patients are `involved` in an event."""

import json
from collections.abc import Iterator
from datetime import UTC
from hashlib import sha1
from typing import Any, BinaryIO

from fourw_kg.exports.entries import entries
from fourw_kg.exports.job import Job
from fourw_kg.names import everyone

_SCHEMATA = {"person": "Person", "organisation": "Organization", "unknown": "LegalEntity"}


def write(job: Job, file: BinaryIO) -> None:
    file.writelines((json.dumps(entity, ensure_ascii=False) + "\n").encode() for entity in _entities(job))


def _entities(job: Job) -> Iterator[dict[str, Any]]:
    people = everyone(job.stories)
    for who in people.values():
        if who.kind != "place":
            yield _entity(
                who.iri,
                _SCHEMATA[who.kind],
                name=[who.name],
                weakAlias=list(who.aliases),  # Surnames and nicknames, which must not match strangers.
                wikidataId=[who.wikidata],
                wikipediaUrl=[who.article],
                notes=[f"{attribute.name}: {attribute.value}" for attribute in who.attributes],
            )
    for story in job.stories:
        for entry in entries(story, UTC):
            moment = entry.moment
            actors = {"Agent": moment.agent, "Patient": moment.patient}
            yield _entity(
                moment.iri,
                "Event",
                name=[entry.headline],
                date=[f"{moment.begin:%Y-%m-%dT%H:%M:%S}"],
                summary=[entry.facts],
                involved=[_id(iri) for iri in actors.values() if iri and people[iri].kind != "place"],
                location=[people[place].name for place in moment.places],
                keywords=[
                    moment.action.label if moment.action else None,
                    *(concept.name for concept in moment.concepts),
                ],
                notes=[f"Story: {story.name}", *(f"{role}: {people[iri].name}" for role, iri in actors.items() if iri)],
            )


def _entity(iri: str, schema: str, **properties: list[str | None]) -> dict[str, Any]:
    given = {name: [value for value in values if value] for name, values in properties.items() if any(values)}
    return {"id": _id(iri), "schema": schema, "properties": given}


def _id(iri: str) -> str:
    return sha1(iri.encode(), usedforsecurity=False).hexdigest()
