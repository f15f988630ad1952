"""Decide whether a rise in reports is a happening: enough independent voices, few doubts, and no better account."""

from collections import Counter
from collections.abc import Iterable

from fourw_tracking.contest.scorelines import Scorelines
from fourw_tracking.contest.scores import ScoreThen, score_then
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.moments.rush.reports import Report
from fourw_tracking.moments.rush.rises import ECHO, TOGETHER, Rise, Rises
from fourw_tracking.moments.rush.tally import HINTS_PER_REPORT, Tally, tally

LEAST_LIFT = 1.8  # Where reports are few, the agent's name must also be used this much more than before.
LEAST_SUPPORT = 1.15  # One clear report cannot reach this alone.


class Examiner:
    """Judges one action's rises. `happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(self, rises: Rises, scorelines: Scorelines, recent: Recent, happenings: list[Happening]) -> None:
        self.rule, self.window, self.resolver = rises.rule, rises.window, rises.resolver
        self.rises, self.scorelines, self.recent, self.happenings = rises, scorelines, recent, happenings

    def may_pass(self, rise: Rise, usual: float, earlier: list[Happening]) -> bool:
        """Whether the most hints and a new score would be enough. Most rises are echoes, and end here."""
        return (1 + HINTS_PER_REPORT) * rise.voices >= self._needed(rise, usual, earlier, has_new_score=True)

    def judge(
        self, rise: Rise, others: Iterable[Report], rivals: list[Rise], usual: float, earlier: list[Happening]
    ) -> Happening | None:
        rule, (key, begin, _, _), sides = self.rule, rise, self.resolver.sides
        if any((rival.voices, rival.key) > (rise.voices, key) for rival in rivals):
            return None
        gathered = tally(reports := [*rise.reports, *others])
        foreign = sum(sides.is_foreign(r.claim.left, r.claim.right) for r in gathered.reports)
        if len(gathered.reports) < 2 or 2 * foreign > sum(bool(r.claim.left) for r in gathered.reports):
            return None
        near = self._near(rise, earlier)
        if any(self.rises.is_variant(key, h.key) and h.support * 2 > gathered.support for h in near):
            return None
        if any(name.last == key for h in near if h.support > gathered.support for name, _ in h.patients.most_common(1)):
            return None  # Someone has the two roles the wrong way round.
        score = self._score(begin, gathered, earlier)
        if (
            rule.scores_for
            and not score.is_new
            and any(h.score == score.score for h in self._standing(earlier) if h.score)
        ):
            return None
        needed = self._needed(rise, usual, earlier, score.is_new)
        support = gathered.support
        if key and needed <= support < needed + 3 and self._lift(key, begin) < LEAST_LIFT:
            return None
        agreement = support / (support + gathered.doubts / 3 + bool(rule.alone) * sum(r.voices for r in rivals) / 2)
        if support < needed or agreement < 0.5:
            return None
        clear = [report for report in gathered.reports if report.is_clear]
        rows = {report.claim.row for report in reports if report.weight}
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

    def _needed(self, rise: Rise, usual: float, earlier: list[Happening], has_new_score: bool) -> float:
        """The support that a rise needs, where `usual` is what the action needs in a stream of this size."""
        rule, needs = self.rule, [LEAST_SUPPORT]
        needs.append(usual * (1 if not rule.scores_for else 0.6 if has_new_score else 2))
        if rule.alone and not (rule.scores_for and has_new_score):
            needs += [
                0.5 * h.support * 0.5 ** ((rise.begin - h.begin) / (2 * rule.alone)) for h in self._near(rise, earlier)
            ]
        # Talk of what an agent has already done goes on for hours, so doing it again takes a like reaction. For an
        # action that cannot be repeated it takes a greater one, which shows that the first was a false start.
        again = 1.5 if not rule.repeats else 0 if not rule.scores_for else 0.12 if has_new_score else 0.5
        return max(needs + [again * h.support for h in earlier if rise.key and h.is_by(rise.key, rise.reports)])

    def _near(self, rise: Rise, earlier: list[Happening]) -> list[Happening]:
        """The other agents' happenings that a rise could be an echo of."""
        return [h for h in earlier if h.key != rise.key and -TOGETHER <= (rise.begin - h.begin) / self.window <= ECHO]

    def _lift(self, key: str, begin: float) -> float:
        """How many times more the agent is named in the reports' first minutes than in those before."""
        spellings = {key, key.title(), key.upper(), self.resolver.counts.spelling((key,))}
        earlier, first = (
            (begin - 9 * self.window, begin - self.window),
            (begin - self.window / 2, begin + 1.5 * self.window),
        )
        before, after = self.recent.naming(spellings, earlier, first)
        return after / (before / 4 + 0.5)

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
        return score_then(self.scorelines, begin, self.window, gathered, taken)
