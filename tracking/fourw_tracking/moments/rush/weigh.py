"""Decide whether a rush is a happening: enough independent voices, few doubts, and no better account of it."""

from collections import Counter
from collections.abc import Iterable

from fourw_ontology.domain import Rule
from fourw_tracking.contest.scores import ScoreThen, score_then
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.rush.happening import ECHO, Happening
from fourw_tracking.moments.rush.onset import Rush
from fourw_tracking.moments.rush.votes import HINTS_PER_VOTE, Poll, Vote
from fourw_tracking.names.learning import Names
from fourw_tracking.names.spans import alike

LEAST_SUPPORT = 1.15  # One clear vote cannot reach this alone.
DOUBT_WEIGHT = 1 / 3  # Against a clear vote. A rush with more doubt than support is a crowd's wish.
TOGETHER = 0.8  # Windows within which two onsets are of one happening.
MARGIN, LEAST_LIFT = 3, 1.8  # With no more support to spare, the agent must be named this much more than before.
LIFT_WINDOWS = (-9, -1), (-0.5, 1.5)  # From the onset: before, and after.
# The support that an action which scores needs, as a multiple of the usual, with a new score and without.
NEW_SCORE, OLD_SCORE = 0.6, 2
# Talk of what an agent did goes on for hours, so doing it again takes a share of the support that it had. For an action
# that cannot be repeated it takes more, which shows that the first was a false start.
AGAIN_NEW_SCORE, AGAIN_OLD_SCORE, FALSE_START = 0.12, 0.5, 1.5
AFTER_ANOTHER = 0.5  # The same just after another agent's, if the action comes `alone`. It halves as the talk fades.
UNDOING = 200  # How many of the latest happenings may have taken a score back.


class Weigher:
    """Weighs one action's rushes. `happenings` is shared by all the actions of a story, and is in order of settling."""

    def __init__(self, rule: Rule, window: int, names: Names, recent: Recent, happenings: list[Happening]) -> None:
        self.rule, self.window, self.names, self.recent, self.happenings = rule, window, names, recent, happenings

    def may_pass(self, rush: Rush, usual: float, earlier: list[Happening]) -> bool:
        """Whether the most hints and a new score would be enough. Most rushes are echoes, and end here."""
        return (1 + HINTS_PER_VOTE) * rush.voices >= self._needed(rush, usual, earlier, has_new_score=True)

    def beats(self, other: Rush, rush: Rush) -> bool:
        """Whether the other is the same happening, put down to another name by more voices."""
        is_together = abs(other.onset - rush.onset) <= TOGETHER * self.window
        is_same = is_together if self.rule.alone else is_variant(other.key, rush.key)
        return is_same and (other.voices, other.key) > (rush.voices, rush.key)

    def weigh(self, rush: Rush, others: Iterable[Vote], usual: float, earlier: list[Happening]) -> Happening | None:
        """`others` are the hints and doubts, and `usual` is the support that the action needs in so busy a story."""
        poll = Poll(votes := [*rush.votes, *others])
        support, key = poll.support, rush.key
        if len(poll.votes) < 2 or self._is_elsewhere(poll) or self._is_garbled(rush, support, earlier):
            return None
        taken = self._scores_taken(earlier) if self.rule.scores_for else None
        has_score = self.rule.scores_for or "score" in self.rule.slots
        score = score_then(self.names.scorelines, rush.onset, self.window, poll, taken) if has_score else ScoreThen()
        needed = self._needed(rush, usual, earlier, score.is_new)
        if support < max(needed, DOUBT_WEIGHT * poll.doubts) or score.score in (taken or ()):
            return None
        if key and support < needed + MARGIN and self._lift(key, rush.onset) < LEAST_LIFT:
            return None
        clear = [vote for vote in poll.votes if vote.is_clear]
        return Happening(
            rule=self.rule,
            key=key,
            begin=rush.onset,
            support=support,
            needed=needed,
            agreement=support / (support + DOUBT_WEIGHT * poll.doubts),
            agents=Counter(vote.agent for vote in poll.votes if vote.agent),
            patients=Counter(vote.patient for vote in clear if vote.patient),
            score=score.score,
            oriented=score.oriented,
            backing=self.recent.backing({v.claim.row for v in votes if v.weight}, {v.claim.row for v in clear}),
        )

    def _is_elsewhere(self, poll: Poll) -> bool:
        """Whether most of the posts that name two sides name those of another contest."""
        pairs = [(vote.claim.left, vote.claim.right) for vote in poll.votes if vote.claim.left]
        return 2 * sum(self.names.sides.is_foreign(*pair) for pair in pairs) > len(pairs)

    def _is_garbled(self, rush: Rush, support: float, earlier: list[Happening]) -> bool:
        """Whether it retells a happening with the agent misspelt, or with the two roles the wrong way round."""
        return any(
            (2 * old.support > support and is_variant(rush.key, old.key))
            or (old.support > support and rush.key in [name.last for name, _ in old.patients.most_common(1)])
            for old in self._near(rush, earlier)
        )

    def _needed(self, rush: Rush, usual: float, earlier: list[Happening], has_new_score: bool) -> float:
        rule = self.rule
        times, again = (NEW_SCORE, AGAIN_NEW_SCORE) if has_new_score else (OLD_SCORE, AGAIN_OLD_SCORE)
        times, again = (times, again) if rule.scores_for else (1, 0)
        own = (old for old in earlier if rush.key and old.is_by(rush.key, rush.votes))
        needs = [LEAST_SUPPORT, usual * times, *(old.support * (again if rule.repeats else FALSE_START) for old in own)]
        for old in self._near(rush, earlier) if rule.alone and not (rule.scores_for and has_new_score) else ():
            needs.append(AFTER_ANOTHER * old.support * 0.5 ** ((rush.onset - old.begin) / (2 * rule.alone)))
        return max(needs)

    def _near(self, rush: Rush, earlier: list[Happening]) -> list[Happening]:
        """The other agents' happenings that a rush could be an echo of."""
        return [h for h in earlier if h.key != rush.key and -TOGETHER <= (rush.onset - h.begin) / self.window <= ECHO]

    def _lift(self, key: str, onset: float) -> float:
        """How many times more the agent is named at the onset than before."""
        spellings = {key, key.title(), key.upper(), self.names.counts.spelling((key,))}
        periods = [(onset + start * self.window, onset + end * self.window) for start, end in LIFT_WINDOWS]
        (before, after), (long, short) = self.recent.naming(spellings, *periods), (b - a for a, b in LIFT_WINDOWS)
        return after / (before * short / long + 0.5)

    def _scores_taken(self, earlier: list[Happening]) -> set[tuple[int, int]]:
        """The scores of the earlier happenings, less those that a later one has taken back."""
        undoing = [new for new in self.happenings[-UNDOING:] if new.rule.replaces and not new.rule.scores_for]
        return {old.score for old in earlier if old.score and not any(new.replaces(old) for new in undoing)}


def is_variant(first: str | None, second: str | None) -> bool:
    """Whether two last names may be one, misspelt or cut short."""
    return bool(first and second and alike(first, second))
