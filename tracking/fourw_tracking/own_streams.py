"""Streams formed from the story itself, for slow domains: posts that say much the same thing gather into one flare."""

from fourw_tracking.flare import Flare
from fourw_tracking.step import Step


class OwnStreams:
    def __init__(self, window: int) -> None:
        self.window = window

    def add(self, step: Step) -> None:
        return

    def expire(self, now: float) -> list[Flare]:
        return []

    def open_flares(self) -> list[Flare]:
        return []
