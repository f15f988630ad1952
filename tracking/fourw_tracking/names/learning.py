"""Learn a story's names and sides from its posts, one window at a time."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
import polars as pl

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import flattened, renumbered
from fourw_tracking.choices import Choices
from fourw_tracking.contest.scorelines import Scorelines
from fourw_tracking.contest.sides import Opposed, Sides
from fourw_tracking.names.counts import MOST_SPANS, NameCounts
from fourw_tracking.names.mentions import Mentions, hashed
from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.names.spans import WAYS
from fourw_tracking.text.language import Language

MOST_LISTS = 200_000
LONG_STORY = 720  # Windows. After each such stretch only the commoner spans are kept, so that memory stays level.
LASTING_SPANS = 5000
SCORE_WINDOWS = 15  # No happening looks further back for the score before it.


@cache
def never_names(domain: Domain, language: Language) -> frozenset[str]:
    return frozenset(word.lower() for word in domain.not_names) | language.not_names


class Names:
    """The `resolver` reads spans by the windows that have ended. `uses` counts the posts that have used a word."""

    def __init__(self, choices: Choices, uses: Callable[[str], int]) -> None:
        not_names = never_names(choices.domain, choices.language)
        self.counts, self.sides = NameCounts(), Sides(choices.domain.contest, not_names, choices.known)
        self.resolver = Resolver(self.counts, self.sides, choices.language, not_names, choices.known, uses)
        self.mentions, self.scorelines, self.window = Mentions(), Scorelines(self.sides), choices.window
        self._windows = self._posts = 0
        self._unread: list[tuple[pl.DataFrame, pl.Series]] = []
        self._pairs: list[Opposed] = []
        self._pair_times: list[float] = []

    def receive(self, posts: pl.DataFrame, spans: pl.Series) -> None:
        """Note the spans, scores and opposed names of posts that have just come, which may be of later windows."""
        self._unread.append((posts.select("uses", "is_new", "seconds", "describes"), spans))
        new = posts.select("seconds", "left", "right", "score", "voice").filter(posts["is_new"])
        scored, paired = new.drop_nulls("score"), new.drop_nulls("left")
        self.scorelines.add(scored["seconds"].to_list(), scored.select("score", "left", "right").iter_rows())
        self._pairs += paired.select("left", "right", pl.col("score").is_not_null(), "voice").rows()
        self._pair_times += paired["seconds"].to_list()

    def read_spans(self) -> None:
        """Hand on the spans received. This has a fixed cost, which a live source would otherwise pay at each check."""
        if not self._unread:
            return
        frames, forms = zip(*self._unread, strict=True)
        posts, self._unread = pl.concat(frames), []
        uses, sizes = flattened(posts["uses"])
        numbers, ways = np.divmod(uses.to_numpy(), np.uint32(WAYS))
        firsts = np.cumsum([0, *map(len, forms)])
        numbers = numbers + firsts[:-1].repeat(list(map(len, frames))).repeat(sizes)
        numbers, used = renumbered(numbers, firsts[-1])
        spans, is_new = pl.concat(forms)[used], posts["is_new"].to_numpy()
        self.mentions.receive(hashed(spans).take(numbers), sizes)
        new = is_new.repeat(sizes).nonzero()[0]
        times, reported = (posts[name].to_numpy().repeat(sizes * is_new) for name in ("seconds", "describes"))
        self.counts.receive(spans, numbers.take(new), ways.take(new), times, reported)

    def end_window(self, now: float, posts: int, actors: Iterable[Name]) -> None:
        """Learn from the posts before this time, which are this many. The `actors` are never forgotten."""
        self.read_spans()
        if due := bisect_left(self._pair_times, now):
            self.sides.add_pairs(self._pairs[:due])
            del self._pairs[:due], self._pair_times[:due]
        if posts > self._posts:
            self.counts.count_before(now)
            self.sides.refresh()
            self.resolver.forget()
        self.scorelines.drop_before(now - SCORE_WINDOWS * self.window)
        self._windows, self._posts = self._windows + 1, posts
        is_long = self._windows % LONG_STORY == 0
        if is_long or posts - self.mentions.merged > MOST_LISTS or self.counts.is_full:
            self._trim(posts, LASTING_SPANS if is_long else MOST_SPANS // 2, actors)

    def _trim(self, posts: int, most: int, actors: Iterable[Name]) -> None:
        counts, mentions = self.counts, self.mentions
        sides = (name for names in self.sides.usual for name in names)
        spared = counts.spans_of({*(name.full or (name.last,) for name in actors), *sides, *self.resolver.known})
        mentions.merge(posts)
        if len(counts.spans) > most:
            counts.keep(kept := {*counts.spans.commonest(most), *spared})
            mentions.narrow(list(kept))
            self.resolver.forget()
        # Fewer spans make fewer different lists.
        for kept in ({*counts.spans.commonest(size), *spared} for size in (LASTING_SPANS, 1000, 200, 16)):
            if len(mentions.lists.posts) <= MOST_LISTS:
                break
            mentions.narrow(list(kept))
