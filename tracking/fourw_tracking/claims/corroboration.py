"""Decide when one action's claims make a happening: enough independent voices, for the size of the stream, and new."""

from collections import Counter, defaultdict, deque
from math import sqrt

from fourw_ontology.domain import Rule
from fourw_tracking.claims.extract import SAYS
from fourw_tracking.claims.happening import Happening
from fourw_tracking.claims.reports import Claim, Reader, Report
from fourw_tracking.claims.tally import Tally, tally
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.sides import Score
from fourw_tracking.names.spots import alike
from fourw_tracking.recent import Recent

# In windows: how long reports gather before they are judged, and how long echoes go on joining a happening.
SETTLE, ECHO = 3, 10
LEAST_SUPPORT = 1.15  # One clear report cannot reach this alone.
TOGETHER = 0.8  # Windows within which two rises in reports are about one happening.

ByKey = dict[str | None, list[Report]]


class Corroborator:
    """Follows one action. `happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(
        self, rule: Rule, window: int, resolver: Resolver, recent: Recent, happenings: list[Happening]
    ) -> None:
        self.rule, self.window, self.recent, self.happenings = rule, window, recent, happenings
        self.reader, self.sides = Reader(rule, resolver), resolver.sides
        self.claims: deque[Claim] = deque()
        self.own: deque[Happening] = deque(maxlen=200)
        self.judged = 0.0  # Clear claims up to this time have been tried as the start of a happening.
        self.history: deque[tuple[float, Counter[str | None]]] = deque(maxlen=ECHO)

    def settle(self, now: float, rate: float) -> None:
        """Judge the claims that have had time to gather support, and let later ones join what they echo."""
        until = now - SETTLE * self.window
        echoing = [happening for happening in self.own if happening.begin > until - ECHO * self.window]
        if echoing or any(claim.level == SAYS for claim in self.claims):
            by_key = self._by_key()
            found = self._find(by_key, until, rate, list(self.own))
            self.own += found
            self.happenings += found
            due = {key: [r for r in reports if self.judged < r.claim.time <= until] for key, reports in by_key.items()}
            for key, happening in {happening.key: happening for happening in [*echoing, *found]}.items():
                echoes = (r.claim.row for r in due.get(key, ()) if r.weight and r.claim.time >= happening.begin)
                self.recent.count_into(happening.backing, echoes)
        self.judged = until
        while self.claims and self.claims[0].time < until - 2 * self.window:
            self.claims.popleft()

    def provisional(self, now: float, rate: float) -> list[Happening]:
        """What would settle if no more posts came. This changes nothing."""
        if not any(claim.level == SAYS and claim.time > self.judged for claim in self.claims):
            return []
        found = self._find(self._by_key(), now, rate, list(self.own))
        for happening in found:
            happening.is_settled = False
        return found

    def _by_key(self) -> ByKey:
        by_key: ByKey = defaultdict(list)
        for claim in self.claims:
            for report in self.reader.reports(claim):
                by_key[report.agent.last if report.agent and self.rule.agent == "required" else None].append(report)
        return by_key

    def _find(self, by_key: ByKey, until: float, rate: float, earlier: list[Happening]) -> list[Happening]:
        needed = max(LEAST_SUPPORT, self.rule.reaction * sqrt(rate))
        rises = {key: rise for key, reports in by_key.items() if (rise := self._rise(key, reports, needed, earlier))}
        found: list[Happening] = []
        for key, (begin, gathered) in sorted(rises.items(), key=lambda item: -item[1][1].support):
            if begin > until:
                continue
            rivals = {
                other: rival
                for other, (start, rival) in rises.items()
                if other != key and abs(start - begin) <= TOGETHER * self.window
            }
            if happening := self._judge(key, begin, gathered, rivals, by_key[key], needed, earlier + found):
                found.append(happening)
        return sorted(found, key=lambda happening: happening.begin)

    def _rise(
        self, key: str | None, reports: list[Report], needed: float, earlier: list[Happening]
    ) -> tuple[float, Tally] | None:
        """When the reports about one agent began to rise, and what gathered from then on."""
        window = self.window
        own = [happening.begin for happening in earlier if happening.key == key]
        if own and key and not self.rule.repeats:
            return None
        since = max(self.judged, own[-1] + max(self.rule.alone, window) if own else 0)
        if not any(report.is_clear and report.claim.time > since for report in reports):
            return None
        voices = tally(reports).reports
        if sum(report.weight for report in voices) < needed / 2:
            return None
        times = [report.claim.time for report in voices if report.is_clear]
        density = [
            sum(time <= other <= time + window / 2 for other in times[i : i + 60]) for i, time in enumerate(times)
        ]
        for place, begin in enumerate(times):
            # A stray report well before the rush is not its beginning.
            if begin > since and density[place] * 4 > max(density[place:]):
                gathered = tally(r for r in reports if begin - window <= r.claim.time <= begin + SETTLE * window)
                before = sum(begin - 2 * window <= time < begin for time in times) / 2
                after = sum(begin <= time < begin + window for time in times)
                if after > 3 * before or not before or (not own and after > before):
                    return begin, gathered
        return None

    def _judge(
        self,
        key: str | None,
        begin: float,
        gathered: Tally,
        rivals: dict[str | None, Tally],
        reports: list[Report],
        needed: float,
        earlier: list[Happening],
    ) -> Happening | None:
        rule, support = self.rule, gathered.support
        clear = [report for report in gathered.reports if report.is_clear]
        foreign = sum(self.sides.is_foreign(r.claim.left, r.claim.right) for r in gathered.reports)
        native = sum(bool(r.claim.left) for r in gathered.reports) - foreign
        if len(gathered.reports) < 2 or foreign > native:
            return None
        against = 0.25 * gathered.doubts
        # Of several names reported at once, only one did an action that happens alone; and a misspelling did nothing.
        for other, rival in rivals.items():
            if rule.alone or (key and other and alike(key, other)):
                if (rival.support, other or "") > (support, key or ""):
                    return None
                against += rival.support / 2
        near = [h for h in earlier if h.key != key and -TOGETHER * self.window <= begin - h.begin <= ECHO * self.window]
        if key and any(h.key and alike(key, h.key) for h in (near if rule.repeats else earlier)):
            return None
        score = oriented = None
        is_new_score = False
        if rule.scores_for or "score" in rule.slots:
            score, oriented, is_new_score = self._score(begin, gathered)
        if rule.scores_for:
            scored = [h for h in self.happenings[-200:] + earlier if h.rule.action == rule.action]
            if score and any(h.score == score and begin - h.begin < 7200 for h in scored) and not is_new_score:
                return None
            needed *= 0.6 if is_new_score else 2
        if rule.alone and not is_new_score:
            shadows = [h.support * 0.5 ** ((begin - h.begin) / (2 * rule.alone)) for h in near]
            again = [h.support for h in earlier if h.key == key and key and begin - h.begin < 7200]
            needed = max([needed, *(0.5 * size for size in shadows + again)])
        needed = max(needed, LEAST_SUPPORT)
        agreement = support / (support + against)
        if support < needed or agreement < 0.5:
            return None
        backing = [r for r in reports if r.weight and begin <= r.claim.time <= begin + SETTLE * self.window]
        rows = {r.claim.row for r in backing + gathered.reports}
        return Happening(
            rule,
            key,
            begin,
            support,
            needed,
            agreement,
            Counter(report.agent for report in gathered.reports if report.agent),
            Counter(report.patient for report in clear if report.patient),
            score,
            oriented,
            self.recent.backing(rows, {report.claim.row for report in clear}),
        )

    def _score(self, begin: float, gathered: Tally) -> tuple[Score | None, Score | None, bool]:
        """The score that goes with the reports, the same with the first side first, and whether it has just changed."""
        window = self.window
        before, _ = self.sides.scores(begin - 5 * window, begin - window)
        after, oriented = self.sides.scores(begin - window / 2, begin + 2 * window)
        own = gathered.scores()
        taken = {h.score for h in self.happenings[-200:] if h.rule.scores_for and begin - h.begin < 7200}

        def is_new(score: Score) -> bool:
            rose = after[score] * (before.total() + 2) > 3 * before[score] * after.total()
            return rose and score not in taken and sum(score) > 0 and after[score] * 5 >= after.total()

        def votes(score: Score) -> float:
            return 3 * own[score] + after[score] * (1 if is_new(score) or not self.rule.scores_for else 0.2)

        score = max(sorted(after), key=votes, default=None)
        if not score or after[score] < 2:
            return None, None, False
        ways = sorted({score, score[::-1]}, key=lambda way: -oriented[way])
        is_oriented = score[0] == score[1] or oriented[ways[0]] > 2 * oriented[ways[1]]
        return score, ways[0] if is_oriented else None, is_new(score)
