"""A happening: an action that enough independent posts report. It becomes a typed moment."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from fourw_ontology.domain import Replaces, Rule
from fourw_tracking.contest.scorelines import Score
from fourw_tracking.moments.recent import Backing
from fourw_tracking.moments.rush.votes import Vote
from fourw_tracking.moments.support import confidence
from fourw_tracking.names.resolver import Name

# In windows: how long votes gather before they are weighed, and how long echoes go on joining a happening.
SETTLE, ECHO = 3, 10
GRACE = 45  # Seconds by which the reports of two things may come in the wrong order.


@dataclass(eq=False)
class Happening:
    """`key` is the agent's last name, or None for an action that is told apart by time alone."""

    rule: Rule
    key: str | None
    begin: float
    support: float
    needed: float
    agreement: float  # The share of the voices that report it, as against doubting it.
    agents: Counter[Name]
    patients: Counter[Name]
    score: Score | None  # The higher number first.
    oriented: Score | None  # The first side's number first.
    backing: Backing

    def is_by(self, key: str | None, votes: Iterable[Vote]) -> bool:
        """Whether votes under a key are about its agent, and not about a namesake."""
        if key != self.key:
            return False
        if not key or not self.initials:
            return True
        theirs = [vote.agent.full[0][:2] for vote in votes if vote.agent and vote.agent.full]
        return len(theirs) < 2 or 2 * theirs.count(self.initials) >= len(theirs)

    @cached_property
    def initials(self) -> str | None:
        """How the first name that its votes give the agent mostly begins."""
        given = Counter(name.full[0][:2] for name in self.agents.elements() if name.full)
        return given.most_common(1)[0][0] if given else None

    def replaces(self, other: "Happening") -> Replaces | None:
        """How this could take the other's place, if it comes at the right time to."""
        for way in self.rule.replaces:
            is_timely = -GRACE <= self.begin - other.begin <= way.seconds
            if way.action == other.rule.action.notation and is_timely and (self.key == other.key or not way.same_agent):
                return way
        return None

    @property
    def confidence(self) -> float:
        return confidence(self.support, self.needed, self.agreement)
