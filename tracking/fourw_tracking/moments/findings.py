"""The reader's part of the Track step: shortlist posts, read them, group their claims, and see which are backed."""

from bisect import bisect_left, insort
from collections import deque
from dataclasses import replace

import numpy as np
import polars as pl

from fourw_ontology.claim import ROLES, Claim, Reading, Span
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.group import Grouper
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.report import Rarity, Report, Text
from fourw_tracking.moments.shortlist import Shortlist
from fourw_tracking.moments.support import Support
from fourw_tracking.moments.trickle import Trickle
from fourw_tracking.text.extract import Patterns

MOST_TEXTS = 50_000  # Kept for learning who is who.
LEAST_CERTAINTY = 0.3
LEAST_UNEXPECTED = 2.1  # Three voices. Where patterns find what matters, two that agree are only chatting.
HOUR = 3600


class Findings:
    """`texts` are the latest that name someone or are by one of the user's sources."""

    def __init__(self, choices: Choices, recent: Recent) -> None:
        self.choices, self.recent, self.shortlist = choices, recent, Shortlist(choices)
        self.grouper, self.rarity = Grouper(), Rarity()
        self.support = Support(minimum=LEAST_UNEXPECTED) if choices.is_patterned else Support()
        self.patterns = Patterns(choices.domain, choices.language)
        self.texts: deque[Text] = deque(maxlen=MOST_TEXTS)
        self._times: list[float] = []  # Of the reports.

    def feed(self, posts: pl.DataFrame, row: int) -> list[Text]:
        """Take the next weighed posts, of which the first has this row in the story, and give those that were read."""
        if not (reader := self.choices.reader) or not (texts := self.shortlist.choose(posts, row)):
            return []
        seen = self.recent.seen(np.array([text.row for text in texts], np.int64))
        # A fast domain's patterns have read every post already, but one post by a source needs no rush.
        matched = [text for text in texts if self.choices.domain.slow or text.source]
        by_patterns = dict(zip(matched, self.patterns.read([text.words for text in matched]), strict=True))
        for text, each, reading in zip(texts, seen, reader.read([text.words for text in texts]), strict=True):
            text.seen, text.reading = each, overruled(reading, by_patterns.get(text, Reading()))
            self.rarity.add(text.terms)
            if reading.names or text.source:
                self.texts.append(text)
            for claim in () if self.choices.plain else text.reading.claims:
                if claim.certainty >= LEAST_CERTAINTY:
                    self.grouper.add(Report(text, claim, self.rarity))
                    insort(self._times, text.time)
        return texts

    def found(self) -> list[Finding]:
        shared = (c.reports for c in self.grouper.candidates if len(c.reports) > 1 or c.reports[0].text.source)
        return [each for reports in shared for each in Trickle(reports, self._needed, self.choices.window).findings()]

    def forget_before(self, time: float) -> None:
        self.grouper.forget_before(time)
        del self._times[: bisect_left(self._times, time)]
        while self.texts and self.texts[0].time < time:
            self.texts.popleft()

    def _needed(self, time: float) -> float:
        """By the reports of the hour around this time, so that a story's length does not matter."""
        first, last = (bisect_left(self._times, time + way * HOUR / 2) for way in (-1, 1))
        return self.support.needed(last - first)


def overruled(reading: Reading, by_patterns: Reading) -> Reading:
    """A domain's pattern wins where both read the same words. The reader fills in the roles that it leaves open."""
    claims = list(reading.claims)
    for claim in by_patterns.claims:
        same = [each for each in claims if overlap(each.trigger, claim.trigger)]
        claims = [filled_in(claim, same[0]) if same else claim, *(each for each in claims if each not in same)]
    return replace(reading, claims=tuple(claims)) if by_patterns.claims else reading


def filled_in(claim: Claim, read: Claim) -> Claim:
    roles = {}
    for role in ROLES:
        ours, theirs = getattr(claim, role), getattr(read, role)
        roles[role] = theirs if not ours or (role != "figure" and theirs and overlap(ours, theirs)) else ours
    return replace(claim, trigger=claim.trigger._replace(vector=read.trigger.vector), mode=read.mode, **roles)


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
