"""Merge the streams' flares into one timeline, and give each to the happening that caused it, if there is one."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

from fourw_tracking.bursts.flare import JOIN_WINDOWS, TRACK_WINDOWS, Flare
from fourw_tracking.moments.recent import Backing
from fourw_tracking.moments.rush.happening import Happening

LOUD = 0.6  # Whatever flares just after an action this important is the reaction to it.


@dataclass(eq=False)
class Topic:
    """Flares that are about one thing."""

    detected: float
    concepts: set[str] = field(default_factory=set)
    keywords: dict[int, float] = field(default_factory=dict)
    parts: list[Backing] = field(default_factory=list)
    is_outside: bool = False  # Whether it flared outside the concepts' streams too.

    def take(self, flare: Flare, backing: Backing) -> None:
        self.concepts |= {flare.concept} if flare.concept else set()
        for stem, burst in flare.keywords.items():
            self.keywords[stem] = max(burst, self.keywords.get(stem, 0))
        self.parts.append(backing)
        self.is_outside |= flare.concept is None

    def backing(self) -> Backing:
        named = {row: spots for part in self.parts for row, spots in part.named.items()}
        sample = {seen.post.key: seen for part in self.parts for seen in part.sample}
        return Backing(
            min(part.first for part in self.parts),
            max(part.last for part in self.parts),
            named,
            {account for part in self.parts for account in part.accounts},
            sorted(sample.values(), key=lambda seen: (seen.post.time, seen.post.key)),
            all(part.is_settled for part in self.parts),
        )


def merged(flares: list[tuple[Flare, Backing]], window: int, by_content: bool) -> list[Topic]:
    """The thesis merges whatever flares together. `by_content` also asks for a shared keyword or post."""
    topics: list[Topic] = []
    for flare, backing in sorted(flares, key=lambda pair: (pair[0].detected, pair[0].concept or "")):
        for topic in reversed(topics[-20:]):
            windows = (flare.detected - topic.detected) / window
            shares_word = not topic.keywords.keys().isdisjoint(flare.keywords)
            shares_posts = any(overlap(backing, part) > 0.2 for part in topic.parts)
            related = (shares_posts and windows <= TRACK_WINDOWS) or (shares_word and windows <= 2 * JOIN_WINDOWS)
            if related if by_content else windows <= JOIN_WINDOWS:
                break
        else:
            topics.append(topic := Topic(flare.detected))
        topic.take(flare, backing)
    return topics


def overlap(first: Backing, second: Backing) -> float:
    return len(first.named.keys() & second.named.keys()) / min(len(first.named), len(second.named))


def explained(
    flares: list[tuple[Flare, Backing]], happenings: list[Happening], window: int
) -> tuple[dict[Happening, Topic], list[tuple[Flare, Backing]]]:
    """Each happening's own flares, and the flares that are no happening's, not even as an echo."""
    topics = {happening: Topic(happening.begin) for happening in happenings}
    begins = [happening.begin for happening in happenings]
    left = []
    for flare, backing in flares:
        span = (flare.detected - TRACK_WINDOWS * window, flare.detected + window)
        near = happenings[bisect_left(begins, span[0]) : bisect_left(begins, span[1])]
        shares = Counter({happening: overlap(backing, happening.backing) for happening in near})
        cause = next((happening for happening, share in shares.most_common(1) if share >= 0.2), None)
        if cause and flare.detected - cause.begin <= 3 * window:
            topics[cause].take(flare, backing)
        elif not cause and not any(
            h.rule.importance >= LOUD and 0 <= flare.detected - h.begin <= 2.5 * window for h in near
        ):
            left.append((flare, backing))
    return topics, left
