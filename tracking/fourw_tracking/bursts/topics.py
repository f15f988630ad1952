"""Merge the streams' flares into one timeline, and give each to the moment that caused it, if there is one."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field

from fourw_tracking.bursts.flare import JOIN_WINDOWS, TRACK_WINDOWS, Flare
from fourw_tracking.moments.recent import Backing

SHARED = 0.2  # Two sets of posts are about one thing if they share this much of the smaller.


@dataclass(eq=False)
class Topic:
    """Flares that are about one thing."""

    detected: float
    concepts: set[str] = field(default_factory=set)
    keywords: dict[int, float] = field(default_factory=dict)
    parts: list[Backing] = field(default_factory=list)

    def take(self, flare: Flare, backing: Backing) -> None:
        self.concepts |= {flare.concept} if flare.concept else set()
        for stem, burst in flare.keywords.items():
            self.keywords[stem] = max(burst, self.keywords.get(stem, 0))
        self.parts.append(backing)

    def backing(self) -> Backing:
        named = {row: spans for part in self.parts for row, spans in part.named.items()}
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
            shares_posts = any(overlap(backing, part) > SHARED for part in topic.parts)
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
    flares: list[tuple[Flare, Backing]], backings: Mapping[object, Backing], window: int
) -> tuple[dict[object, Topic], list[tuple[Flare, Backing]]]:
    """The flares of whatever has each backing, and the flares that are nothing's, not even as an echo."""
    causes = sorted(backings, key=lambda cause: backings[cause].first)
    begins = [backings[cause].first for cause in causes]
    topics, left = {cause: Topic(backings[cause].first) for cause in causes}, []
    for flare, backing in flares:
        span = (flare.detected - TRACK_WINDOWS * window, flare.detected + window)
        near = causes[bisect_left(begins, span[0]) : bisect_left(begins, span[1])]
        found = [cause for cause in near if overlap(backing, backings[cause]) >= SHARED]
        cause = max(found, key=lambda cause: overlap(backing, backings[cause]), default=None)
        if not cause:
            left.append((flare, backing))
        elif flare.detected - backings[cause].first <= 3 * window:
            topics[cause].take(flare, backing)
    return topics, left
