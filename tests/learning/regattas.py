"""Invented regattas to learn from. The same things happen in each, to the same star and to a sailor of its own."""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

STAR = "Velloran"
SAILORS = ["Okandu", "Brissel", "Tarnov", "Quillet", "Mazzori"]
INCIDENTS = [
    [
        "{} capsizes and the hull is under",
        "{} capsized, with the mast and the hull in a wave",
        "the mast is down on {}",
    ],
    ["the jury shows {} a black flag", "a protest and a black flag for {}", "the jury hears a protest against {}"],
    ["{} rounds the buoy with the spinnaker up", "a torn spinnaker at the buoy for {}", "the buoy is near for {}"],
]
LEADS = [f"{{}} overtakes {STAR}"]
WINS = ["{} wins the regatta", "{} has won the regatta"]
CHATTER = ["i love a day with {}", "wow what a time for {}", "lol people think {} is good", "omg i hope {} is happy"]
GRUMBLES = ["{} is a fraud", "that should've been {}"]
FILLER = """
quickly slowly sadly happily nearly barely clearly truly simply badly calmly quietly loudly openly rarely largely
partly mostly fairly highly deeply widely closely directly easily exactly finally firmly gently
""".split()  # noqa: SIM905


def regatta(folder, number):
    random, start, posts = Random(number), datetime(2026, 5, 1 + number, 10, tzinfo=UTC), []

    def post(minute, wordings, name):
        text = f"{random.choice(wordings).format(name)}, {' '.join(random.sample(FILLER, 4))}"
        posts.append(((start + timedelta(minutes=minute)).isoformat(), text))

    for count in range(400):
        post(count / 10, CHATTER, random.choice([STAR, SAILORS[number]]))
    for count in range(300):
        post(count / 8, GRUMBLES, STAR)
    for order, wordings in enumerate(INCIDENTS):
        for count in range(60):
            post(10 + 10 * order + count / 60, wordings, STAR if order == 0 else SAILORS[number])
    for minute, reports, voices in ((5, LEADS, 4), (38, WINS, 20)):
        for count in range(voices):
            post(minute + count / 60, reports, SAILORS[number])
    path = folder / f"regatta-{number}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("time", "text"), *posts])
    return path
