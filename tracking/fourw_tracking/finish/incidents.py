"""Find the incident in a topic: independent, factual posts from one short span that describe the same thing.

Talk flares for jokes, opinions and old news too. Those have no such posts, or only posts on what is already known.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fourw_tracking.bursts.background import Background
from fourw_tracking.bursts.flare import TRACK_WINDOWS, cosine
from fourw_tracking.bursts.topics import LOUD, Topic
from fourw_tracking.contest.sequence import period
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.moments.recent import Backing, Seen
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.moments.summarise.quality import TIMED
from fourw_tracking.names.spots import unmarked, words_of_spot
from fourw_tracking.text.copy_numbers import QUOTED
from fourw_tracking.text.patterns import any_of

QUOTED_BY_HAND = re.compile(QUOTED)  # Such a repost may be of a post from long before.

FACTUAL = 0.7  # The quality of a post that can describe an incident.
PLAIN = 0.4  # That of one which only avoids opinion.
ENOUGH = 1.4  # The summed quality of an incident's voices.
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
        found = [incident for topic in topics for incident in self._incidents_in(topic)]
        kept: list[tuple[Incident, list[dict[int, float]]]] = []
        for incident in sorted(found, key=lambda incident: incident.posts[0].post.time):
            vectors = [self._vector(seen.stems) for seen in incident.posts[:10]]
            if not any(
                self._repeats(incident, other, max(cosine(new, old) for new in vectors for old in known))
                for other, known in kept[-10:]
            ):
                kept.append((incident, vectors))
        return [incident for incident, _ in kept]

    def _repeats(self, incident: Incident, earlier: Incident, likeness: float) -> bool:
        windows = (incident.posts[0].post.time - earlier.posts[0].post.time).total_seconds() / self.window
        # Posts word one incident in many ways, so two that begin together are taken for one.
        return windows <= 1 or likeness > (ALIKE if windows <= SPAN else 2 * ALIKE if windows <= 3 else 3 * ALIKE)

    def _incidents_in(self, topic: Topic) -> Iterator[Incident]:
        """Gather the posts around each factual one, and take the weightiest groups that share no post."""
        backing = topic.backing()
        posts = [seen for seen in backing.sample if period(seen.post.time.timestamp(), self.marks) == "on"]
        posts = [seen for seen in posts if self.drafter.judge.at_most(seen.line, seen.asserted) >= FACTUAL / 2]
        quality = {seen.post.key: self.drafter.quality(seen) for seen in posts}
        posts = [seen for seen in posts if quality[seen.post.key] >= FACTUAL / 2 and self._is_news(seen)]
        if sum(quality[seen.post.key] for seen in posts) < ENOUGH - 1e-9:
            return
        vectors = [self._vector(seen.stems) for seen in posts]
        groups = []
        for seed, vector in zip(posts, vectors, strict=True):
            # The unexpected has none of the domain's words, so it needs many voices in their place.
            if quality[seed.post.key] >= (PLAIN if topic.is_outside else FACTUAL):
                near = [
                    seen
                    for seen, other in zip(posts, vectors, strict=True)
                    if abs((seen.post.time - seed.post.time).total_seconds()) <= SPAN * self.window
                    and cosine(vector, other) >= ALIKE
                ]
                groups.append(({seen.speaker: quality[seen.post.key] for seen in near}, near))
        used: set[str] = set()
        for voices, near in sorted(groups, key=lambda group: -sum(group[0].values())):
            factual = [seen for seen in near if quality[seen.post.key] >= FACTUAL]
            keys = {seen.post.key for seen in near}
            specific = [seen for seen in factual if self._is_specific(seen)]
            if sum(voices.values()) >= (ENOUGH if specific else MANY * PLAIN) and used.isdisjoint(keys):
                used |= keys
                # The flare may hold other talk too, which is no evidence of the incident.
                yield Incident(topic, replace(backing, sample=near), specific or factual or near, len(voices))

    def _is_specific(self, seen: Seen) -> bool:
        """Whether a post says who, or in which minute. Grumbles and jokes seldom do."""
        roster = self.drafter.roster
        named = (roster.participants.get(who) for who in roster.count({seen.spots: 1}))
        return bool(TIMED.search(seen.line)) or any(who and who.kind == "person" for who in named)

    def _is_news(self, seen: Seen) -> bool:
        """Whether a post is about neither another contest nor a known happening."""
        time, roster = seen.post.time.timestamp(), self.drafter.roster
        if roster.resolver.sides.names_stranger(seen.left, seen.right):
            return False
        if QUOTED_BY_HAND.search(seen.post.text):
            return False
        others, uses = roster.resolver.sides.others, roster.resolver.counts.spots
        if any((others[words_of_spot(spot)] - 2) * 20 > uses[unmarked(spot)] for spot in seen.spots.split()):
            return False
        named = {who[-1] for who in roster.count({seen.spots: 1})}
        end = bisect_left(self.begins, time + self.window)
        for happening in self.happenings[max(end - 60, 0) : end]:
            rule, windows = happening.rule, (time - happening.begin) / self.window
            names_actor = any(name.last in named for name in [*happening.agents, *happening.patients])
            if not rule.marks and rule.importance < LOUD and rule.alone and -0.5 <= windows <= SPAN:
                return False  # The same play, in other words.
            if names_actor and windows <= (TRACK_WINDOWS / 2 if rule.importance >= LOUD else 3):
                return False
            is_memorable = rule.importance >= LOUD and (names_actor or windows <= TRACK_WINDOWS / 2)
            if (is_memorable or windows <= 3.5) and self.words[rule.action].search(seen.line):
                return False
        return True

    def _vector(self, stems: list[int]) -> dict[int, float]:
        # Squaring lets the rare words decide, where the sides' names and tags are in every post.
        return dict(zip(stems, (self.background.icf(np.array(stems, np.uint32)) ** 2).tolist(), strict=True))
