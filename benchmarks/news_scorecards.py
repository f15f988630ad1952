"""Learn the scorecards that tell news from chatter and a repeat from a new report, and check them on unseen stories.

    python benchmarks/news_scorecards.py DATA

DATA holds news/ and past-events/. news-labels.csv is model-labelled. Each row is a finding, given by the checksums of
its most typical sentences. Findings that make the same report share a number, and those that make none have 0.
The check leaves out each story in turn, and counts what the others' scorecards keep of it.
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np

from fourw.choosing import choose
from fourw.pipeline import spread, track
from fourw.recipe import Recipe
from fourw_tracking.choices import SAMPLE, Choices
from fourw_tracking.names.identities import Identities
from fourw_tracking.reading import read_posts
from fourw_tracking.reports import repeats, worth
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import Sayings
from fourw_tracking.reports.people import People
from fourw_tracking.reports.scorecards import FILE, Signs, chance
from fourw_tracking.reports.screen import Screen
from fourw_tracking.reports.statements import statements_of, texts_of
from fourw_tracking.reports.story import candidates

SHRINKAGE = 0.3  # The penalty on the squares of the points.
MOST_WEIGHT = 60  # No story counts for more findings than this.

Examples = list[tuple[Signs, bool]]


@dataclass
class Labelled:
    choices: Choices
    said: Sayings
    signs: dict[Finding, Signs]  # Of the sound findings.
    due: set[Finding]
    reports: dict[Finding, int]

    def examples(self) -> dict[str, Examples]:
        """The signs that each scorecard would see if every earlier answer were right."""
        record, seen = repeats.Record(self.said, self.choices, {}), []
        for found in filter(self.reports.get, self.signs):
            original = next((each for each in record.kept if self.reports[each] == self.reports[found]), None)
            if closest := record.closest(found):
                seen.append((record.signs(found, closest), original is not None))
            record.add(found, original)
        news = [(self.signs[found], report > 0) for found, report in self.reports.items() if not found.is_typed]
        return {"news": news, "repeat": seen}

    def check(self, cards: dict[str, Signs]) -> Counter[str]:
        record = repeats.Record(self.said, self.choices, cards["repeat"])
        for found, signs in self.signs.items():
            if found in self.due or chance(signs, cards["news"]) >= worth.LIKELY:
                record.add(found, record.original(found))
        kept = [self.reports[found] for found in record.kept if found in self.reports]
        new, noise = len({*kept} - {0}), kept.count(0)
        return Counter(new=new, noise=noise, repeats=len(kept) - new - noise, of=len({*self.reports.values()} - {0}))


def labelled(file: Path, labels: dict[str, int]) -> Labelled:
    posts = read_posts([file]).posts
    choices = choose(spread(posts, SAMPLE), Recipe.from_dict({}))
    tracked = track(posts, choices)
    statements = statements_of(texts_of(tracked.texts), choices)
    people = People(Identities(tracked.resolver, set()), [each.line for each in statements], choices.geography)
    reporter, every = candidates(statements, choices, people, Screen(choices, people))
    said = reporter.said
    judge, reports = worth.Worth(choices, people, said), {}
    signs = {found: judge.signs(found) for found in every if judge.is_sound(found)}
    for found in signs:
        sums = (f"{crc32(statement.sentence.body.encode()):08x}" for statement in found.typical[:3])
        if (report := next((labels[each] for each in sums if each in labels), None)) is not None:
            reports[found] = report
    return Labelled(choices, said, signs, set(filter(judge.is_due, signs)), reports)


def fitted(stories: list[Examples]) -> dict[str, float]:
    """Logistic regression, by Newton's method."""
    rows = [(signs, answer, min(1, MOST_WEIGHT / len(story))) for story in stories for signs, answer in story]
    x = np.array([[1, *signs.values()] for signs, _, _ in rows], float)
    y, weight = np.array([row[1:] for row in rows], float).T
    points, penalty = np.zeros(x.shape[1]), SHRINKAGE * np.diag([0.0] + [1.0] * (x.shape[1] - 1))
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ points))
        points += np.linalg.solve(
            (x.T * weight * p * (1 - p)) @ x + penalty, x.T @ (weight * (y - p)) - penalty @ points
        )
    return dict(zip(["start", *rows[0][0]], points.round(1).tolist(), strict=True))


def read(data: Path) -> dict[str, Labelled]:
    labels: defaultdict[str, dict[str, int]] = defaultdict(dict)
    with Path(__file__).with_name("news-labels.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    for place in (2, 1, 0):  # A sentence takes the label of the finding that it is most typical of.
        for row in rows:
            labels[row["story"]] |= dict.fromkeys(row["sentences"].split()[place : place + 1], int(row["report"]))
    return {name: labelled(next(data.glob(f"**/{name}*.gz")), own) for name, own in labels.items()}


def main(stories: dict[str, Labelled]) -> None:
    examples = {name: story.examples() for name, story in stories.items()}

    def cards(without: str) -> dict[str, Signs]:
        return {
            card: fitted([each[card] for name, each in examples.items() if name != without])
            for card in ("news", "repeat")
        }

    total: Counter[str] = Counter()
    for name, story in stories.items():
        total += (counts := story.check(cards(name)))
        print(name, dict(counts))
    print("all", dict(total))
    text = FILE.read_text("utf-8")
    for card, points in cards("").items():
        before, heading, rest = text.partition(f"[{card}]")
        for sign, value in points.items():
            rest = re.sub(rf"(?m)^{sign} = \S+", f"{sign} = {value + 0}", rest, count=1)
        text = before + heading + rest
    FILE.write_text(text, "utf-8")


if __name__ == "__main__":
    main(read(Path(sys.argv[1])))
