"""Write the moments of news stories for blind labelling, and score the labels.

python benchmarks/news.py sheets OUT FILE...   # one CSV of moments a file, with nothing that hints at their worth
python benchmarks/news.py score LABELS...      # the same files, with the columns of news-labelling.md filled in
python benchmarks/news.py speed FILE...        # all the files as one story, and then ten times their posts
"""

import csv
import sys
import time
from pathlib import Path

import polars as pl

from fourw.pipeline import analyse
from fourw_tracking.reading import read_posts

LABELS = ("label", "agent_right", "action_right", "places_right")


def sheet(file: Path, out: Path) -> None:
    name = file.name.split(".")[0]
    story = analyse(read_posts([file]).posts, name, {})
    print(f"{name}: {story.domain}, {len(story.moments)} moments")
    names = {participant.iri: participant.name for participant in story.participants}
    with (out / f"{name}.csv").open("w", newline="", encoding="utf-8") as stream:
        rows = csv.writer(stream)
        rows.writerow(("number", "time", "headline", "summary", "action", "agent", "patient", "places", *LABELS))
        for number, m in enumerate(story.moments, 1):
            who = (names.get(iri or "", "") for iri in (m.agent, m.patient))
            places = "; ".join(names[place] for place in m.places)
            action = m.action.label if m.action else ""
            rows.writerow((number, f"{m.begin:%Y-%m-%d %H:%M}", m.headline, m.summary, action, *who, places))


def speed(files: list[Path]) -> None:
    began = time.process_time()
    posts = read_posts(files).posts
    reading = time.process_time() - began
    # Each copy opens with another word, so that it is a new text.
    copies = (posts.with_columns(pl.col("key") + word, text=f"{word}z " + pl.col("text")) for word in "abcdefghij")
    for table in (posts, pl.concat(copies).sort("time", "key")):
        began = time.process_time()
        analyse(table, "speed", {})
        taken = time.process_time() - began
        print(f"{table.height:,} posts: {taken:.1f} CPU s, {taken / reading:.1f} times the reading of the files")


def score(files: list[Path]) -> None:
    every: list[dict[str, str]] = []
    for file in files:
        with file.open(newline="", encoding="utf-8") as stream:
            rows = list(csv.DictReader(stream))
        print(file.stem, shares(rows))
        every += rows
    print("all", shares(every))


def shares(rows: list[dict[str, str]]) -> str:
    def share(column: str, value: str) -> str:
        given = [row[column] for row in rows if row[column]]
        return f"{given.count(value)}/{len(given)}"

    kinds = (f"{kind} {share('label', kind)}" for kind in ("newsworthy", "redundant", "subjective", "noise"))
    return ", ".join([*kinds, *(f"{column} {share(column, 'yes')}" for column in LABELS[1:])])


if __name__ == "__main__":
    task, *paths = sys.argv[1:]
    if task == "score":
        score([*map(Path, paths)])
    elif task == "speed":
        speed([*map(Path, paths)])
    else:
        for path in paths[1:]:
            sheet(Path(path), Path(paths[0]))
