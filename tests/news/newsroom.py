"""Small invented news stories, written post by post."""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

import fourw
from tests.shapes import assert_conforms

START = datetime(2026, 4, 9, 8, tzinfo=UTC)
OPENINGS = ["Thinking of", "My heart goes out to", "I feel for", "We are all with", "So worried for", "I hope for"]
SUBJECTS = ["the police", "the rescue crews", "the flood victims", "the injured", "the emergency workers"]
POLITICS = ["the minister", "the government", "our parliament", "the party", "all voters"]
CLOSINGS = ["this morning", "as I wait", "from my desk", "like my neighbours", "so very much", "as we all do", "again"]

EVACUATION = (
    "The harbour museum has been evacuated",
    "Harbour museum evacuated as the water rises",
    "BREAKING: harbour museum is evacuated",
    "The harbour museum was evacuated a few minutes ago",
    "Harbour museum evacuated, visitors waiting in the street",
    "Just in: the harbour museum has now been evacuated because of the flood",
)
BRIDGE = (
    "The old railway bridge has collapsed into the river",
    "BREAKING: railway bridge collapses near the weir",
    "The railway bridge collapsed at dawn",
    "Railway bridge has collapsed, blocking barges",
    "Railway bridge collapses after a night of rain",
    "Just in: the railway bridge has collapsed",
)
THREE_DEAD = (
    "At least 3 people dead after floods in Leeds",
    "BREAKING: at least three killed in Leeds flooding",
    "Flood leaves at least 3 dead in Leeds, with more rain due",
    "At least three people have died in the floods in Leeds",
    "At least 3 killed in floods in Leeds this morning",
    "Floods in Leeds: at least 3 people are dead",
)
FIVE_DEAD = (
    "Five people have died in the floods in Leeds, police say",
    "Police say 5 dead in Leeds floods",
    "Leeds flood death toll rises to 5, police say",
    "5 people killed in Leeds flooding, according to police",
    "Police: five people now dead after floods in Leeds",
    "UPDATE: 5 dead in the Leeds flood, say police",
)


class Newsroom:
    """Six hours of sympathy for the subjects, if there are any, to which a test adds its reports."""

    def __init__(self, subjects=SUBJECTS):
        self.random, self.rows = Random(3), []
        for number in range(120 if subjects else 0):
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
    return iri and next(participant.name for participant in story.participants if participant.iri == iri)


def parts(story, moment):
    """Its action, agent and patient, in lower case."""
    agent, patient = (name(story, iri) for iri in (moment.agent, moment.patient))
    return moment.action.notation, agent and agent.lower(), patient and patient.lower()


def details(moment):
    return {detail.name: detail.value for detail in moment.details}


def begun(moment):
    """The minute of the story at which it is dated."""
    return (moment.begin - START) / timedelta(minutes=1)


def at(story, start):
    """The only moment that began in the quarter of an hour from this minute."""
    found = [moment for moment in story.moments if start <= begun(moment) < start + 15]
    assert len(found) == 1, headlines(story)
    return found[0]


def published(archive, folder):
    """Everything that an export with evidence gives away, in lower case."""
    archive.export(folder / "out.ttl", posts="evidence")
    return (folder / "out.ttl").read_text("utf-8").lower()
