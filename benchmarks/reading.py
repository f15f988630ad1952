"""CPU time and peak memory of reading, against a plain Python loop that only parses the same file.

    python benchmarks/reading.py FILE...            time these files
    python benchmarks/reading.py --posts N FILE...  lay their posts end to end until there are N, shuffled, as one CSV

Each run is a fresh process. Its time leaves out starting Python and importing Polars.
"""

import argparse
import csv
import gzip
import json
import resource
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl


def with_fourw(path):
    from fourw_tracking.inputs import read_posts

    return sum(chunk.height for chunk in read_posts(path).chunks())


def with_a_loop(path):
    """No relations, keys, sorting or repeats: the least that a script would do."""
    count = 0
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        for record in csv.DictReader(file) if ".csv" in path.suffixes else map(json.loads, file):
            if "time" in record:
                datetime.fromisoformat(record["time"])
            else:
                datetime.strptime(record["created_at"], "%a %b %d %H:%M:%S %z %Y")
            count += 1
    return count


def measure(way, path):
    begun = time.process_time()
    count = {"fourw": with_fourw, "loop": with_a_loop}[way](path)
    print(json.dumps([count, time.process_time() - begun, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))


def end_to_end(files, count, path):
    """Each lap has its own days and a word of its own, so no two posts are the same."""
    from fourw_tracking.inputs import read_posts

    posts = read_posts(files).posts.select("time", "text").sample(fraction=1, shuffle=True, seed=1)
    with path.open("wb") as file:
        for lap, done in enumerate(range(0, count, posts.height)):
            moved = (pl.col("time") + timedelta(days=lap)).dt.strftime("%Y-%m-%dT%H:%M:%SZ")
            posts.head(count - done).select(moved, pl.col("text") + f" lap{lap}").write_csv(
                file, include_header=not lap
            )


def run(*arguments):
    return subprocess.run([sys.executable, __file__, *arguments], check=True, stdout=subprocess.PIPE).stdout


def compare(path, runs):
    ours, loop = (min(json.loads(run("--way", way, path)) for _ in range(runs)) for way in ("fourw", "loop"))
    print(
        f"{path.name}: {ours[0]:,} posts, {ours[1]:.2f} CPU s, {ours[2]:.0f} MB; "
        f"{ours[1] / loop[1]:.2f} times the loop's {loop[1]:.2f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="CSV or JSON Lines with a time column, or X v1.1")
    parser.add_argument("--posts", type=int)
    parser.add_argument("--runs", type=int, default=3, help="the best of this many is shown")
    parser.add_argument("--way", help=argparse.SUPPRESS)
    parser.add_argument("--into", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.way:
        measure(options.way, options.files[0])
    elif options.into:
        end_to_end(options.files, options.posts, options.into)
    elif options.posts:
        with TemporaryDirectory() as folder:
            # Made in another process, because a child's peak memory starts from its parent's.
            run("--posts", str(options.posts), "--into", large := Path(folder) / "large.csv", *options.files)
            compare(large, options.runs)
    else:
        for file in options.files:
            compare(file, options.runs)
