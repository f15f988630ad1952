"""How many corrections outlive a rebuild without a tenth of the posts, and what making one costs.

Usage: python benchmarks/corrections.py POSTS.csv...
"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import polars as pl

from fourw.building import build
from fourw_kg.corrections.corrector import Corrector


def measure(file: str, folder: Path) -> str:
    start = time.process_time()
    built = build(file, folder / "archive", name="story")
    building, correct, costs = time.process_time() - start, Corrector(built.folder), []
    for moment in built.story.moments:
        start = time.process_time()
        correct.confirm(moment)
        costs.append(time.process_time() - start)
    pl.read_csv(file, infer_schema=False).sample(fraction=0.9, seed=1).write_csv(folder / "fewer.csv")
    after = {m.iri: m for m in build(folder / "fewer.csv", built.path, name="story").story.moments}
    rows = []
    for old, row in zip(built.story.moments, correct.history(), strict=True):
        near = [m for m in after.values() if abs(m.begin - old.begin).total_seconds() <= 120]
        remains = any((m.action, m.agent) == (old.action, old.agent) and m.status != "confirmed" for m in near)
        rows.append((bool(old.action), not row.problem, bool(row.problem) and remains))
    table = pl.DataFrame(rows, ["typed", "applied", "missed"], orient="row")
    counts = table.group_by("typed").agg(pl.len(), pl.sum("applied", "missed")).sort("typed")
    held = sum(moment.status == "held" for moment in after.values())
    return f"{counts.rows(named=True)}; {held} held; a correction costs {median(costs) / building:.3f} of the build"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with TemporaryDirectory() as scratch:
            print(name, measure(name, Path(scratch)), flush=True)
