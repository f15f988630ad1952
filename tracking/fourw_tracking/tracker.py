"""Step 3 of a build: follow prepared posts on their own clock, whether they come from a file or as they are posted."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise, starmap
from operator import attrgetter

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.arrays import Mask, Numbers, flattened, starts_of
from fourw_tracking.bursts.background import Background
from fourw_tracking.bursts.detectors import DETECTORS
from fourw_tracking.bursts.flare import TRACK_WINDOWS, Flare
from fourw_tracking.bursts.step import STEPS, Steps
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.findings import Findings
from fourw_tracking.moments.recent import Backing, Recent
from fourw_tracking.moments.report import Text
from fourw_tracking.moments.rush.claims import Waiting, with_read
from fourw_tracking.moments.rush.corroboration import Corroborator
from fourw_tracking.moments.rush.happening import SETTLE, Happening
from fourw_tracking.names.learning import Names
from fourw_tracking.names.mentions import Mentions
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.prepare import Prepared
from fourw_tracking.text.copies import Copies

KEPT_WINDOWS = max(TRACK_WINDOWS, SETTLE) + 4  # No moment reaches further back for its posts than this.


@dataclass(frozen=True)
class Tracked:
    """All that the Finish step needs."""

    happenings: list[Happening]
    flares: list[tuple[Flare, Backing]]
    resolver: Resolver
    mentions: Mentions
    findings: list[Finding]
    texts: list[Text]  # Those that were read and name someone, or are by one of the user's sources.
    settled: float = float("inf")  # A report that began after this time is still provisional.


class Tracker:
    """Takes chunks in time order. Only whole steps of the clock are processed, so chunk sizes change nothing."""

    def __init__(self, choices: Choices) -> None:
        domain, language, self.window = choices.domain, choices.language, choices.window
        self.choices = choices
        self.background, self.copies, self.recent = Background(language), Copies(self.window), Recent()
        self.names = Names(choices, self.background.uses)
        self.detector = DETECTORS[choices.detector](domain, language, self.window, not choices.plain)
        self.findings = Findings(choices, self.recent)
        self.happenings: list[Happening] = []
        self.flares: list[tuple[Flare, Backing]] = []
        self.corroborators = [
            Corroborator(rule, self.window, self.names, self.recent, self.happenings)
            for rule in (() if choices.plain or domain.slow else domain.rules)
        ]
        self.claims = Waiting()
        self.waiting: list[pl.DataFrame] = []  # The posts of the unfinished step.
        self.fed = self.done = 0  # Posts received, and posts processed.
        self.clock = 0  # The window that is being filled.
        self.firsts: deque[tuple[int, int]] = deque()  # Recent windows, and each one's first row.

    def feed(self, chunk: Prepared) -> None:
        """Take the next posts. They must be in the post table's order, and no earlier than those before."""
        if not chunk.posts.height:
            return
        posts = self.copies.weighed(chunk.posts)
        self.recent.extend(posts)
        self.names.receive(posts, chunk.spans)
        if self.choices.is_patterned:  # The reader is then only for what patterns and scores say nothing of.
            is_known = pl.row_index().is_in(chunk.claims["row"].implode()) | pl.col("score").is_not_null()
            is_known |= pl.col("describes")
            self.findings.feed(posts.with_columns(pl.col("promise") * ~is_known), self.fed)
            claims = chunk.claims
        else:
            claims = with_read(chunk.claims, self.findings.feed(posts, self.fed), self.choices.domain.rules, self.fed)
        if self.corroborators and claims.height:
            self.claims.add(posts, claims, self.fed)
        self.waiting.append(posts)
        self.fed += posts.height
        self.advance(posts["time"][-1])

    def advance(self, time: datetime) -> None:
        """Declare that no more posts will come from before this time."""
        self._run(int(time.timestamp() * STEPS // self.window))

    def close(self) -> Tracked:
        """Settle everything."""
        self._run(2**62)
        return self._tracked(self.happenings, self.flares)

    def _tracked(self, happenings: list[Happening], flares: list[tuple[Flare, Backing]]) -> Tracked:
        self.names.read_spans()
        names, read = self.names, self.findings
        return Tracked(happenings, flares, names.resolver, names.mentions, read.found(), list(read.texts))

    def likely(self) -> list[Happening]:
        """The happenings of `so_far`, which cost much less than the whole."""
        self._hand_on_claims(float("inf"))
        likely = [found for each in self.corroborators for found in each.provisional(self._rate())]
        self.recent.fill()
        return self.happenings + likely

    def so_far(self) -> Tracked:
        """What has settled, with what would settle if no more posts came marked as provisional. It changes nothing."""
        flares = self._backed(self.detector.open_flares())
        for _, backing in flares:
            backing.is_settled = False
        return replace(self._tracked(self.likely(), self.flares + flares), settled=(self.clock - 1) * self.window)

    def forget_before(self, time: float) -> None:
        """Drop what settled before this time, in seconds since 1970."""
        self.happenings[:] = [happening for happening in self.happenings if happening.begin >= time]
        self.flares = [(flare, backing) for flare, backing in self.flares if flare.detected >= time]
        self.findings.forget_before(time)

    def _run(self, until: int) -> None:
        """Process the steps before this one."""
        if self.waiting and self.waiting[0]["time"][0].timestamp() * STEPS // self.window < until:
            posts = pl.concat(self.waiting)
            numbers = posts["time"].dt.epoch("us").to_numpy() * STEPS // (self.window * 10**6)
            whole = int(numbers.searchsorted(until))
            self.waiting = [posts[whole:]] if whole < posts.height else []
            self._process(posts[:whole], numbers[:whole])
        self._move_to(until // STEPS)
        self.flares += self._backed(self.detector.expire(self.clock * self.window))
        if (oldest := self.firsts[0][1] if self.firsts else self.done) > self.recent.start:
            self.recent.drop_before(oldest)

    def _process(self, posts: pl.DataFrame, numbers: Numbers) -> None:
        """Call Polars once for all these posts, then go through their steps."""
        row, is_new = self.done, posts["is_new"].to_numpy()
        activity = posts["weight"].to_numpy() * posts["streamed"].to_numpy()
        (owners, stems), (new_owners, new_stems) = stems_of(posts["stems"], activity > 0, is_new)
        counts, bounds = np.empty(len(stems), np.int32), np.append(starts_of(numbers), len(numbers))
        totals = []
        places = (bounds, owners.searchsorted(bounds), new_owners.searchsorted(bounds))
        for step, words, new in zip(*(starmap(slice, pairwise(each.tolist())) for each in places), strict=True):
            self._move_to(int(numbers[step.start]) // STEPS)
            if not self.firsts or self.firsts[-1][0] != self.clock:
                self.firsts.append((self.clock, self.done))
            counts[words] = self.background.counts(stems[words])
            totals.append(self.background.posts)
            self.background.add(new_stems[new], int(np.count_nonzero(is_new[step])))
            self.done = row + step.stop
        scores = self.background.icf_then(stems, counts, np.array(totals, np.int64).repeat(np.diff(places[1])))
        scores /= (np.sqrt(np.bincount(owners, scores**2)) + 1e-9).take(owners)
        self.detector.add(Steps(row, numbers, posts["seconds"].to_numpy(), activity, owners, stems, scores))

    def _move_to(self, window: int) -> None:
        """End each window before this one. A long silence costs no more than a short one."""
        while self.clock < window and self.firsts:
            self.clock += 1
            self._end_window(self.clock * self.window)
            while self.firsts and self.firsts[0][0] < self.clock - KEPT_WINDOWS:
                self.firsts.popleft()
        self.clock = max(self.clock, window)

    def _end_window(self, now: float) -> None:
        self.names.end_window(now, self.done, (name for h in self.happenings for name in (*h.agents, *h.patients)))
        self._hand_on_claims(now)
        rate = self._rate()
        for corroborator in self.corroborators:
            corroborator.settle(now, rate)

    def _hand_on_claims(self, now: float) -> None:
        for rule, claims in self.claims.due(now):
            self.corroborators[rule].unread += claims

    def _backed(self, flares: Iterable[Flare]) -> list[tuple[Flare, Backing]]:
        used = sorted((flare for flare in flares if flare.rows), key=attrgetter("detected"))
        backed = [(flare, self.recent.backing(flare.rows)) for flare in used]
        self.recent.fill()
        return backed

    def _rate(self) -> float:
        """Posts a window, of late."""
        window, row = self.firsts[0] if self.firsts else (self.clock, self.done)
        return (self.done - row) / max(self.clock - window, 1)


def stems_of(stems: pl.Series, *choices: Mask) -> Iterator[tuple[Numbers, NDArray[np.uint32]]]:
    """For each choice of the posts, each of their words: its post, and its stem."""
    words, lengths = flattened(stems)
    for is_wanted in choices:
        yield np.arange(len(stems)).repeat(lengths * is_wanted), words.to_numpy().compress(is_wanted.repeat(lengths))
