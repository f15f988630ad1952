"""Incremental clustering: a post joins the active cluster that is most like it, or starts one."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt

from fourw_tracking.bursts.flare import Flare

LEAST_SIMILARITY = 0.5


@dataclass(eq=False, slots=True)
class Cluster:
    """`sums` adds up the posts' vectors, so it points the same way as their centroid."""

    began: float
    last: float
    sums: dict[int, float] = field(default_factory=dict)
    square: float = 0.0  # The squared length of `sums`.
    rows: list[int] = field(default_factory=list)
    flare: Flare | None = None

    @property
    def sameness(self) -> float:
        """The mean cosine of the posts with their centroid, which for unit vectors is the length of their mean."""
        return sqrt(self.square) / len(self.rows)


class Clusters:
    """The active clusters, indexed by stem. One that has been quiet for `freeze` seconds takes no more posts.

    >>> clusters = Clusters(freeze=20)
    >>> [clusters.add(row, 0, post).rows for row, post in enumerate([{1: 1.0}, {2: 1.0}, {1: 0.8, 3: 0.6}])]
    [[0, 2], [1], [0, 2]]
    """

    def __init__(self, freeze: float, least: float = LEAST_SIMILARITY) -> None:
        self.freeze, self.least = freeze, least
        self.active: list[Cluster] = []
        self.index: defaultdict[int, list[Cluster]] = defaultdict(list)

    def add(self, row: int, time: float, post: dict[int, float]) -> Cluster:
        """Place a post, given as a unit vector with its heaviest stem first."""
        cluster = self._nearest(post, time - self.freeze)
        if cluster is None:
            self.active.append(cluster := Cluster(time, time))
        sums = cluster.sums
        for stem, weight in post.items():
            if (old := sums.get(stem)) is None:
                old = 0.0
                self.index[stem].append(cluster)
            sums[stem] = old + weight
            cluster.square += weight * (2 * old + weight)
        cluster.last = time
        cluster.rows.append(row)
        return cluster

    def _nearest(self, post: dict[int, float], since: float) -> Cluster | None:
        products: dict[Cluster, float] = {}
        rest = 1.0  # The squared length of the stems not yet looked up.
        for stem, weight in post.items():
            if rest >= self.least**2:
                for cluster in self.index.get(stem, ()):
                    if cluster.last >= since:
                        products[cluster] = products.get(cluster, 0.0) + weight * cluster.sums[stem]
            else:
                # A cluster that shares only these light stems cannot be alike enough, and they have the longest lists.
                for cluster in products:
                    products[cluster] += weight * cluster.sums.get(stem, 0.0)
            rest -= weight * weight
        best, most = None, self.least
        for cluster, product in products.items():
            if (similarity := product / sqrt(cluster.square)) > most:
                best, most = cluster, similarity
        return best

    def retire(self, now: float, oldest: float) -> None:
        """Forget the frozen clusters, and those that began before `oldest`."""
        self.active = [each for each in self.active if each.last >= now - self.freeze and each.began >= oldest]
        self.index = defaultdict(list)
        for cluster in self.active:
            for stem in cluster.sums:
                self.index[stem].append(cluster)
