"""Learn a story's names and sides from its posts, one window at a time."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial

import polars as pl

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import flattened, numbered, spans
from fourw_tracking.choices import Choices
from fourw_tracking.language import Language
from fourw_tracking.names.counts import NameCounts
from fourw_tracking.names.mentions import Mentions, hashed
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.sides import Sides
from fourw_tracking.names.spots import AFTER_ARTICLE, OPENS

MOST_LISTS = 200_000
LONG_STORY = 720  # Windows. After each such stretch only the commoner spots are kept, so that memory stays level.
LASTING_SPOTS = 5000
GROWTH = 1.5


@cache
def never_names(domain: Domain, language: Language) -> frozenset[str]:
    return frozenset(word.lower() for word in domain.not_names) | language.not_names


class Names:
    """The `resolver` reads spots by the windows that have ended. `uses` counts the posts that have used a word.

    The `steady` one is quicker, since it thinks again only about names that are much more used than when it last did.
    """

    def __init__(self, choices: Choices, uses: Callable[[str], int]) -> None:
        not_names = never_names(choices.domain, choices.language)
        self.counts, self.sides = NameCounts(), Sides(choices.domain.contest, not_names, choices.known)
        resolver = partial(Resolver, self.counts, self.sides, choices.language, not_names, choices.known, uses)
        self.resolver, self.steady = resolver(), resolver(GROWTH)
        self.mentions = Mentions()
        self._windows = self._posts = 0
        self._pairs: deque[tuple[float, str, str, str | None, str | None]] = deque()

    def receive(self, posts: pl.DataFrame) -> None:
        """Note the spots, scores and opposed names of posts that have just come, which may be of later windows."""
        which, lists = numbered(posts["spots"])
        written, lengths = flattened(lists.str.split(" "))
        numbers, marked = numbered(written)
        sizes = (lengths * (lists != "").to_numpy()).take(which)
        places, owners = spans((lengths.cumsum() - lengths).take(which), sizes)
        uses = numbers.take(places)
        self.mentions.receive(hashed(marked.str.strip_chars_start(OPENS + AFTER_ARTICLE)).take(uses), sizes)
        is_new = posts["is_new"].to_numpy().take(owners)
        times, reported = (posts[name].to_numpy().take(owners[is_new]) for name in ("seconds", "describes"))
        self.counts.receive(marked, uses[is_new], times, reported)

        new = posts.select("seconds", "left", "right", "score", "voice").filter(posts["is_new"])
        scored, paired = new.drop_nulls("score"), new.drop_nulls("left")
        self.sides.add_scores(scored["seconds"].to_list(), scored.select("score", "left", "right").iter_rows())
        self._pairs += paired.iter_rows()

    def end_window(self, now: float, posts: int) -> None:
        """Learn from the posts before this time, which are this many."""
        while self._pairs and self._pairs[0][0] < now:
            self.sides.add_pair(*self._pairs.popleft()[1:])
        if posts > self._posts:
            self.counts.count_before(now)
            usual = self.sides.usual
            self.sides.refresh(now)
            self._forget(wholly=usual is not self.sides.usual)
        self._windows, self._posts = self._windows + 1, posts
        is_long = self._windows % LONG_STORY == 0
        if is_long or posts - self.mentions.merged > MOST_LISTS:
            self.mentions.merge(posts)
            if is_long and len(self.counts.spots) > LASTING_SPOTS:
                self.counts.keep(LASTING_SPOTS)
                self._forget(wholly=True)
                self.mentions.narrow(self.counts.spots.commonest(LASTING_SPOTS))
            for most in (LASTING_SPOTS, 1000, 200, 16):
                if len(self.mentions.lists.posts) > MOST_LISTS:
                    self.mentions.narrow(self.counts.spots.commonest(most))

    def _forget(self, wholly: bool) -> None:
        self.resolver.forget(wholly)
        self.steady.forget(wholly)
