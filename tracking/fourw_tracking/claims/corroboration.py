"""Decide when one action's claims make a happening: enough independent voices for the size of the stream, and new."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from math import sqrt
from typing import NamedTuple

from fourw_ontology.domain import Rule
from fourw_tracking.claims.happening import Happening
from fourw_tracking.claims.reports import Claim, Reader, Report
from fourw_tracking.claims.scores import ScoreThen, score_then
from fourw_tracking.claims.tally import Tally, tally
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.spots import alike
from fourw_tracking.recent import Recent

# In windows: how long reports gather before they are judged, and how long echoes go on joining a happening.
SETTLE, ECHO = 3, 10
MEMORY = 120  # Windows for which a happening is remembered, so that talk of it is not taken for news.
TOGETHER = 0.8  # Windows within which two rises in reports are about one happening.
LEAST_LIFT = 1.8  # Where reports are few, the agent's name must also be used this much more than before.
LEAST_SUPPORT = 1.15  # One clear report cannot reach this alone.


class Rise(NamedTuple):
    """The clear reports about one agent, from when they began to rise."""

    key: str | None
    begin: float
    reports: list[Report]
    voices: float


class Corroborator:
    """Follows one action. `happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(self, rule: Rule, window: int, resolver: Resolver, recent: Recent, happenings: list[Happening]):
        self.rule, self.window, self.recent, self.happenings = rule, window, recent, happenings
        self.reader, self.resolver = Reader(rule, resolver), resolver
        self.unread: list[Claim] = []
        self.clear: deque[Report] = deque()
        self.unclear: deque[Claim] = deque()
        self.own: deque[Happening] = deque()
        self.judged = 0.0  # Reports up to this time have been tried as the beginning of a happening.

    def settle(self, now: float, rate: float) -> None:
        """Judge the reports that have had time to gather support, and let later ones join what they echo."""
        clear, unclear = self._read()
        self.unread = []
        self.clear += clear
        self.unclear += unclear
        until = now - SETTLE * self.window
        found = self._find(list(self.clear), list(self.unclear), until, rate)
        self.own += found
        self.happenings += found
        for key, happening in {h.key: h for h in self.own if h.begin > until - ECHO * self.window}.items():
            if happening not in found:
                due = [claim for claim in self.unclear if claim.level and self.judged < claim.time <= until]
                echoes = [r for r in self.clear if self.judged < r.claim.time <= until and self._key(r) == key]
                self.recent.count_into(
                    happening.backing, (r.claim.row for r in [*echoes, *self.reader.others(due, key)])
                )
        self.judged = until
        while self.clear and self.clear[0].claim.time < until - 3 * self.window:
            self.clear.popleft()
        while self.unclear and self.unclear[0].time < until - self.window:
            self.unclear.popleft()
        while self.own and self.own[0].begin < until - MEMORY * self.window:
            self.own.popleft()

    def provisional(self, now: float, rate: float) -> list[Happening]:
        """What would settle if no more posts came. This changes nothing."""
        clear, unclear = self._read()
        found = self._find([*self.clear, *clear], [*self.unclear, *unclear], now, rate)
        for happening in found:
            happening.backing.is_settled = False
        return found

    def _read(self) -> tuple[list[Report], list[Claim]]:
        clear, unclear = [], []
        for claim in self.unread:
            if reports := self.reader.clear(claim):
                clear += reports
            else:
                unclear.append(claim)
        return clear, unclear

    def _key(self, report: Report) -> str | None:
        return report.agent.last if report.agent and self.rule.agent == "required" else None

    def _find(self, clear: list[Report], unclear: list[Claim], until: float, rate: float) -> list[Happening]:
        if not any(self.judged < report.claim.time <= until for report in clear):
            return []
        by_key: defaultdict[str | None, list[Report]] = defaultdict(list)
        for report in filter(None, map(self.reader.read_again, clear)):
            by_key[self._key(report)].append(report)
        needed = max(LEAST_SUPPORT, self.rule.reaction * sqrt(rate))
        rises = [rise for key, reports in by_key.items() if (rise := self._rise(key, reports))]
        found: list[Happening] = []
        for rise in sorted(rises, key=lambda rise: (-rise.voices, rise.begin)):
            if rise.begin <= until and rise.voices * 4 >= needed:
                rivals = [other for other in rises if other is not rise and self._competes(other, rise)]
                span = (rise.begin - self.window, rise.begin + SETTLE * self.window)
                others = self.reader.others((claim for claim in unclear if span[0] <= claim.time <= span[1]), rise.key)
                if happening := self._judge(rise, list(others), rivals, needed, [*self.own, *found]):
                    found.append(happening)
        return sorted(found, key=lambda happening: happening.begin)

    def _rise(self, key: str | None, reports: list[Report]) -> Rise | None:
        """This is the agent's own stream: reports about them must rise well above what came just before."""
        window = self.window
        own = [happening for happening in self.own if happening.is_by(key, reports)]
        pause = max(self.rule.alone, window if self.rule.repeats else SETTLE * window)
        since = max(self.judged, own[-1].begin + pause if own else 0)
        if not reports or reports[-1].claim.time <= since:
            return None
        voices = tally(reports).reports
        if own and self.rule.scores_for and own[-1].score:
            # In the shadow of the agent's last one, only a higher score can show another.
            higher = [
                r for r in voices if r.claim.score and sum(map(int, r.claim.score.split("-"))) > sum(own[-1].score)
            ]
            voices = higher if len(higher) >= 3 and voices[-1].claim.time < own[-1].begin + ECHO * window else voices
        times = [report.claim.time for report in voices]
        density = [bisect_right(times, time + window / 2) - place for place, time in enumerate(times)]
        peak = max(density[bisect_right(times, since) :], default=0)
        for place, begin in enumerate(times):
            # A stray report well before the rush is not its beginning.
            if begin > since and density[place] * 4 > peak:
                before = (place - bisect_left(times, begin - 2 * window)) / 2
                after = bisect_left(times, begin + window) - place
                if after > before * (3 if own and self.rule.repeats else 1):
                    inside = [r for r in reports if begin - window <= r.claim.time <= begin + SETTLE * window]
                    return Rise(key, begin, inside, tally(inside).clear)
        return None

    def _competes(self, other: Rise, rise: Rise) -> bool:
        """Whether two rises are one happening put down to different names."""
        lag = (other.begin - rise.begin) / self.window
        if self.rule.alone:
            # Old talk that stirs just before a rush about someone else is not a happening either.
            return abs(lag) <= TOGETHER or (lag > 0 and other.voices > 5 * rise.voices)
        patients = [{report.patient.last for report in each.reports if report.patient} for each in (other, rise)]
        return self._is_variant(other.key, rise.key) or (len(patients[0] | patients[1]) == 1 and all(patients))

    def _is_variant(self, first: str | None, second: str | None) -> bool:
        """Whether two last names that are reported together may be one, misspelt or made a nickname."""
        if not first or not second:
            return False
        has_both = all(self.resolver.fulls(last) for last in (first, second))
        short, long = sorted((first, second), key=len)
        is_part = long.startswith(short) or any(alike(short, part) for part in long.split())
        return is_part or alike(first, second) or (not has_both and short[:3] == long[:3])

    def _lift(self, key: str, begin: float) -> float:
        """How many times more the agent is named in the reports' first minutes than in those before."""
        spellings = {key, key.title(), key.upper(), self.resolver.counts.spelling((key,))}
        before = self.recent.naming(spellings, begin - 9 * self.window, begin - self.window)
        after = self.recent.naming(spellings, begin - self.window / 2, begin + 1.5 * self.window)
        return len(after) / (len(before) / 4 + 0.5)

    def _judge(
        self, rise: Rise, others: list[Report], rivals: list[Rise], needed: float, earlier: list[Happening]
    ) -> Happening | None:
        rule, (key, begin, _, _), sides = self.rule, rise, self.resolver.sides
        gathered = tally(rise.reports + others)
        foreign = sum(sides.is_foreign(r.claim.left, r.claim.right) for r in gathered.reports)
        if len(gathered.reports) < 2 or 2 * foreign > sum(bool(r.claim.left) for r in gathered.reports):
            return None
        if any((rival.voices, rival.key) > (rise.voices, key) for rival in rivals):
            return None
        near = [h for h in earlier if h.key != key and -TOGETHER * self.window <= begin - h.begin <= ECHO * self.window]
        if any(self._is_variant(key, h.key) and h.support * 2 > gathered.support for h in near):
            return None
        if any(name.last == key for h in near if h.support > gathered.support for name, _ in h.patients.most_common(1)):
            return None  # Someone has the two roles the wrong way round.
        score = self._score(begin, gathered, earlier)
        if rule.scores_for:
            if not score.is_new and any(h.score == score.score for h in self._standing(earlier) if h.score):
                return None
            needed *= 0.6 if score.is_new else 2
        if rule.alone and not (rule.scores_for and score.is_new):
            shadows = [h.support * 0.5 ** ((begin - h.begin) / (2 * rule.alone)) for h in near]
            needed = max([needed, *(0.5 * size for size in shadows)])
        # Talk of what an agent has already done goes on for hours, so doing it again takes a like reaction. For an
        # action that cannot be repeated it takes a greater one, which shows that the first was a false start.
        again = 1.5 if not rule.repeats else 0 if not rule.scores_for else 0.12 if score.is_new else 0.5
        needed = max(
            [needed, LEAST_SUPPORT, *(again * h.support for h in earlier if key and h.is_by(key, rise.reports))]
        )
        support = gathered.support
        if key and needed <= support < needed + 3 and self._lift(key, begin) < LEAST_LIFT:
            return None
        agreement = support / (support + gathered.doubts / 3 + bool(rule.alone) * sum(r.voices for r in rivals) / 2)
        if support < needed or agreement < 0.5:
            return None
        clear = [report for report in gathered.reports if report.is_clear]
        rows = {report.claim.row for report in rise.reports + others if report.weight}
        return Happening(
            rule=rule,
            key=key,
            begin=begin,
            support=support,
            needed=needed,
            agreement=agreement,
            agents=Counter(report.agent for report in gathered.reports if report.agent),
            patients=Counter(report.patient for report in clear if report.patient),
            score=score.score,
            oriented=score.oriented,
            backing=self.recent.backing(rows, {report.claim.row for report in clear}),
        )

    def _standing(self, earlier: list[Happening]) -> list[Happening]:
        """Those that no later happening has taken out of the score."""
        undoing = [h for h in self.happenings[-200:] if h.rule.replaces and not h.rule.scores_for]
        return [old for old in earlier if not any(new.replaces(old) for new in undoing)]

    def _score(self, begin: float, gathered: Tally, earlier: list[Happening]) -> ScoreThen:
        if not self.rule.scores_for and "score" not in self.rule.slots:
            return ScoreThen()
        taken = (
            {happening.score for happening in self._standing(earlier) if happening.score}
            if self.rule.scores_for
            else None
        )
        return score_then(self.resolver.sides, begin, self.window, gathered, taken)
