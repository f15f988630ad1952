"""Learn a story's names and sides from its posts, one window at a time."""

from collections import deque
from collections.abc import Callable

import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.names.counts import NameCounts
from fourw_tracking.names.mentions import Mentions
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.sides import Sides

MOST_LISTS = 200_000
LONG_STORY = 720  # Windows. After each such stretch only the commoner spots are kept, so that memory stays level.
LASTING_SPOTS = 5000


class Names:
    """The `resolver` reads spots by the windows that have ended. `uses` counts the posts that have used a word."""

    def __init__(self, choices: Choices, uses: Callable[[str], int]) -> None:
        not_names = frozenset(word.lower() for word in choices.domain.not_names) | choices.language.not_names
        self.counts, self.sides = NameCounts(), Sides(choices.domain.contest, not_names, choices.known)
        self.resolver = Resolver(self.counts, self.sides, choices.language, not_names, choices.known, uses)
        self.mentions = Mentions()
        self._windows = self._posts = 0
        self._pairs: deque[tuple[float, str, str, str | None, str | None]] = deque()

    def receive(self, posts: pl.DataFrame) -> None:
        """Note the spots, scores and opposed names of posts that have just come, which may be of later windows."""
        self.mentions.receive(posts["spots"])
        new = posts.select(
            "seconds", "describes", "spots", "left", "right", pl.coalesce("score", "bare_score"), "voice"
        )
        new = new.filter(posts["is_new"])
        self.counts.receive(new)
        given = new.drop("describes", "spots").filter(pl.col("left").is_not_null() | pl.col("score").is_not_null())
        for time, left, right, score, voice in given.iter_rows():
            if score:
                self.sides.add_score(time, score, left, right)
            if left:
                self._pairs.append((time, left, right, score, voice))

    def end_window(self, now: float, posts: int) -> None:
        """Learn from the posts before this time, which are this many."""
        while self._pairs and self._pairs[0][0] < now:
            self.sides.add_pair(*self._pairs.popleft()[1:])
        if posts > self._posts:
            self.counts.count_before(now)
            self.sides.refresh(now)
            self.resolver.forget()
        self._windows, self._posts = self._windows + 1, posts
        is_long = self._windows % LONG_STORY == 0
        if is_long or posts - self.mentions.merged > MOST_LISTS:
            self.mentions.merge(posts)
            if is_long and len(self.counts.spots) > LASTING_SPOTS:
                self.counts.keep(LASTING_SPOTS)
                self.resolver.forget()
                self.mentions.narrow(self.counts.spots.commonest(LASTING_SPOTS))
            for most in (LASTING_SPOTS, 1000, 200, 16):
                if self.mentions.lists.height > MOST_LISTS:
                    self.mentions.narrow(self.counts.spots.commonest(most))
