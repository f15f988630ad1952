"""Stories as Polars tables. Every row about a moment carries its status."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import orjson
import polars as pl

from fourw_kg.names import everyone
from fourw_kg.network import parts, statuses
from fourw_kg.particulars import particulars
from fourw_kg.results import Results, rows
from fourw_kg.roles import roles
from fourw_kg.text import spelled
from fourw_kg.times import zone
from fourw_ontology.story import Story

TIME = pl.Datetime("us", "UTC")
TEXTS = pl.List(pl.String)

Cells = Sequence[Sequence[object]]


def table(cells: Cells, **schema: Any) -> pl.DataFrame:
    """A table from its rows, with its columns and their types even when it is empty."""
    columns = zip(*cells, strict=True) if cells else [()] * len(schema)
    return pl.DataFrame(
        [_series(name, values, kind) for (name, kind), values in zip(schema.items(), columns, strict=True)]
    )


def _series(name: str, values: Sequence[object], kind: Any) -> pl.Series:
    if kind is TEXTS:  # Polars makes a series of each Python list, which is several times slower than this.
        return pl.Series(name, list(map(orjson.dumps, values)), pl.Binary).cast(pl.String).str.json_decode(TEXTS)
    return pl.Series(name, values, kind)


def in_zone(frame: pl.DataFrame, timezone: str | None) -> pl.DataFrame:
    """The table with its times shown in a zone."""
    return frame.with_columns(pl.selectors.datetime().dt.convert_time_zone(zone(timezone).key))


def moments(stories: Sequence[Story]) -> pl.DataFrame:
    """One row a moment, in time order. `named` lists those who were named but neither acted nor were acted on."""
    name = {iri: participant.name for iri, participant in everyone(stories).items()}
    cells = [
        (
            *(m.begin, story.name, m.status, m.headline, m.action and m.action.notation),
            *(name.get(m.agent or ""), name.get(m.patient or ""), [f"{d.name}: {d.value}" for d in m.details]),
            *([name[place] for place in m.places], name.get(m.inherited_place or "")),
            *([name[who] for who, role in roles(m).items() if role == "named"], [c.name for c in m.concepts]),
            *(m.confidence, m.importance, m.post_count, m.account_count, m.last_posted, m.summary or None),
            *(list(m.leads_to), m.revises, m.iri, m.incident, *vars(particulars(m)).values()),
        )
        for story in stories
        for m in story.moments
    ]
    return table(
        cells, first_reported=TIME, story=str, status=str, headline=str, action=str, agent=str, patient=str,
        details=TEXTS, places=TEXTS, inherited_place=str, named=TEXTS, concepts=TEXTS, confidence=float,
        importance=float, posts=int, accounts=int, last_posted=TIME, summary=str, leads_to=TEXTS, revises=str,
        moment=str, incident=str, source=str, topic=str, figure=float, bound=str, tally=str, counts=str,
        held_because=str, denied_at=TIME, reported_afresh_at=TIME,
    ).sort("first_reported", maintain_order=True)  # fmt: skip


def participants(stories: Sequence[Story]) -> pl.DataFrame:
    """One row a participant, ranked: as the build ranked them in one story, and by their posts across several."""
    figured = Counter(who for story in stories for moment in story.moments for who in roles(moment))
    acted = Counter(moment.agent for story in stories for moment in story.moments)
    cells = [
        (
            *(
                p.name,
                p.rank,
                p.kind,
                p.post_count,
                figured[p.iri],
                acted[p.iri],
                story.name,
                p.expected,
                list(p.aliases),
            ),
            *(
                [f"{a.name}: {a.value}" for a in p.attributes],
                p.wikidata,
                p.article,
                *(p.coordinates or (None, None)),
                p.iri,
                p.is_named,
            ),
        )
        for story in stories
        for p in story.participants
    ]
    appearances = table(
        cells, name=str, rank=int, kind=str, posts=int, moments=int, as_agent=int, stories=str, expected=bool,
        aliases=TEXTS, attributes=TEXTS, wikidata=str, wikipedia=str, latitude=float, longitude=float, participant=str,
        is_named=bool,
    )  # fmt: skip
    merged = appearances.group_by("participant").agg(
        pl.col("rank").min(),
        pl.col("posts").sum(),
        pl.col("stories"),
        pl.col("expected", "is_named").any(),
        pl.col("aliases", "attributes").explode().drop_nulls().unique(maintain_order=True),
        pl.col("name", "kind", "moments", "as_agent", "wikidata", "wikipedia", "latitude", "longitude")
        .drop_nulls()
        .first(),
    )
    order = [pl.col("rank")] if len(stories) == 1 else [-pl.col("posts"), pl.col("rank")]
    ranked = merged.sort(*order, "name", "participant").with_columns(rank=pl.int_range(1, pl.len() + 1))
    return ranked.select(appearances.columns)


def involvements(stories: Sequence[Story]) -> pl.DataFrame:
    """One row for each participant of each moment, with their role and the share of its posts that name them."""
    people = everyone(stories)
    cells = []
    for story in stories:
        for m in story.moments:
            shares = {mention.participant: mention.share for mention in m.mentions}
            cells += [
                (m.begin, story.name, m.status, people[who].name, role, shares.get(who), m.headline, m.iri, who)
                for who, role in roles(m).items()
            ]
    return table(
        cells, first_reported=TIME, story=str, status=str, name=str, role=str, share=float, headline=str, moment=str,
        participant=str,
    ).sort("first_reported", maintain_order=True)  # fmt: skip


def evidence(stories: Sequence[Story]) -> pl.DataFrame:
    """One row for each post behind each moment. Ids are text, so that no reader rounds them."""
    cells = [
        (post.time, post.author, post.text, post.link, post.id, post.key in m.quoted, story.name, m.status, m.iri)
        for story in stories
        for m in story.moments
        for post in m.evidence
    ]
    return table(
        cells, time=TIME, author=str, text=str, link=str, id=str, quoted=bool, story=str, status=str, moment=str
    )


def nodes(stories: Sequence[Story]) -> pl.DataFrame:
    """The network's nodes, heaviest first."""
    cells = [
        (node, label, kind, len(found), statuses(found)) for node, (label, kind, found) in parts(stories)[0].items()
    ]
    return table(cells, id=str, label=str, kind=str, weight=int, statuses=TEXTS).sort(-pl.col("weight"), "label", "id")


