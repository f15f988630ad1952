"""Step 3 of a build: follow prepared posts on their own clock, whether they come from a file or as they are posted."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import compress, pairwise
from typing import Any

import numpy as np
import polars as pl

from fourw_tracking.background import Background
from fourw_tracking.choices import Choices
from fourw_tracking.claims.corroboration import SETTLE, Corroborator
from fourw_tracking.claims.happening import Happening
from fourw_tracking.claims.reports import Claim
from fourw_tracking.copies import Copies, decay
from fourw_tracking.detectors import DETECTORS
from fourw_tracking.flare import TRACK_WINDOWS, Flare
from fourw_tracking.names.counts import NameCounts
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.sides import Scoreline, Sides
from fourw_tracking.own_streams import OwnStreams
from fourw_tracking.prepare import Prepared
from fourw_tracking.recent import Backing, Recent, Seen
from fourw_tracking.step import STEPS, Step

KEPT_WINDOWS = max(TRACK_WINDOWS, SETTLE) + 4  # No moment reaches further back for its posts than this.
MOST_DENIALS = 20_000
MOST_NAMED = 50_000
SECONDS = pl.col("time").dt.epoch("us") / 1e6
LONG_TEXT = 8  # Stems. Two people may write the same short text, but a long one is copied.
STALE = 0.3  # A repost that has decayed below this is old news, and claims nothing.


@dataclass(frozen=True)
class Tracked:
    """All that the Finish step needs."""

    happenings: list[Happening]
    flares: list[tuple[Flare, Backing]]
    resolver: Resolver
    named: Counter[str]  # How many posts have each list of spots.
    background: Background
    denials: list[Seen]  # Posts that dispute something.
    texts: pl.DataFrame  # Those kept for the story's own streams.


class Tracker:
    """Takes chunks in time order. Only whole steps of the clock are processed, so chunk sizes change nothing."""

    def __init__(self, choices: Choices) -> None:
        domain, language, self.window = choices.domain, choices.language, choices.window
        self.background, self.copies, self.recent = Background(language), Copies(self.window), Recent()
        not_names = frozenset(word.lower() for word in domain.not_names) | language.not_names
        self.counts, self.sides = NameCounts(), Sides(domain.contest, not_names, choices.known)
        self.resolver = Resolver(self.counts, self.sides, language, not_names, choices.known, self.background.uses)
        self.detectors = [DETECTORS[choices.detector](domain, language, self.window, not choices.plain)]
        self.own_streams = OwnStreams(self.window, choices.sources, everyone=domain.slow and not choices.plain)
        self.denials: deque[Seen] = deque(maxlen=MOST_DENIALS)
        self.happenings: list[Happening] = []
        self.flares: list[tuple[Flare, Backing]] = []
        self.named: Counter[str] = Counter()
        self.corroborators = [
            Corroborator(rule, self.window, self.resolver, self.recent, self.happenings)
            for rule in (() if choices.plain or domain.slow else domain.rules)
        ]
        self.waiting: list[Prepared] = []
        self.fed = self.done = 0  # Posts received, and posts processed.
        self.clock = 0  # The window that is being filled.
        self.firsts: deque[tuple[int, int]] = deque()  # Recent windows, and each one's first row.
        self.fresh: list[str] = []  # The spots of the window's new texts.
        self.reported: list[str] = []  # Those of its new texts that describe what happens.

    def feed(self, chunk: Prepared) -> None:
        """Take the next posts. They must be in the post table's order, and no earlier than those before."""
        if chunk.posts.height:
            self.waiting.append(
                Prepared(chunk.posts, chunk.claims.with_columns(pl.col("row").cast(pl.Int64) + self.fed))
            )
            self.fed += chunk.posts.height
            self.advance(chunk.posts["time"][-1])

    def advance(self, time: datetime) -> None:
        """Declare that no more posts will come from before this time."""
        self._run(int(time.timestamp() * STEPS // self.window))

    def close(self) -> Tracked:
        """Settle everything."""
        self._run(2**62)
        return self._tracked(self.happenings, self.flares)

    def _tracked(self, happenings: list[Happening], flares: list[tuple[Flare, Backing]]) -> Tracked:
        denials, texts = list(self.denials), self.own_streams.texts()
        return Tracked(happenings, flares, self.resolver, self.named, self.background, denials, texts)

    def likely(self) -> list[Happening]:
        """The happenings of `so_far`, which cost much less than the whole."""
        now, rate = float("inf"), self._rate() if self.firsts else 0
        with self._glimpse():
            return self.happenings + [found for each in self.corroborators for found in each.provisional(now, rate)]

    def so_far(self) -> Tracked:
        """What has settled, with what would settle if no more posts came marked as provisional. It changes nothing."""
        flares = self._backed(flare for detector in self.detectors for flare in detector.open_flares())
        for _, backing in flares:
            backing.is_settled = False
        return self._tracked(self.likely(), self.flares + flares)

    def forget_before(self, time: float) -> None:
        """Drop what settled before this time, in seconds since 1970, and the rarest lists of spots."""
        self.happenings[:] = [happening for happening in self.happenings if happening.begin >= time]
        self.flares = [(flare, backing) for flare, backing in self.flares if flare.detected >= time]
        while self.denials and self.denials[0].post.time.timestamp() < time:
            self.denials.popleft()
        if len(self.named) > MOST_NAMED:
            self.named = Counter(dict(self.named.most_common(MOST_NAMED // 2)))

    @contextmanager
    def _glimpse(self) -> Iterator[None]:
        """Let the corroborators see the posts of the unfinished step, and then take them back."""
        lists: list[Any] = [self.sides.scorelines, *(each.unread for each in self.corroborators)]
        lengths = list(map(len, lists))
        if self.waiting and self.corroborators:
            posts = pl.concat(chunk.posts for chunk in self.waiting).with_columns(seconds=SECONDS)
            self.recent.extend(posts)
            firsts = np.array([self.copies.first.get(copy, (0, np.inf))[1] for copy in posts["copy"].to_list()])
            firsts = np.fmin(firsts, (posts["repost_time"].dt.epoch("us") / 1e6).to_numpy())
            may_be_copy = (posts["is_repost"] | (posts["stems"].list.len() >= LONG_TEXT)).to_numpy()
            is_fresh = ~may_be_copy | (decay(posts["seconds"].to_numpy() - firsts, self.window) >= STALE)
            is_new = ~may_be_copy | (np.isinf(firsts) & posts["copy"].is_first_distinct().to_numpy())
            for claim in claims_of(posts, pl.concat(chunk.claims for chunk in self.waiting), self.done):
                if is_fresh[claim.row - self.done]:
                    self.corroborators[claim.rule].unread.append(claim)
            for index, time, left, right, score, _ in scorelines_of(posts):
                if score and is_new[index]:
                    first, second = map(int, score.split("-"))
                    self.sides.scorelines.append(Scoreline(time, (first, second), left, right))
        try:
            yield
        finally:
            self.recent.drop_from(self.done)
            for each, length in zip(lists, lengths, strict=True):
                while len(each) > length:
                    each.pop()

    def _run(self, until: int) -> None:
        if self.waiting and self.waiting[0].posts["time"][0].timestamp() * STEPS // self.window < until:
            posts = pl.concat(chunk.posts for chunk in self.waiting)
            claims = pl.concat(chunk.claims for chunk in self.waiting)
            numbers = (posts["time"].dt.epoch("us") * STEPS // (self.window * 10**6)).to_numpy()
            whole = int(numbers.searchsorted(until))
            split = claims["row"].search_sorted(self.done + whole)
            self.waiting = [Prepared(posts[whole:], claims[split:])] if whole < posts.height else []
            self._process(posts[:whole], claims[:split], numbers[:whole])
        self._move_to(until // STEPS)
        if (oldest := self.firsts[0][1] if self.firsts else self.done) > self.recent.start:
            self.recent.drop_before(oldest)

    def _process(self, posts: pl.DataFrame, claims: pl.DataFrame, numbers: np.ndarray) -> None:
        """Call Polars once for all these posts, then go through their steps."""
        base = self.done
        posts = posts.with_columns(seconds=SECONDS)
        self.recent.extend(posts)
        self._keep_notable(posts)
        times, lengths = posts["seconds"].to_numpy(), posts["stems"].list.len().to_numpy().astype(np.int64)
        stems = posts["stems"].explode(empty_as_null=False).to_numpy()
        ends = np.concatenate([[0], lengths.cumsum()])
        streamed, may_be_copy = posts["streamed"].to_numpy(), posts["is_repost"].to_numpy() | (lengths >= LONG_TEXT)
        describes = posts["describes"].to_numpy()
        posted = (posts["repost_time"].dt.epoch("us") / 1e6).to_numpy()
        pending, scorelines = deque(claims_of(posts, claims, base)), deque(scorelines_of(posts))
        for start, end in pairwise([0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(numbers)]):
            number, row = int(numbers[start]), base + start
            self._move_to(number // STEPS)
            if not self.firsts or self.firsts[-1][0] != self.clock:
                self.firsts.append((self.clock, row))
            own = slice(row - self.recent.start, row - self.recent.start + end - start)
            is_first, firsts = self.copies.origins(self.recent.copies[own], row, self.recent.times[own])
            ages = times[start:end] - np.fmin(firsts, posted[start:end])
            weights = np.where(may_be_copy[start:end], decay(ages, self.window), 1.0)
            is_new = is_first | ~may_be_copy[start:end]

            owners, words = np.repeat(np.arange(end - start), lengths[start:end]), stems[ends[start] : ends[end]]
            scores = self.background.icf(words)
            scores /= np.sqrt(np.bincount(owners, scores**2))[owners] + 1e-9
            activity = weights * streamed[start:end]
            step = Step(number, row, times[start:end], activity, owners, words, scores)
            for detector in self.detectors:
                detector.add(step)
            self.background.add(words[is_new[owners]], int(is_new.sum()))

            self.named.update(self.recent.spots[own])
            self.fresh += compress(self.recent.spots[own], is_new.tolist())
            self.reported += compress(self.recent.spots[own], (is_new & describes[start:end]).tolist())
            while scorelines and scorelines[0][0] < end:
                index, *scoreline = scorelines.popleft()
                if is_new[index - start]:
                    self.sides.add(*scoreline)
            while pending and pending[0].row < base + end:
                claim = pending.popleft()
                if self.corroborators and weights[claim.row - row] >= STALE:
                    self.corroborators[claim.rule].unread.append(claim)
            self.done = base + end

    def _keep_notable(self, posts: pl.DataFrame) -> None:
        """Keep the posts that matter one by one: denials, and the likeliest reports."""
        own = posts.with_row_index().filter(~pl.col("is_repost"))
        self.denials += self.recent.seen([self.done + index for index in own.filter("denies")["index"]])
        self.own_streams.add(posts, self.done)

    def _move_to(self, window: int) -> None:
        """End each window before this one. A long silence costs no more than a short one."""
        while self.clock < window and self.firsts:
            self.clock += 1
            self._end_window(self.clock * self.window)
            while self.firsts and self.firsts[0][0] < self.clock - KEPT_WINDOWS:
                self.firsts.popleft()
        self.clock = max(self.clock, window)

    def _end_window(self, now: float) -> None:
        if self.fresh:
            self.counts.add(" ".join(self.fresh).split(), " ".join(self.reported).split())
            self.fresh, self.reported = [], []
            self.sides.refresh(now)
            self.resolver.forget()
        for corroborator in self.corroborators:
            corroborator.settle(now, self._rate())
        self.flares += self._backed(flare for detector in self.detectors for flare in detector.expire(now))

    def _backed(self, flares: Iterable[Flare]) -> list[tuple[Flare, Backing]]:
        return [(flare, self.recent.backing(flare.rows)) for flare in flares if flare.rows]

    def _rate(self) -> float:
        """Posts a window, of late."""
        window, row = self.firsts[0]
        return (self.done - row) / max(self.clock - window, 1)


def claims_of(posts: pl.DataFrame, claims: pl.DataFrame, base: int) -> Iterator[Claim]:
    """The claims of posts that begin at row `base`."""
    claimed = claims.with_columns(
        posts.select(
            "voice", "copy", "spots", "left", "right", time="seconds", score=pl.coalesce("score", "bare_score")
        )[claims["row"] - base]
    )
    claimed = claimed.with_columns(
        letters=pl.col("spots").str.to_lowercase().str.normalize("NFKD").str.replace_all(r"[\p{M}'’]", "")
    )
    return map(Claim._make, claimed.select(Claim._fields).iter_rows())


def scorelines_of(posts: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    return (
        posts.with_row_index()
        .filter(pl.col("left").is_not_null() | pl.col("bare_score").is_not_null())
        .select("index", "seconds", "left", "right", pl.coalesce("score", "bare_score"), "voice")
        .iter_rows()
    )
