"""Similar earlier moments."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from math import fsum, log, sqrt

import polars as pl

from fourw_kg.mining.features import Feature, features
from fourw_kg.names import everyone, no_moment
from fourw_kg.tables import TEXTS, TIME, table
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story


def similar(stories: Sequence[Story], iri: str, among: Sequence[Moment], top: int) -> pl.DataFrame:
    """The earlier moments nearest to one, by the cosine of what they hold, with rarer things weighing more.

    A moment holds its action, agent, participants, concepts and keywords. Each of those weighs ln(1 + N / n), where
    n of the archive's N moments hold it (after Spärck Jones 1972).
    """
    people = everyone(stories)
    homes = {moment.iri: (story.name, moment) for story in stories for moment in story.moments}
    if iri not in homes:
        raise no_moment(iri)
    held = {}
    for key, (_, moment) in homes.items():
        held[key] = features(moment, people) | {Feature("keyword", keyword.word) for keyword in moment.keywords}
        if moment.agent:
            held[key].add(Feature("agent", people[moment.agent].name, moment.agent))
    counts = Counter(feature for found in held.values() for feature in found)
    squares = {feature: log(1 + len(homes) / count) ** 2 for feature, count in counts.items()}

    def mass(found: set[Feature]) -> float:
        return fsum(map(squares.__getitem__, found))

    own, before = held[iri], homes[iri][1].begin
    scored = [
        (mass(shared) / sqrt(mass(own) * mass(held[moment.iri])), moment.begin, moment.iri, shared)
        for moment in among
        if moment.begin < before and (shared := own & held[moment.iri])
    ]
    cells = []
    for score, begin, key, shared in nlargest(top, scored):
        story, moment = homes[key]
        cells.append(
            (score, begin, story, moment.status, moment.headline, sorted(f"{f.kind}: {f.name}" for f in shared), key)
        )
    return table(
        cells, similarity=float, first_reported=TIME, story=str, status=str, headline=str, shared=TEXTS, moment=str
    )
