"""Find the incident in a topic: independent, factual posts from one short span that describe the same thing.

Talk flares for jokes, opinions and old news too. Those have no such posts, or only posts on what is already known.
"""

import re
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from fourw_tracking.background import Background
from fourw_tracking.claims.happening import Happening
from fourw_tracking.claims.sequence import period
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.topics import LOUD, Topic
from fourw_tracking.flare import TRACK_WINDOWS, cosine
from fourw_tracking.recent import Backing, Seen
from fourw_tracking.wording import any_of

FACTUAL = 0.7  # The quality of a post that can describe an incident.
PLAIN = 0.4  # That of one which only avoids opinion.
MANY = 8
ALIKE = 0.16  # The cosine of two posts on one incident.
SPAN = 1.5  # Windows between them.


class Incident(NamedTuple):
    """A topic, with the sampled posts that describe it, in time order, and how many voices those are."""

    topic: Topic
    backing: Backing
    posts: list[Seen]
    voices: int


def whole(topic: Topic) -> Incident:
    """A topic taken as it is, as the published detectors do."""
    backing = topic.backing()
    return Incident(topic, backing, backing.sample, len({seen.speaker for seen in backing.sample}))


class Sifter:
    """Keeps the topics that hold an incident which is not yet on the timeline."""

    def __init__(self, happenings: list[Happening], drafter: Drafter, background: Background) -> None:
        self.happenings, self.drafter, self.background = happenings, drafter, background
        self.begins = [happening.begin for happening in happenings]
        self.marks = [happening for happening in happenings if happening.rule.marks]
        self.window, language = drafter.choices.window, drafter.choices.language
        rules = {happening.rule.action: happening.rule for happening in happenings}
        self.words = {action: re.compile(any_of(rule.hints, language)) for action, rule in rules.items()}

    def incidents(self, topics: list[Topic]) -> list[Incident]:
        kept: list[tuple[Incident, dict[int, float]]] = []
        for incident in sorted(filter(None, map(self._incident, topics)), key=lambda i: i.posts[0].post.time):
            vector = self._vector([stem for seen in incident.posts for stem in seen.stems])
            if not any(self._repeats(incident, other, cosine(vector, known)) for other, known in kept[-10:]):
                kept.append((incident, vector))
        return [incident for incident, _ in kept]

    def _repeats(self, incident: Incident, earlier: Incident, likeness: float) -> bool:
        windows = (incident.posts[0].post.time - earlier.posts[0].post.time).total_seconds() / self.window
        return likeness > (ALIKE / 2 if windows <= SPAN else ALIKE if windows <= 3 else 2 * ALIKE)

    def _incident(self, topic: Topic) -> Incident | None:
        backing = topic.backing()
        quality = {seen.post.key: self.drafter.quality(seen) for seen in backing.sample}
        posts = [seen for seen in backing.sample if quality[seen.post.key] >= FACTUAL / 2 and self._is_news(seen)]
        vectors = [self._vector(seen.stems) for seen in posts]
        # The unexpected has none of the domain's words, so it needs many voices in their place.
        is_strange = not topic.concepts
        best: tuple[float, list[Seen]] = (0, [])
        for seed, vector in zip(posts, vectors, strict=True):
            if quality[seed.post.key] >= (PLAIN if is_strange else FACTUAL):
                near = [
                    seen
                    for seen, other in zip(posts, vectors, strict=True)
                    if abs((seen.post.time - seed.post.time).total_seconds()) <= SPAN * self.window
                    and cosine(vector, other) >= ALIKE
                ]
                weight = sum({seen.speaker: quality[seen.post.key] for seen in near}.values())
                best = max(best, (weight, near), key=lambda pair: pair[0])
        weight, near = best
        is_plain = all(quality[seen.post.key] < FACTUAL for seen in near)
        enough = weight >= (MANY * PLAIN if is_plain else 2 * FACTUAL)
        return Incident(topic, backing, near, len({seen.speaker for seen in near})) if enough else None

    def _is_news(self, seen: Seen) -> bool:
        """Whether a post is from while the story was on, and is about neither another contest nor a known happening."""
        time, roster = seen.post.time.timestamp(), self.drafter.roster
        if period(time, self.marks) != "on" or roster.resolver.sides.names_stranger(seen.left, seen.right):
            return False
        named = {who[-1] for who in roster.count({seen.spots: 1})}
        end = bisect_left(self.begins, time + self.window)
        for happening in self.happenings[max(end - 60, 0) : end]:
            rule, windows = happening.rule, (time - happening.begin) / self.window
            names_actor = any(name.last in named for name in [*happening.agents, *happening.patients])
            if names_actor and windows <= (TRACK_WINDOWS / 2 if rule.importance >= LOUD else 2):
                return False
            is_memorable = rule.importance >= LOUD and (names_actor or windows <= TRACK_WINDOWS / 2)
            if (is_memorable or windows <= 2) and self.words[rule.action].search(seen.line):
                return False
        return True

    def _vector(self, stems: list[int]) -> dict[int, float]:
        # Squaring lets the rare words decide, where the sides' names and tags are in every post.
        return dict(zip(stems, (self.background.icf(np.array(stems, np.uint32)) ** 2).tolist(), strict=True))
