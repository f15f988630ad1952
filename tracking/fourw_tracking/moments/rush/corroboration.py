"""Follow one action's claims through time, and keep the rushes in them that are happenings."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable
from functools import cache
from math import inf, sqrt
from operator import attrgetter
from typing import TypeVar

from fourw_ontology.domain import Rule
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.rush.claims import ClaimRow
from fourw_tracking.moments.rush.happening import ECHO, SETTLE, Happening
from fourw_tracking.moments.rush.onset import BASELINE, Rush, rush_in
from fourw_tracking.moments.rush.votes import HINTS_PER_VOTE, Vote, Voting
from fourw_tracking.moments.rush.weigh import LEAST_SUPPORT, NEW_SCORE, Weigher
from fourw_tracking.names.learning import Names

MEMORY = 120  # Windows for which a happening is remembered, so that talk of it is not taken for news.

_TIME, _VOTE_TIME = attrgetter("time"), attrgetter("claim.time")
Timed = TypeVar("Timed")


class Corroborator:
    """`happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(self, rule: Rule, window: int, names: Names, recent: Recent, happenings: list[Happening]):
        self.rule, self.window, self.recent, self.happenings = rule, window, recent, happenings
        self.voting, self.weigher = Voting(rule, names.resolver), Weigher(rule, window, names, recent, happenings)
        self.unread: list[ClaimRow] = []  # These three are in time order.
        self.clear: list[Vote] = []
        self.unclear: list[ClaimRow] = []
        self.own: deque[Happening] = deque()
        self.tried = 0.0  # Votes up to this time have been tried as an onset.

    def settle(self, now: float, rate: float) -> None:
        """Weigh the rushes that have had time to gather support, and let later votes join what they echo."""
        until = now - SETTLE * self.window
        if due := bisect_left(self.unread, now, key=_TIME):
            clear, unclear = self.voting.read(self.unread[:due])
            self.clear += clear
            self.unclear += unclear
            del self.unread[:due]
        found = self._find(self.clear, self.unclear, until, rate)
        self.own += found
        self.happenings += found
        for happening in {h.key: h for h in self.own if h.begin > until - ECHO * self.window}.values():
            if happening not in found:
                self._echo(happening, until)
        del self.clear[: bisect_left(self.clear, until - (BASELINE + 1) * self.window, key=_VOTE_TIME)]
        del self.unclear[: bisect_left(self.unclear, until - self.window, key=_TIME)]
        self.tried = until
        while self.own and self.own[0].begin < until - MEMORY * self.window:
            self.own.popleft()

    def provisional(self, rate: float) -> list[Happening]:
        """What would settle if no more posts came. This changes nothing."""
        clear, unclear = self.voting.read(self.unread)
        found = self._find(self.clear + clear, self.unclear + unclear, inf, rate)
        for happening in found:
            happening.backing.is_settled = False
        return found

    def _echo(self, happening: Happening, until: float) -> None:
        votes = self.voting.by_key(self._untried(self.clear, _VOTE_TIME, until)).get(happening.key, [])
        votes += self.voting.others(self._untried(self.unclear, _TIME, until), happening.key)
        self.recent.count_into(happening.backing, [vote.claim.row for vote in votes if vote.weight])

    def _untried(self, found: list[Timed], time: Callable[[Timed], float], until: float) -> list[Timed]:
        return found[bisect_right(found, self.tried, key=time) : bisect_right(found, until, key=time)]

    def _find(self, clear: list[Vote], unclear: list[ClaimRow], until: float, rate: float) -> list[Happening]:
        usual = max(LEAST_SUPPORT, self.rule.reaction * sqrt(rate))
        fewest = usual * NEW_SCORE / (1 + HINTS_PER_VOTE)  # Fewer votes could not pass, whatever else came.
        if len(clear) < fewest or not self._untried(clear, _VOTE_TIME, until):
            return []
        by_key = self.voting.by_key(clear)

        @cache
        def rush_of(key: str | None) -> Rush | None:
            return rush_in(key, by_key[key], self.rule, self.window, self.own, self.tried)

        due = (key for key, own in by_key.items() if len(own) >= fewest and self._untried(own, _VOTE_TIME, until))
        ready = [rush for rush in map(rush_of, due) if rush and rush.onset <= until]
        found: list[Happening] = []
        for rush in sorted(ready, key=lambda rush: (-rush.voices, rush.onset)):
            rivals = (rush_of(key) for key, own in by_key.items() if len(own) >= rush.voices)
            if not self.weigher.may_pass(rush, usual, earlier := [*self.own, *found]) or any(
                rival and self.weigher.beats(rival, rush) for rival in rivals
            ):
                continue
            first = bisect_left(unclear, rush.onset - self.window, key=_TIME)
            last = bisect_right(unclear, rush.onset + SETTLE * self.window, key=_TIME)
            if happening := self.weigher.weigh(rush, self.voting.others(unclear[first:last], rush.key), usual, earlier):
                found.append(happening)
        return sorted(found, key=lambda happening: happening.begin)
