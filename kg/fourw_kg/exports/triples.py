"""Tab-separated head, relation and tail, with no heading, as PyKEEN reads them. Each moment is an entity."""

from collections.abc import Iterator
from typing import BinaryIO

from fourw_kg.exports.job import Job
from fourw_kg.roles import roles
from fourw_ontology.iris import iri
from fourw_ontology.story import Story


def write(job: Job, file: BinaryIO) -> None:
    found = dict.fromkeys(triple for story in job.stories for triple in _triples(story))
    file.writelines(("\t".join(triple) + "\n").encode() for triple in found)


def _triples(story: Story) -> Iterator[tuple[str, str, str]]:
    for moment in story.moments:
        yield moment.iri, "story", iri("story", story.name)
        yield moment.iri, "status", moment.status
        if moment.action:
            yield moment.iri, "action", iri("action", story.domain, moment.action.notation)
        yield from ((moment.iri, role, who) for who, role in roles(moment).items())
        yield from ((moment.iri, "concept", iri("concept", story.domain, c.name)) for c in moment.concepts)
    for who in story.participants:
        yield from ((who.iri, "within", region.iri) for region in who.within)
        for attribute in who.attributes:
            yield who.iri, iri("attribute", attribute.name), attribute.participant or iri("value", attribute.value)
