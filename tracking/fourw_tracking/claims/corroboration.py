"""Decide when one action's claims make a happening: enough independent voices for the size of the stream, and new."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from math import sqrt
from operator import attrgetter
from typing import Any

import polars as pl

from fourw_ontology.domain import Rule
from fourw_tracking.claims.extract import SAYS
from fourw_tracking.claims.happening import Happening
from fourw_tracking.claims.reports import Claim, Reader, Report
from fourw_tracking.claims.rises import ECHO, SETTLE, Rises
from fourw_tracking.claims.verdict import LEAST_SUPPORT, Examiner
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.recent import Recent

MEMORY = 120  # Windows for which a happening is remembered, so that talk of it is not taken for news.
STALE = 0.3  # A repost that has decayed below this is old news, and claims nothing.

_TIME, _REPORT_TIME = attrgetter("time"), attrgetter("claim.time")


def fresh_claims(posts: pl.DataFrame, claims: pl.DataFrame, base: int) -> list[Claim]:
    """The claims of weighed posts that begin at row `base` of the story."""
    of_posts = posts.select(
        "voice", "copy", "spots", "left", "right", "weight", time="seconds", score=pl.coalesce("score", "bare_score")
    )
    letters = pl.col("spots").str.to_lowercase().str.normalize("NFKD").str.replace_all(r"[\p{M}'’]", "")
    found = claims.hstack(of_posts[claims["row"]]).filter(pl.col("weight") >= STALE)
    found = found.with_columns(row=pl.col("row").cast(pl.Int64) + base, letters=letters)
    return list(map(Claim._make, zip(*(found[name].to_list() for name in Claim._fields), strict=True)))


class Corroborator:
    """Follows one action. `happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(self, rule: Rule, window: int, resolver: Resolver, recent: Recent, happenings: list[Happening]):
        self.rule, self.window, self.recent, self.happenings = rule, window, recent, happenings
        self.reader, self.rises = Reader(rule, resolver), Rises(rule, window, resolver)
        self.examiner = Examiner(self.rises, recent, happenings)
        self.unread: list[Claim] = []  # These three are in time order.
        self.clear: list[Report] = []
        self.unclear: list[Claim] = []
        self.own: deque[Happening] = deque()
        self.judged = 0.0  # Reports up to this time have been tried as the beginning of a happening.

    def settle(self, now: float, rate: float) -> None:
        """Judge the reports that have had time to gather support, and let later ones join what they echo."""
        due = bisect_left(self.unread, now, key=_TIME)
        self.clear, self.unclear = self._with(self.unread[:due])
        del self.unread[:due]
        until = now - SETTLE * self.window
        found = self._find(self.clear, self.unclear, until, rate)
        self.own += found
        self.happenings += found
        for key, happening in {h.key: h for h in self.own if h.begin > until - ECHO * self.window}.items():
            if happening not in found:
                hints = [claim for claim in self.unclear[self._unjudged(self.unclear, _TIME, until)] if claim.level]
                echoes = [r for r in self.clear[self._unjudged(self.clear, _REPORT_TIME, until)] if self._key(r) == key]
                echoes += self.reader.others(hints, key)
                self.recent.count_into(happening.backing, (report.claim.row for report in echoes))
        self.judged = until
        del self.clear[: bisect_left(self.clear, until - 3 * self.window, key=_REPORT_TIME)]
        del self.unclear[: bisect_left(self.unclear, until - self.window, key=_TIME)]
        while self.own and self.own[0].begin < until - MEMORY * self.window:
            self.own.popleft()

    def provisional(self, rate: float) -> list[Happening]:
        """What would settle if no more posts came. This changes nothing."""
        found = self._find(*self._with(self.unread), float("inf"), rate)
        for happening in found:
            happening.backing.is_settled = False
        return found

    def _with(self, claims: list[Claim]) -> tuple[list[Report], list[Claim]]:
        """The clear reports and the unclear claims, with these claims read."""
        clear, unclear = self.clear.copy(), self.unclear.copy()
        for claim in claims:
            if claim.level == SAYS and (reports := self.reader.clear(claim)):
                clear += reports
            else:
                unclear.append(claim)
        return clear, unclear

    def _unjudged(self, found: Sequence[Any], time: Callable[[Any], float], until: float) -> slice:
        return slice(bisect_right(found, self.judged, key=time), bisect_right(found, until, key=time))

    def _key(self, report: Report) -> str | None:
        return report.agent.last if report.agent and self.rule.agent == "required" else None

    def _find(self, clear: list[Report], unclear: list[Claim], until: float, rate: float) -> list[Happening]:
        if not clear[self._unjudged(clear, _REPORT_TIME, until)]:
            return []
        by_key: defaultdict[str | None, list[Report]] = defaultdict(list)
        for report in filter(None, map(self.reader.read_again, clear)):
            by_key[self._key(report)].append(report)
        needed = max(LEAST_SUPPORT, self.rule.reaction * sqrt(rate))
        rises = [rise for pair in by_key.items() if (rise := self.rises.find(*pair, self.own, self.judged))]
        found: list[Happening] = []
        for rise in sorted(rises, key=lambda rise: (-rise.voices, rise.begin)):
            if rise.begin <= until and rise.voices * 4 >= needed:
                rivals = [other for other in rises if other is not rise and self.rises.competes(other, rise)]
                first = bisect_left(unclear, rise.begin - self.window, key=_TIME)
                last = bisect_right(unclear, rise.begin + SETTLE * self.window, key=_TIME)
                others = list(self.reader.others(unclear[first:last], rise.key))
                if happening := self.examiner.judge(rise, others, rivals, needed, [*self.own, *found]):
                    found.append(happening)
        return sorted(found, key=lambda happening: happening.begin)
