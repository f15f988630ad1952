"""Tab-separated head, relation, tail and time first reported, with no heading. A relation begins with its status."""

from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import quote

from fourw_kg.exports.job import Job
from fourw_kg.network import NAMED_TOGETHER, parts
from fourw_ontology.iris import iri
from fourw_ontology.moment import Moment


def write(job: Job, file: BinaryIO) -> None:
    for moment, head, relation, tail in sorted(_facts(job), key=lambda fact: fact[0].begin):
        file.write(f"{head}\t{moment.status}:{relation}\t{tail}\t{moment.begin.isoformat()}\n".encode())


def _facts(job: Job) -> Iterator[tuple[Moment, str, str, str]]:
    for story in job.stories:
        whole = iri("story", story.name)  # Stands in for a missing agent or patient.
        yield from (
            (m, m.agent or whole, quote(m.action.notation), m.patient or whole) for m in story.moments if m.action
        )
    for edge, moments in parts(job.stories)[1].items():
        if edge.kind == NAMED_TOGETHER:
            yield from ((moment, edge.source, "named-together", edge.target) for moment in moments)
