"""Put posts in order as they arrive, and take the tracker through them five seconds at a time."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from math import ceil

import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.live.caution import Caution
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.prepare import CHUNK, prepare
from fourw_tracking.tracker import Tracked, Tracker

CHECK = 5  # Seconds of post time.


class Follower:
    """Times are in seconds since 1970. The tracker has had every post from before `clock`, bar those that came late."""

    def __init__(self, choices: Choices) -> None:
        self.choices, self.tracker = choices, Tracker(choices)
        self._caution = Caution(choices.window, self.tracker.names.resolver)
        self.clock = 0
        self.late = 0
        self._held: list[pl.DataFrame] = []

    def add(self, posts: pl.DataFrame) -> None:
        timely = posts.filter(pl.col("time") >= at(self.clock))
        self.late += posts.height - timely.height
        self._held += [timely] if timely.height else []

    def skip_to(self, time: float) -> None:
        """Follow the posts from before this time, with no checks on the way."""
        until = self._rounded(time)
        for chunk in self._due(until).iter_slices(CHUNK):
            self.tracker.feed(prepare(chunk, self.choices.domain, self.choices.language))
        self._advance(until)

    def checks(self, time: float) -> Iterator[int]:
        """As `skip_to`, but pause at each check at which something may have changed."""
        until, window = self._rounded(time), self.choices.window
        due = self._due(until)
        # Preparing has a fixed cost, so it is paid once however many checks the posts span.
        read = prepare(due, self.choices.domain, self.choices.language) if due.height else None
        checks = (due["time"].dt.epoch("s") // CHECK + 1) * CHECK if read else pl.Series([])
        start = 0
        while self.clock < until:
            window_end = ceil((self.clock // window + 1) * window / CHECK) * CHECK if self.tracker.firsts else until
            clock = min(until, window_end, checks[start] if start < len(checks) else until)
            end = checks.search_sorted(clock, "right") if read else 0
            if read and end > start:
                self.tracker.feed(read.part(start, end))
            self._advance(clock)
            start = end
            yield clock

    def likely(self) -> list[Happening]:
        """The happenings of `so_far`, which cost much less than the whole."""
        return self._caution.sift(self.tracker.likely(), self.clock)

    def so_far(self) -> Tracked:
        """What has settled, and those provisional happenings that are fit to show."""
        tracked = self.tracker.so_far()
        return replace(tracked, happenings=self._caution.sift(tracked.happenings, self.clock))

    def _rounded(self, time: float) -> int:
        return max(self.clock, int(time // CHECK * CHECK))

    def _due(self, until: int) -> pl.DataFrame:
        if until == self.clock or not self._held:
            return pl.DataFrame()
        posts = pl.concat(self._held).sort("time", "key")
        split = posts["time"].search_sorted(at(until))
        self._held = [posts[split:]] if split < posts.height else []
        return posts[:split]

    def _advance(self, clock: int) -> None:
        self.tracker.advance(at(clock))
        self.clock = clock


def at(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
