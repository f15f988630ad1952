"""Compare our attribute profiles with the reference implementation's, blind.

    profiles.py sheet     print 200 definition sentences, each with two profiles in an order that hides whose they are
    profiles.py score     count each system's errors from profiles-labels.csv

The sentences come from the half of the data that the grammar was not tuned on. Values are lower-cased, as the
reference's are, and dates of birth and death are left out, because only some of its profiles have them.
"""

import csv
import gzip
import hashlib
import json
import random
import sys
from collections import Counter
from pathlib import Path

from fourw_understanding.profiles.facts import profile

HERE = Path(__file__).resolve().parent
DEFINITIONS = HERE.parents[1] / "shared/data/thesis/definitions.jsonl.gz"


def sample():
    """Each row, with the order in which the two systems are shown."""
    with gzip.open(DEFINITIONS, "rt", encoding="utf-8") as file:
        rows = {row["title"]: row for row in map(json.loads, file)}
    held_out = [rows[title] for title in sorted(rows) if hashlib.sha256(title.encode()).digest()[0] % 2]
    shuffler = random.Random(6)
    return [(row, shuffler.sample(["fourw", "reference"], 2)) for row in shuffler.sample(held_out, 200)]


def sheet():
    for number, (row, order) in enumerate(sample(), 1):
        pairs = {
            "fourw": {(fact.name, fact.value.lower()) for fact in profile(row["sentence"])},
            "reference": {(name, value) for name, values in row["attributes"].items() for value in values},
        }
        shown = [{pair for pair in pairs[system] if not pair[0].startswith(("born", "died"))} for system in order]
        print(number, row["sentence"])
        for label, lines in (("both", shown[0] & shown[1]), ("A", shown[0] - shown[1]), ("B", shown[1] - shown[0])):
            if lines:
                print(f"  {label}:", "; ".join(f"{name}={value}" for name, value in sorted(lines)))


def score():
    orders = [order for _, order in sample()]
    errors, faulty = Counter(), Counter()
    with (HERE / "profiles-labels.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            for column, system in zip("AB", orders[int(row["number"]) - 1], strict=True):
                errors[system] += int(row[column])
                faulty[system] += int(row[column]) > 0
    for system in sorted(errors):
        print(f"{system}: {errors[system]} errors, in {faulty[system]} of {len(orders)} profiles")


if __name__ == "__main__":
    {"sheet": sheet, "score": score}[sys.argv[1]]()
