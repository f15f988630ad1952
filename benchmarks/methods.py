"""Compare the detectors, or the summarisers, on football matches with records.

python -m benchmarks.methods detectors|summarisers DATA
"""

import re
import sys
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

import networkx as nx

from benchmarks.accuracy import built
from benchmarks.peaks import Peaks
from benchmarks.records import ACTS, Record, counted, records
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_ontology.story import Story
from fourw_tracking.bursts.detectors import DETECTORS
from fourw_tracking.moments.summarise.registry import SUMMARISERS

METHODS = {
    "Volume peaks": {"plain": True, "detector": "peaks"},
    "ELD": {"plain": True, "detector": "eld"},
    "SEER": {"plain": True},
    "Default": {},
}
# By the last word of an action's notation, the words from which a reader would learn of it.
TELLING = {
    "goal": r"go+a*l|scor|equali|lead|finish|\bnet|\b\d ?- ?\d\b",
    "card": r"card|book|yellow|\bred\b|sent off",
    "substitution": r"\bsub|replac|change|\b(on|off|in|out)\b",
}


def tells(moment: Moment, record: Record) -> bool:
    """Whether the summary names the record's player with a word for what they did."""
    words = set(re.findall(r"\w+", fold(moment.summary)))
    is_named = any(fold(agent).split()[-1] in words for agent in record.agents)
    return is_named and bool(re.search(TELLING[record.action.split("-")[-1]], moment.summary.lower()))


def detected(story: Story, truth: list[Record]) -> Counter[str]:
    """A moment is on time if it begins in the window of a record that no other moment has taken."""
    near = [
        (moment, n) for moment in story.moments for n, r in enumerate(truth) if r.earliest <= moment.begin <= r.latest
    ]
    acts = [(moment, number) for moment, number in near if truth[number].action in ACTS]
    return Counter(
        matches=1,
        moments=len(story.moments),
        records=len(truth),
        on_time=len(nx.bipartite.maximum_matching(nx.Graph(near), {moment for moment, _ in near})) // 2,
        told=len({number for moment, number in acts if tells(moment, truth[number])}),
    ) + counted(story, truth, ACTS, True)


def repetition(story: Story) -> Counter[str]:
    """How many of the summaries' words are said twice, within a summary and in the one before it."""
    counts, before = Counter(), set()
    for moment in story.moments:
        quotes = [set(re.findall(r"\w{4,}", quote.lower())) for quote in re.findall("“(.*?)”", moment.summary)]
        words = set().union(*quotes)
        counts.update(words=sum(map(len, quotes)), letters=len(moment.summary), echoed=len(words & before))
        counts.update(repeated=sum(len(first & second) for first, second in combinations(quotes, 2)))
        before = words
    return counts


def measured(data: Path, **options) -> Counter[str]:
    counts, began = Counter(), time.process_time()
    for truth in sorted(data.glob("matches/*/truth.csv")):
        story = built(truth.parent, **options)
        counts += detected(story, records(truth.parent)) + repetition(story)
    return counts + Counter(seconds=round(time.process_time() - began))


def row(*cells) -> None:
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def detectors(data: Path) -> None:
    DETECTORS["peaks"] = Peaks
    row("Method", "Moments a match", "Precision", "Recall", "F1", "Readable recall", "Who-did-what F1", "CPU seconds")
    row(*["---"] * 8)
    for name, options in METHODS.items():
        n = measured(data, **options)
        timing = [n["on_time"] / total for total in (n["moments"], n["records"], (n["moments"] + n["records"]) / 2)]
        typed = 2 * n["right"] / (n["claimed"] + n["wanted"])
        row(name, n["moments"] // n["matches"], *timing, n["told"] / n["wanted"], typed, n["seconds"])


def summarisers(data: Path) -> None:
    row("Summariser", "Readable recall", "With `--plain`", "Repeats itself", "Repeats the last", "Characters")
    row(*["---"] * 6)
    for name in SUMMARISERS:
        n, plain = (measured(data, summariser=name, plain=plain) for plain in (False, True))
        shares = (f"{n[kind] / n['words']:.1%}" for kind in ("repeated", "echoed"))
        row(name.upper(), n["told"] / n["wanted"], plain["told"] / n["wanted"], *shares, n["letters"] // n["moments"])


if __name__ == "__main__":
    tables = {"detectors": detectors, "summarisers": summarisers}
    tables[sys.argv[1]](Path(sys.argv[2])) if len(sys.argv) == 3 and sys.argv[1] in tables else sys.exit(__doc__)
