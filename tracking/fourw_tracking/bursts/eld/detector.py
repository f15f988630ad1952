"""Test each growing cluster against checkpoints of the whole stream, and track those that break."""

from collections.abc import Iterable, Iterator, Mapping
from math import sqrt

import numpy as np

from fourw_ontology.domain import Domain
from fourw_tracking.bursts.eld.clusters import Cluster, Clusters
from fourw_tracking.bursts.flare import Flare, Timeline
from fourw_tracking.bursts.seer.burst import PAST_WINDOWS, burst
from fourw_tracking.bursts.step import STEPS, Steps
from fourw_tracking.text.language import Language

FREEZE_WINDOWS = 1 / 3
LIFE_WINDOWS = 3  # Steady talk would keep one cluster alive for ever, and hide the next burst of its words.
LEAST_POSTS = 3
SIZE_SHARE = 0.3  # Of the square root of a window's posts: a busier story needs larger clusters.
MOST_SAMENESS = 0.8  # Above this, people are repeating one post.
LEAST_BURST, ENOUGH_WORDS, HIGH_BURST = 0.5, 3, 0.8


class Eld:
    """ELD knows nothing of the domain, so its flares have no concept. It has a checkpoint for each step."""

    def __init__(self, domain: Domain, language: Language, window: int, catch_all: bool) -> None:
        self.window = window
        self.clusters = Clusters(FREEZE_WINDOWS * window)
        self.timeline = Timeline(None, window)
        self.checkpoints: dict[int, Mapping[int, float]] = {}
        self._steps = self._posts = 0

    def add(self, steps: Steps) -> None:
        for number, step in steps.each():
            self._add_step(number, step)

    def _add_step(self, number: int, step: Steps) -> None:
        start = number * self.window / STEPS
        now = start + self.window / STEPS
        self.clusters.retire(start, now - LIFE_WINDOWS * self.window)
        grown: dict[Cluster, None] = {}
        used: dict[int, float] = {}
        for row, time, post in vectors(step):
            grown[self.clusters.add(row, time, post)] = None
            self._posts += 1
            for stem, weight in post.items():
                used[stem] = used.get(stem, 0.0) + weight
        self._steps += 1
        # The step's own checkpoint holds the clusters' posts, so they are compared with those before it.
        self.checkpoints = {n: self.checkpoints.get(n, {}) for n in range(number - PAST_WINDOWS, number)}
        least = max(LEAST_POSTS, SIZE_SHARE * sqrt(STEPS * self._posts / self._steps))
        ready = [each for each in grown if not each.flare and len(each.rows) >= least and self._steps > STEPS]
        if breaking := {cluster: bursting for cluster in ready if (bursting := self._keywords(cluster))}:
            # Clusters that break together are taken for fragments of one development.
            keywords = highest(breaking.values())
            flare = self.timeline.flare_for(keywords, now)
            flare.keywords = highest([flare.keywords, keywords])
            for cluster in breaking:
                cluster.flare = flare
        for cluster in grown:
            if cluster.flare and self.timeline.is_open(cluster.flare, now):
                cluster.flare.rows.update(cluster.rows)
        self.checkpoints[number] = nutrition(used)

    def _keywords(self, cluster: Cluster) -> dict[int, float]:
        """The cluster's bursting stems, if they make it a development."""
        if cluster.sameness > MOST_SAMENESS:
            return {}
        past = list(reversed(self.checkpoints.values()))
        keywords = {
            stem: value
            for stem, local in nutrition(cluster.sums).items()
            if local > LEAST_BURST and (value := burst(local, [each.get(stem, 0.0) for each in past])) > LEAST_BURST
        }
        return keywords if len(keywords) >= ENOUGH_WORDS or max(keywords.values(), default=0) > HIGH_BURST else {}

    def expire(self, now: float) -> list[Flare]:
        return self.timeline.expire(now)

    def open_flares(self) -> list[Flare]:
        return list(self.timeline.flares)


def highest(bursts: Iterable[Mapping[int, float]]) -> dict[int, float]:
    """Each stem's highest burst."""
    return dict(sorted(pair for each in bursts for pair in each.items()))


def nutrition(used: Mapping[int, float]) -> dict[int, float]:
    """How much each stem was used, as a share of the most used (Mamo, 2019, equation 4.3)."""
    most = max(used.values(), default=1.0)
    return {stem: amount / most for stem, amount in used.items()}


def vectors(step: Steps) -> Iterator[tuple[int, float, dict[int, float]]]:
    """The row, time and unit vector, heaviest stem first, of each post that has words and passed the filters."""
    kept = step.word_weights > 0
    keys, places = np.unique(step.word_posts[kept] << 32 | step.word_stems[kept], return_inverse=True)
    posts, weights = keys >> 32, np.bincount(places, step.word_weights[kept])
    weights = weights / np.sqrt(np.bincount(posts, weights**2))[posts]
    order = np.lexsort((-weights, posts))
    pairs = list(zip((keys[order] & 0xFFFFFFFF).tolist(), weights[order].tolist(), strict=True))
    distinct, starts, counts = np.unique(posts, return_index=True, return_counts=True)
    for post, start, count in zip(distinct.tolist(), starts.tolist(), counts.tolist(), strict=True):
        yield step.row + post, float(step.times[post]), dict(pairs[start : start + count])
