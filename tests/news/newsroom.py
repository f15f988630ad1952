"""Small invented news stories, written post by post."""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

import fourw
from tests.shapes import assert_conforms

START = datetime(2026, 4, 9, 8, tzinfo=UTC)
OPENINGS = ["Thinking of", "My heart goes out to", "I feel for", "We are all with", "So worried for", "I hope for"]
SUBJECTS = ["the police", "the rescue crews", "the flood victims", "the injured", "the emergency workers"]
CLOSINGS = ["this morning", "as I wait", "from my desk", "like my neighbours", "so very much", "as we all do", "again"]


class Newsroom:
    """Six hours of sympathy, to which a test adds its reports."""

    def __init__(self, subjects=SUBJECTS):
        self.random, self.rows = Random(3), []
        for number in range(120):
            self.add(number * 3, " ".join(map(self.random.choice, (OPENINGS, subjects, CLOSINGS))))

    def add(self, minute, text, author=None, reply_to=""):
        """Returns the post's id."""
        number = str(1000 + len(self.rows))
        time = (START + timedelta(minutes=minute)).isoformat()
        self.rows.append((number, time, author or f"user{number}", text, reply_to))
        return number

    def say(self, minute, *texts, author=None):
        """Each text by another account, a minute apart. Returns the first one's id."""
        return [self.add(minute + place, text, author) for place, text in enumerate(texts)][0]  # noqa: RUF015

    def write(self, path):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "time", "author", "text", "in_reply_to_status_id"), *self.rows])
        return path

    def build(self, folder, **options):
        built = fourw.build(self.write(folder / "posts.csv"), folder / "archive", **options)
        assert_conforms(built.story)
        return built


def headlines(story):
    return [moment.headline for moment in story.moments]


def name(story, iri):
    return next(participant.name for participant in story.participants if participant.iri == iri)


def published(archive, folder):
    """Everything that an export with evidence gives away, in lower case."""
    archive.export(folder / "out.ttl", posts="evidence")
    return (folder / "out.ttl").read_text("utf-8").lower()
