"""The reader's part of the Track step: shortlist posts, read them, group their claims, and see which are backed."""

from bisect import bisect_left
from collections import deque

import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.group import Grouper
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.report import Rarity, Report, Text
from fourw_tracking.moments.shortlist import Shortlist
from fourw_tracking.moments.support import Support
from fourw_tracking.moments.trickle import Trickle

MOST_TEXTS = 50_000  # Kept for learning who is who.
LEAST_CERTAINTY = 0.3
HOUR = 3600


class Findings:
    """`texts` are the latest that name someone or are by one of the user's sources."""

    def __init__(self, choices: Choices, recent: Recent) -> None:
        self.choices, self.shortlist = choices, Shortlist(choices, recent)
        self.grouper, self.rarity, self.support = Grouper(), Rarity(), Support()
        self.texts: deque[Text] = deque(maxlen=MOST_TEXTS)
        self._times: list[float] = []  # Of the reports.

    def feed(self, posts: pl.DataFrame, row: int) -> None:
        """Take the next weighed posts, of which the first has this row in the story."""
        for text in self.shortlist.read(posts, row) if self.choices.reader else ():
            self.rarity.add(text.terms)
            if text.reading.names or text.source:
                self.texts.append(text)
            for claim in () if self.choices.plain else text.reading.claims:
                if claim.certainty >= LEAST_CERTAINTY:
                    self.grouper.add(Report(text, claim, self.rarity))
                    self._times.append(text.time)

    def found(self) -> list[Finding]:
        self._times.sort()
        shared = (
            each.reports for each in self.grouper.candidates if len(each.reports) > 1 or each.reports[0].text.source
        )
        return [
            finding for reports in shared for finding in Trickle(reports, self._needed, self.choices.window).findings()
        ]

    def forget_before(self, time: float) -> None:
        self.grouper.forget_before(time)
        del self._times[: bisect_left(self._times, time)]
        while self.texts and self.texts[0].time < time:
            self.texts.popleft()

    def _needed(self, time: float) -> float:
        """By the reports of the hour around this time, so that a story's length does not matter."""
        return self.support.needed(
            bisect_left(self._times, time + HOUR / 2) - bisect_left(self._times, time - HOUR / 2)
        )
