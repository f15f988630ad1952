"""Compare a story with a match's record, truth.csv, whose rows each give a time window and the accepted names."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import networkx as nx

from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story

ACTS = {"goal", "own-goal", "yellow-card", "red-card", "substitution"}
MARKS = {"kick-off", "half-time", "second-half", "full-time"}
GOALS = {"goal", "own-goal"}


@dataclass(frozen=True)
class Record:
    action: str
    earliest: datetime
    latest: datetime
    agents: tuple[str, ...]  # Spellings of one name.
    minute: int | None

    def is_by(self, name: str) -> bool:
        """A name is right if it has the record's last name, and is not a list of several."""
        words = fold(name).split()
        return any(fold(agent).split()[-1] in words for agent in self.agents) and len(words) <= 4


def records(match: Path) -> list[Record]:
    with (match / "truth.csv").open(encoding="utf-8") as file:
        return [
            Record(
                row["notation"] or row["type"],
                datetime.fromisoformat(row["earliest"]),
                datetime.fromisoformat(row["latest"]),
                tuple(filter(None, row["agent"].split("|"))),
                sum(map(int, row["minute"].split("+"))) if re.fullmatch(r"[\d+]+", row["minute"]) else None,
            )
            for row in csv.DictReader(file)
        ]


def paired(story: Story, truth: list[Record], actions: set[str], by_agent: bool) -> dict[Moment, Record | None]:
    """Each moment of these actions, with the record that it gets right. No record is credited twice."""
    names = {participant.iri: participant.name for participant in story.participants}
    moments = [moment for moment in story.moments if moment.action and moment.action.notation in actions]
    fits = nx.Graph(
        (moment, number)
        for moment in moments
        for number, record in enumerate(truth)
        if moment.action.notation == record.action and record.earliest <= moment.begin <= record.latest
        if not by_agent or record.is_by(names.get(moment.agent, ""))
    )
    pairs = nx.bipartite.maximum_matching(fits, [moment for moment in moments if moment in fits]) if fits else {}
    return {moment: truth[pairs[moment]] if moment in pairs else None for moment in moments}


def counted(story: Story, truth: list[Record], actions: set[str], by_agent: bool) -> Counter[str]:
    pairs = paired(story, truth, actions, by_agent)
    wanted = sum(record.action in actions for record in truth)
    return Counter(right=sum(map(bool, pairs.values())), claimed=len(pairs), wanted=wanted)


def figures(counts: Counter[str]) -> str:
    right, claimed, wanted = counts["right"], counts["claimed"], counts["wanted"]
    return (
        f"precision {right / max(claimed, 1):.3f}  recall {right / max(wanted, 1):.3f}  "
        f"F1 {2 * right / max(claimed + wanted, 1):.3f}  (n={wanted})"
    )