def edges(stories: Sequence[Story]) -> pl.DataFrame:
    """The network's edges, heaviest first, with the moments behind each."""
    ends, ties = parts(stories)
    cells = [
        (
            *(ends[source].label, kind, ends[target].label, len(found), statuses(found), source, target),
            *([m.iri for m in found], action or None),
        )
        for (source, target, kind, action), found in ties.items()
    ]
    return table(
        cells, source_label=str, kind=str, target_label=str, weight=int, statuses=TEXTS, source=str, target=str,
        moments=TEXTS, action=str,
    ).sort(-pl.col("weight"), "source_label", "kind", "target_label", "source", "target", "action")  # fmt: skip


def results(found: Results) -> pl.DataFrame:
    """A query's results, with real types."""
    return typed(*rows(found))


def typed(columns: Sequence[str], cells: Cells) -> pl.DataFrame:
    """A table whose types come from its values. A column of mixed kinds is text."""
    series = []
    for index, name in enumerate(columns):
        values = [row[index] for row in cells]
        kinds = set(map(type, values)) - {type(None)}
        if len(kinds) == 1 or kinds == {int, float}:
            series.append(pl.Series(name, values, pl.Float64 if float in kinds else None, strict=False))
        else:
            series.append(pl.Series(name, [None if value is None else spelled(value) for value in values], pl.String))
    return pl.DataFrame(series)
