"""Small invented matches, written post by post, for testing what becomes a fact."""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

import fourw
from tests.shapes import assert_conforms

START = datetime(2026, 3, 7, 15, tzinfo=UTC)
PLAYERS = ["Tomas Okoreh", "Luca Brandolin", "Marco Tessaly", "Viktor Halvorn", "Emil Sandvoll", "Rafael Quintéro"]
REMARKS = [
    "from close range", "after a quick break", "in front of the home end", "on a wet afternoon", "to loud cheers",
    "against the run of play", "out on the left", "with the bench on its feet", "as the rain comes down",
    "at the far end", "after long pressure", "in a tight game", "near the touchline", "with the crowd rising",
]  # fmt: skip


class Crowd:
    """Idle talk for 100 minutes, to which a test adds what it is about."""

    def __init__(self, chatter=600):
        self.random, self.posts = Random(5), []
        for number in range(chatter):
            name = self.random.choice(PLAYERS)
            text = self.random.choice(
                [
                    f"Watching Northport v Eastvale {self.remark()}",
                    f"I like how {name} moves {self.remark()}",
                    f"Such a calm match from {name.split()[1]} {self.remark()}",
                ]
            )
            self.add(number * 100 / chatter, text)

    def remark(self):
        return " ".join(self.random.sample(REMARKS, 2))

    def add(self, minute, text, author=None):
        self.posts.append((START + timedelta(minutes=minute), author or f"fan{len(self.posts)}", text))

    def say(self, minute, count, *wordings, author=None):
        """Have so many people post over 40 seconds, each in one of the wordings and with a remark of their own."""
        for number in range(count):
            self.add(minute + number / count / 1.5, wordings[number % len(wordings)].format(self.remark()), author)
        return self

    def goal(self, minute, scorer, score, count=30):
        return self.say(minute, count, f"GOAL! Northport {score} Eastvale ({scorer}) {{}}", f"{scorer} scores {{}}")

    def write(self, path, authors=True):
        rows = [("time", "author", "text"), *((time.isoformat(), who, text) for time, who, text in self.posts)]
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows if authors else (row[::2] for row in rows))
        return path

    def story(self, folder, authors=True, **options):
        story = fourw.build(self.write(folder / "posts.csv", authors), folder / "archive", **options).story
        assert_conforms(story)
        return story


def facts(story):
    """Each typed moment as (minute, action, agent's last name)."""
    names = {participant.iri: participant.name.split()[-1] for participant in story.participants}
    return [
        (int((moment.begin - START).total_seconds() // 60), moment.action.notation, names.get(moment.agent))
        for moment in story.moments
        if moment.action
    ]
