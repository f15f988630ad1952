"""Turn pattern claims into votes about people, now that names are known, and count each voice's vote once."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from fourw_ontology.domain import Rule
from fourw_tracking.moments.rush.claims import ClaimRow
from fourw_tracking.moments.support import independent
from fourw_tracking.names.memo import Memo
from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.names.spans import Spans
from fourw_tracking.text.claim_table import DOUBTS, SAYS
from fourw_tracking.text.patterns import leading_in, placeholders_of

HINT_WEIGHT = 0.4
LESSER_WEIGHT = 0.7  # For a pattern without the patient that another of the action's has.
HINTS_PER_VOTE = 1.0  # Hints can at most double the weight of the clear votes.

_WEIGHT, _ROW = attrgetter("weight"), attrgetter("claim.row")


class Vote(Struct, frozen=True, gc=False):
    """A claim about one agent, or about none. It is clear if a pattern says it, and weighs 0 if it is a doubt."""

    claim: ClaimRow
    agent: Name | None
    patient: Name | None
    weight: float
    is_clear: bool
    copy: int  # These two are the claim's. Looking them up there would double the cost of counting voices.
    voice: str | None


def vote_of(claim: ClaimRow, agent: Name | None, patient: Name | None, weight: float, is_clear: bool = True) -> Vote:
    return Vote(claim, agent, patient, weight, is_clear, claim.copy, claim.voice)


class Poll:
    """Each voice's strongest vote: those in favour in time order, and the number of `doubts`."""

    def __init__(self, votes: Iterable[Vote]) -> None:
        voices = independent(sorted(votes, key=_WEIGHT, reverse=True))
        self.votes = sorted(filter(_WEIGHT, voices), key=_ROW)
        self.doubts = len(voices) - len(self.votes)

    @property
    def clear(self) -> float:
        return sum(vote.weight for vote in self.votes if vote.is_clear)

    @property
    def support(self) -> float:
        hints = sum(vote.weight for vote in self.votes if not vote.is_clear)
        return self.clear + min(hints, HINTS_PER_VOTE * self.clear)


class Voting:
    """Reads whom one action's claims are about. A `key` is the agent's last name, if the action requires an agent."""

    def __init__(self, rule: Rule, resolver: Resolver) -> None:
        self.rule, self.resolver, self._edition = rule, resolver, resolver.edition
        self._leading = list(map(leading_in, rule.says))
        self._has_patient = ["patient" in placeholders_of(pattern) for pattern in rule.says]
        self._roles = Memo(self._roles_in)

    def read(self, claims: list[ClaimRow]) -> tuple[list[Vote], list[ClaimRow]]:
        """The clear votes in some claims, and the claims of the other posts, such as those that lack an agent."""
        if self._edition != self.resolver.edition:
            self._edition = self.resolver.edition
            self._roles.clear()
        clear: list[Vote] = []
        for _, own in groupby([claim for claim in claims if claim.level == SAYS], attrgetter("row")):
            found: list[Vote] = []
            for claim in own:
                if found and claim.pattern != found[0].claim.pattern:
                    break  # Only the first pattern whose placeholders hold people counts.
                found += [vote_of(claim, *roles) for roles in self._roles[claim.pattern, claim.agent, claim.patient]]
            clear += found if found or self.rule.agent == "required" else [vote_of(claim, None, None, 1.0)]
        rows = set(map(_ROW, clear))
        return clear, [claim for claim in claims if claim.row not in rows]

    def by_key(self, votes: list[Vote]) -> dict[str | None, list[Vote]]:
        found: dict[str | None, list[Vote]] = {}
        for vote in votes:
            found.setdefault(vote.agent.last if vote.agent and self.rule.agent == "required" else None, []).append(vote)
        return found

    def others(self, claims: Iterable[ClaimRow], key: str | None) -> Iterator[Vote]:
        """The hints and doubts among claims that gave no clear vote. With a key, their posts must give that name."""
        word, people_in = key.split()[-1] if key else "", self.resolver.people
        for claim in claims:
            agent = None
            for span in claim.spans if key else ():
                if word in span:
                    agent = next((name for name in people_in(span) if name.last == key), agent)
            if agent or not key:
                yield vote_of(claim, agent, None, HINT_WEIGHT * (claim.level != DOUBTS), False)

    def _roles_in(self, match: tuple[int, Spans, Spans]) -> list[tuple[Name, Name | None, float]]:
        """Each agent that a pattern's placeholders hold, with the patient and the vote's weight."""
        leading, has_patient = self._leading[match[0]], self._has_patient[match[0]]
        agents = self._people(match[1], last=leading == "agent")
        patients = self._people(match[2], last=leading == "patient") if agents else []
        if has_patient and not (patients and set(agents).isdisjoint(patients)):
            return []
        weight = LESSER_WEIGHT if any(self._has_patient) and not has_patient else 1.0
        # "A and B on for C and D" does not say who replaced whom.
        return [(name, patients[0] if len(agents) == len(patients) == 1 else None, weight) for name in agents]

    def _people(self, spans: Spans, last: bool) -> list[Name]:
        """The person in a placeholder who stands nearest the pattern's words, and any joined to them by "and"."""
        found, joined = [], True
        for span in reversed(spans) if last else spans:
            if span in self.resolver.language.and_words:
                joined = True
            elif joined and (people := self.resolver.people(span)):
                found.append(people[-1 if last else 0])
                joined = False
        return found
