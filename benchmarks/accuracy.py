"""How right the typed moments are, on football matches with records.

    python -m benchmarks.accuracy DATA

DATA/matches has a folder for each match with posts.csv.gz, truth.csv and, for the World Cup, participants.csv.
"""

import csv
import sys
import tempfile
from collections import Counter
from pathlib import Path

import polars as pl

import fourw
from benchmarks.records import ACTS, GOALS, MARKS, counted, figures, paired, records
from fourw_ontology.iris import fold
from fourw_ontology.story import Story

# No wording or threshold was set by looking at the posts or the errors of these.
HELD_OUT = {
    "2014-honduras-switzerland",
    "2014-netherlands-chile",
    "2015-swansea-bournemouth",
    "2017-west-ham-tottenham",
}
TASKS = {"who-did-what": (ACTS, True), "goals": (GOALS, True), "what-when": (ACTS | MARKS, False)}
BANDS = (0.6, 0.7, 0.8, 0.9, 1.01)


def built(match: Path, every: int = 1, **options) -> Story:
    """The story of a match's posts alone, or of every so many of them."""
    with tempfile.TemporaryDirectory() as folder:
        posts = Path(folder, "posts.csv")
        pl.read_csv(match / "posts.csv.gz", infer_schema=False).gather_every(every).write_csv(posts)
        return fourw.build(posts, Path(folder, "archive"), **options).story


def report(title: str, stories: dict[Path, Story]) -> None:
    groups = {"tuned on": lambda name: name not in HELD_OUT, "held out": HELD_OUT.__contains__, "all": bool}
    for group, belongs in groups.items():
        chosen = {match: story for match, story in stories.items() if belongs(match.name)}
        moments = sum(len(story.moments) for story in chosen.values()) / max(len(chosen), 1)
        print(f"{title}, {group}: {len(chosen)} matches, {moments:.1f} moments a match")
        for task, (actions, by_agent) in TASKS.items():
            counts = (counted(story, records(match), actions, by_agent) for match, story in chosen.items())
            print(f"  {task:13}{figures(sum(counts, Counter()))}")


def by_confidence(stories: list[tuple[Path, Story]]) -> None:
    pairs = [pair for match, story in stories for pair in paired(story, records(match), ACTS, True).items()]
    for low, high in zip((0, *BANDS), BANDS, strict=False):
        right = [bool(record) for moment, record in pairs if low <= moment.confidence < high]
        print(f"  confidence from {low:.1f}: {sum(right)} of {len(right)} right")


def details(stories: dict[Path, Story]) -> None:
    """Of the right moments, how many give a minute or a side, and how many of those are right."""
    counts = Counter()
    for match, story in stories.items():
        roster = match / "participants.csv"
        people = list(csv.DictReader(roster.read_text("utf-8").splitlines())) if roster.exists() else []
        for moment, record in paired(story, records(match), ACTS, True).items():
            given = {detail.name: detail.value for detail in moment.details}
            counts["moments"] += bool(record)
            if record and "minute" in given:
                counts["minute"] += 1
                counts["minute within 2"] += abs(given["minute"] + given.get("minute-added", 0) - record.minute) <= 2
            if record and "side" in given:
                counts["side"] += 1
                if team := next((row["team"] for row in people if row["name"] in record.agents), None):
                    counts["side checked"] += 1
                    counts["side right"] += not set(fold(team).split()).isdisjoint(fold(given["side"]).split())
    print("  " + ", ".join(f"{name} {count}" for name, count in counts.items()))


def main(data: Path) -> None:
    matches = sorted(path.parent for path in data.glob("matches/*/truth.csv"))
    full = {match: built(match) for match in matches}
    report("All posts", full)
    thin = {match: built(match, every=15) for match in matches if (match / "participants.csv").exists()}
    report("Every 15th post", thin)
    print("Precision by confidence, on both")
    by_confidence([*full.items(), *thin.items()])
    print("Details")
    details(full)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
