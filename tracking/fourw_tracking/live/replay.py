"""Hand out a file's posts as if they were being posted now."""

import time
from collections.abc import Iterable, Iterator
from threading import Event

import polars as pl

from fourw_tracking.live.follower import CHECK

SLICE = 5_000
_PAUSE = 0.2
_LONGEST_SILENCE = 30  # Seconds of the viewer's time. A longer wait for the next post is skipped.


def played(chunks: Iterable[pl.DataFrame], speed: float, stop: Event) -> Iterator[tuple[pl.DataFrame, float]]:
    """The next posts, perhaps none, and the time before which there are no more."""
    clock, then, posts = 0.0, time.monotonic(), None
    for number, posts in enumerate(part for chunk in chunks for part in chunk.iter_slices(SLICE)):
        times, start = posts["time"].dt.epoch("us") / 1e6, 0
        while start < posts.height:
            now = time.monotonic()
            clock, then = clock + max(now - then, 1e-9) * speed, now
            if times[start] - clock > _LONGEST_SILENCE * speed or not start + number:
                clock = times[start]
            end = times.search_sorted(clock, "right")
            yield posts[start:end], min(clock, times[-1])
            start = end
            if stop.wait(_PAUSE if start < posts.height else 0):
                return
    if posts is not None:
        yield posts.clear(), posts["time"][-1].timestamp() + CHECK
