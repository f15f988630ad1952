"""Cut a story into its contests, such as the matches of a tournament, so that each has its own sides and names."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator

import polars as pl

from fourw_tracking.prepare import Prepared

SPAN = 15  # Windows over which a new pair of sides must take over.
SHORTEST = 60  # Windows that a contest lasts before another can follow it.
LEAST_POSTS = 10  # That set the new sides against each other, reposts apart.
DOMINANCE = 10  # And how many times more those must be than the posts on the old sides.
SPELLINGS = 5  # The commonest pairs of a contest are its own, whether as names or as tags.

Pairs = Counter[tuple[str, str]]


def by_contest(chunks: Iterable[Prepared], window: int) -> Iterator[tuple[int, Prepared]]:
    """The same posts, in other chunks, each with its contest's number. The latest windows are held back till sure."""
    rivalry, number = Rivalry(window), 0
    held: deque[Prepared] = deque()

    def released(before: int) -> Iterator[tuple[int, Prepared]]:
        while held and (rows := rows_before(held[0], before * window)):
            chunk = held.popleft()
            if rows < chunk.posts.height:
                held.appendleft(chunk.part(rows, chunk.posts.height))
            yield number, chunk.part(0, rows)

    for chunk in chunks:
        held.append(chunk)
        for start in rivalry.new_contests(held):
            yield from released(start)
            number += 1
        yield from released(rivalry.open - SPAN)
    for chunk in held:
        yield number, chunk


def rows_before(chunk: Prepared, seconds: int) -> int:
    return int(chunk.posts["time"].to_physical().to_numpy().searchsorted(seconds * 10**6))


class Rivalry:
    """Counts the pairs of names that posts set against each other. Times are in windows since 1970."""

    def __init__(self, window: int) -> None:
        self.window = window
        self.open = 0  # The window that may get more posts.
        self._waiting: defaultdict[int, Pairs] = defaultdict(Pairs)
        self._latest: deque[tuple[int, Pairs]] = deque()
        self._earlier = Pairs()  # Those of this contest from before the latest windows.
        self._commonest: list[tuple[int, tuple[str, str]]] = []  # Of those, with their counts.
        self._begin: int | None = None

    def new_contests(self, held: deque[Prepared]) -> Iterator[int]:
        """Take the last of the chunks, and give the first window of each new contest that it reveals."""
        posts = held[-1].posts
        time, names = pl.col("time").dt.epoch("s") // self.window, pl.col("left", "right").str.to_lowercase()
        opposed = posts.select("time", "left", "right", "is_repost").drop_nulls().filter(~pl.col("is_repost"))
        counted = opposed.group_by(time, one=pl.min_horizontal(names), other=pl.max_horizontal(names)).len()
        for window, one, other, count in counted.sort("time").iter_rows():
            self._waiting[window][one, other] += count
        self.open = posts.tail(1).select(time).item()
        for window in [window for window in self._waiting if window < self.open]:
            self._latest.append((window, self._waiting.pop(window)))
            while self._latest[0][0] <= window - SPAN:
                self._age(self._latest.popleft()[1])
            self._begin = window if self._begin is None else self._begin
            if (start := self._takeover(self._begin + SHORTEST, held)) is not None:
                self._latest = deque(each for each in self._latest if each[0] >= start)
                self._begin, self._earlier, self._commonest = start, Pairs(), []
                yield start

    def _age(self, pairs: Pairs) -> None:
        self._earlier.update(pairs)
        contenders = {*pairs, *(pair for _, pair in self._commonest)}
        self._commonest = sorted(((self._earlier[pair], pair) for pair in contenders), reverse=True)[:SPELLINGS]

    def _takeover(self, earliest: int, held: Iterable[Prepared]) -> int | None:
        """The first of the latest windows in which a new pair leads, if it has all but silenced the contest's own."""
        if self._latest[-1][0] < earliest:
            return None
        own = [pair for count, pair in self._commonest if count * SPELLINGS >= self._commonest[0][0]]
        least = max(LEAST_POSTS, DOMINANCE * sum(pairs.get(pair, 0) for _, pairs in self._latest for pair in own))
        if self._earlier.total() < LEAST_POSTS or sum(pairs.total() for _, pairs in self._latest) < least:
            return None
        count, rival = max((count, pair) for pair, count in sum((pairs for _, pairs in self._latest), Pairs()).items())
        if count < least:
            return None
        start = next(window for window, pairs in self._latest if pairs[rival] > sum(pairs[pair] for pair in own))
        if start < earliest:
            return None
        # The new pair may only be the old sides by other names, so posts must also have stopped naming one of those.
        period = start * self.window, (self._latest[-1][0] + 1) * self.window
        parts = (chunk.posts[rows_before(chunk, period[0]) : rows_before(chunk, period[1])] for chunk in held)
        spans = pl.concat(part["spans"].filter(~part["is_repost"]) for part in parts)

        def uses(pair: tuple[str, str]) -> int:
            openings = (f"(?i)^[#@]?{pl.escape_regex(re.split('[_ ]', span.lstrip('#@'))[0])}" for span in pair)
            return min(int(spans.list.eval(pl.element().str.contains(each)).list.any().sum()) for each in openings)

        return start if DOMINANCE * max(map(uses, own)) <= uses(rival) else None
