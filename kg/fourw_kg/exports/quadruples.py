"""Tab-separated head, relation, tail and time first reported, with no heading. A relation begins with its status."""

from collections.abc import Iterator
from itertools import combinations
from typing import BinaryIO
from urllib.parse import quote

from fourw_kg.exports.job import Job
from fourw_kg.roles import roles
from fourw_ontology.iris import iri
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story


def write(job: Job, file: BinaryIO) -> None:
    moments = sorted(((moment, story) for story in job.stories for moment in story.moments), key=lambda m: m[0].begin)
    for moment, story in moments:
        time = moment.begin.isoformat()
        for head, relation, tail in _facts(moment, story):
            file.write(f"{head}\t{moment.status}:{relation}\t{tail}\t{time}\n".encode())


def _facts(moment: Moment, story: Story) -> Iterator[tuple[str, str, str]]:
    if moment.action:
        whole = iri("story", story.name)  # Stands in for a missing agent or patient.
        yield moment.agent or whole, quote(moment.action.notation), moment.patient or whole
    present = sorted(roles(moment))
    yield from ((one, "named-together", other) for one, other in combinations(present, 2))
    yield from ((who, "named-with", iri("concept", story.domain, c.name)) for who in present for c in moment.concepts)
