"""Which provisional happenings to show. One that is taken back costs more than one that comes a little later."""

from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.names.resolver import Resolver

LEAST_CONFIDENCE = 0.6
LINGER = 0.5  # Windows for which a happening stays after it slips, as it may while spellings of a name compete.


class Caution:
    """A happening waits out its first window if its reports are few, or name the agent by what may be a nickname."""

    def __init__(self, window: int, resolver: Resolver) -> None:
        self.window, self.resolver = window, resolver
        self.shown: dict[Happening, float] = {}  # The provisional ones, with when each was last found.

    def sift(self, happenings: list[Happening], now: float) -> list[Happening]:
        kept = [each for each in happenings if each.backing.is_settled or self._is_ready(each, now)]
        lingering = {
            old: found
            for old, found in self.shown.items()
            if now - found < LINGER * self.window and not any(self._succeeds(each, old) for each in kept)
        }
        self.shown = lingering | {each: now for each in kept if not each.backing.is_settled}
        return [*kept, *lingering]

    def _is_ready(self, happening: Happening, now: float) -> bool:
        key = happening.key
        is_surname = not key or any(full[-1] == key for _, full in self.resolver.fulls(key))
        return (
            now - happening.begin >= self.window
            or (is_surname and happening.confidence >= LEAST_CONFIDENCE)
            or any(old.key == key and self._succeeds(happening, old) for old in self.shown)
        )

    def _succeeds(self, new: Happening, old: Happening) -> bool:
        is_near = new.rule is old.rule and abs(new.begin - old.begin) <= self.window
        return is_near and (new.key == old.key or bool(new.rule.alone))
