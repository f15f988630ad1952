"""Decide when one action's claims make a happening: enough independent voices for the size of the stream, and new."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable
from math import sqrt
from operator import attrgetter
from typing import TypeVar

from fourw_ontology.domain import Rule
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.moments.rush.reports import Claim, Reader, Report
from fourw_tracking.moments.rush.rises import ECHO, SETTLE, Rise, Rises
from fourw_tracking.moments.rush.verdict import LEAST_SUPPORT, Examiner
from fourw_tracking.names.learning import Names

MEMORY = 120  # Windows for which a happening is remembered, so that talk of it is not taken for news.

_TIME, _REPORT_TIME = attrgetter("time"), attrgetter("claim.time")
Timed = TypeVar("Timed")


class Corroborator:
    """Follows one action. `happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(self, rule: Rule, window: int, names: Names, recent: Recent, happenings: list[Happening]):
        self.rule, self.window, self.recent, self.happenings = rule, window, recent, happenings
        self.rises = Rises(rule, window, names.resolver)
        self.steady = Reader(rule, names.steady)  # Only for settling, which is the same whether or not anyone watches.
        self.fresh = Reader(rule, names.resolver)  # For provisional results.
        self.examiner = Examiner(self.rises, names.scorelines, recent, happenings)
        self.unread: list[Claim] = []  # These three are in time order.
        self.clear: list[Report] = []
        self.unclear: list[Claim] = []
        self.own: deque[Happening] = deque()
        self.judged = 0.0  # Reports up to this time have been tried as the beginning of a happening.

    def settle(self, now: float, rate: float) -> None:
        """Judge the reports that have had time to gather support, and let later ones join what they echo."""
        until = now - SETTLE * self.window
        if self.unread and (due := bisect_left(self.unread, now, key=_TIME)):
            clear, unclear = self.steady.read(self.unread[:due])
            self.clear += clear
            self.unclear += unclear
            del self.unread[:due]
        if self.clear or self.unclear:
            found = self._find(self.clear, self.unclear, self.steady, until, rate) if self.clear else []
            self.own += found
            self.happenings += found
            for happening in {h.key: h for h in self.own if h.begin > until - ECHO * self.window}.values():
                if happening not in found:
                    self._echo(happening, until)
            del self.clear[: bisect_left(self.clear, until - 3 * self.window, key=_REPORT_TIME)]
            del self.unclear[: bisect_left(self.unclear, until - self.window, key=_TIME)]
        self.judged = until
        while self.own and self.own[0].begin < until - MEMORY * self.window:
            self.own.popleft()

    def provisional(self, rate: float) -> list[Happening]:
        """What would settle if no more posts came. This changes nothing."""
        clear, unclear = self.fresh.read(self.unread)
        found = self._find(self.clear + clear, self.unclear + unclear, self.fresh, float("inf"), rate)
        for happening in found:
            happening.backing.is_settled = False
        return found

    def _echo(self, happening: Happening, until: float) -> None:
        hints = [claim for claim in self._unjudged(self.unclear, _TIME, until) if claim.level]
        reports = self._unjudged(self.clear, _REPORT_TIME, until)
        key = happening.key
        echoes = [report.claim for report in reports if not key or (report.agent and report.agent.last == key)]
        echoes += self.steady.naming(hints, key)
        self.recent.count_into(happening.backing, [claim.row for claim in echoes])

    def _unjudged(self, found: list[Timed], time: Callable[[Timed], float], until: float) -> list[Timed]:
        return found[bisect_right(found, self.judged, key=time) : bisect_right(found, until, key=time)]

    def _find(
        self, clear: list[Report], unclear: list[Claim], reader: Reader, until: float, rate: float
    ) -> list[Happening]:
        needed = max(LEAST_SUPPORT, self.rule.reaction * sqrt(rate))
        if len(clear) * 4 < needed or not self._unjudged(clear, _REPORT_TIME, until):
            return []
        by_key = reader.by_key(clear)
        rises: dict[str | None, Rise | None] = {}

        def rise_of(key: str | None) -> Rise | None:
            if key not in rises:
                rises[key] = self.rises.find(key, by_key[key], self.own, self.judged)
            return rises[key]

        due = (
            key for key, own in by_key.items() if len(own) * 4 >= needed and self._unjudged(own, _REPORT_TIME, until)
        )
        ready = [rise for rise in map(rise_of, due) if rise and rise.begin <= until]
        found: list[Happening] = []
        for rise in sorted(ready, key=lambda rise: (-rise.voices, rise.begin)):
            if not self.examiner.may_pass(rise, needed, earlier := [*self.own, *found]):
                continue
            risen = (other for other in map(rise_of, by_key) if other and other is not rise)
            rivals = [other for other in risen if self.rises.competes(other, rise)]
            first = bisect_left(unclear, rise.begin - self.window, key=_TIME)
            last = bisect_right(unclear, rise.begin + SETTLE * self.window, key=_TIME)
            others = reader.others(unclear[first:last], rise.key)
            if happening := self.examiner.judge(rise, others, rivals, needed, earlier):
                found.append(happening)
        return sorted(found, key=lambda happening: happening.begin)
