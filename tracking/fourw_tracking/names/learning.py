"""Learn a story's names and sides from its posts, one window at a time."""

from collections import Counter, deque
from collections.abc import Callable
from itertools import compress

import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.names.counts import NameCounts
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.sides import Sides
from fourw_tracking.names.spots import unmarked

MOST_NAMED = 200_000
LONG_STORY = 720  # Windows. After each such stretch only the commoner spots are kept, so that memory stays level.
LASTING_SPOTS = 5000


class Names:
    """The `resolver` reads spots by the windows that have ended. `uses` counts the posts that have used a word."""

    def __init__(self, choices: Choices, uses: Callable[[str], int]) -> None:
        not_names = frozenset(word.lower() for word in choices.domain.not_names) | choices.language.not_names
        self.counts, self.sides = NameCounts(), Sides(choices.domain.contest, not_names, choices.known)
        self.resolver = Resolver(self.counts, self.sides, choices.language, not_names, choices.known, uses)
        self.named: Counter[str] = Counter()  # How many posts have each list of spots.
        self._fresh: list[str] = []  # The spots of the window's new texts.
        self._reported: list[str] = []  # Those of its new texts that describe what happens.
        self._windows = 0
        self._pairs: deque[tuple[float, str, str, str | None, str | None]] = deque()

    def receive(self, posts: pl.DataFrame) -> None:
        """Note the scores and opposed names of posts that have just come, which may be of later windows."""
        given = posts.select("seconds", "left", "right", pl.coalesce("score", "bare_score"), "voice", "is_new")
        given = given.filter("is_new", pl.col("left").is_not_null() | pl.col("score").is_not_null()).drop("is_new")
        for time, left, right, score, voice in given.iter_rows():
            if score:
                self.sides.add_score(time, score, left, right)
            if left:
                self._pairs.append((time, left, right, score, voice))

    def add(self, spots: list[str], is_new: list[bool], is_report: list[bool]) -> None:
        """Take the spots of each of the window's next posts."""
        self.named.update(spots)
        self._fresh += compress(spots, is_new)
        self._reported += compress(spots, is_report)

    def end_window(self, now: float) -> None:
        while self._pairs and self._pairs[0][0] < now:
            self.sides.add_pair(*self._pairs.popleft()[1:])
        if self._fresh:
            self.counts.add(" ".join(self._fresh).split(), " ".join(self._reported).split())
            self._fresh, self._reported = [], []
            self.sides.refresh(now)
            self.resolver.forget()
        self._windows += 1
        if self._windows % LONG_STORY == 0 and len(self.counts.spots) > LASTING_SPOTS:
            self.counts.keep(LASTING_SPOTS)
            self.resolver.forget()
            self._shrink()
        if len(self.named) > MOST_NAMED:
            self._shrink()

    def _shrink(self) -> None:
        """Drop the rare spots from the lists, so that most lists become one with others and keep their counts."""
        for most in (LASTING_SPOTS, 1000, 200, 16):  # Sixteen spots cannot make too many lists.
            kept = {unmarked(spot) for spot, _ in self.counts.spots.most_common(most)}
            named: Counter[str] = Counter()
            for spots, count in self.named.items():
                named[" ".join(sorted(kept.intersection(map(unmarked, spots.split()))))] += count
            self.named = named
            if len(named) <= MOST_NAMED // 2:
                return
