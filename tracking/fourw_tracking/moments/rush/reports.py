"""Read a post's claim as reports about people, now that names are known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter

from msgspec import Struct

from fourw_ontology.domain import Rule
from fourw_tracking.names.memo import Memo
from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.text.claim_table import SAYS
from fourw_tracking.text.patterns import leading_in

HINT_WEIGHT = 0.4
LESSER_WEIGHT = 0.7  # For a wording that leaves out a role which the action's best wording has.
MOST_PEOPLE = 4  # A post that names more is a list, and hints at none of them.

_LAST, _ROW = attrgetter("last"), attrgetter("claim.row")

Spans = tuple[str, ...]
Roles = tuple[Name | None, Name | None, float]  # The agent, the patient and the weight of a report.


class Claim(Struct, frozen=True, gc=False):
    """What one post says of one action, with names as written."""

    row: int
    time: float
    level: int
    pattern: int
    agent: Spans
    patient: Spans
    voice: str | None
    copy: int
    spots: Spans  # In lower case and without accents, for finding a name quickly.
    left: str | None
    right: str | None
    score: str | None


class Report(Struct, frozen=True, gc=False):
    """A claim about one agent, or about none. A clear report weighs 1 and a doubt 0."""

    claim: Claim
    agent: Name | None
    patient: Name | None
    weight: float
    is_clear: bool


class Reader:
    """Turns one action's claims into reports."""

    def __init__(self, rule: Rule, resolver: Resolver) -> None:
        self.rule, self.resolver = rule, resolver
        # For each wording: the blank that it opens with, if any, and whether it has a patient.
        self.wordings = [(leading_in(text), "{patient}" in text) for text in rule.says]
        self.has_patient = any(has_patient for _, has_patient in self.wordings)
        self._edition = resolver.edition
        self._roles = Memo(self._roles_in)

    def read(self, claims: list[Claim]) -> tuple[list[Report], list[Claim]]:
        """The clear reports in some claims, and the other claims, such as those that lack an agent that they need."""
        if self._edition != self.resolver.edition:
            self._edition = self.resolver.edition
            self._roles.clear()
        clear = []
        for _, own in groupby([claim for claim in claims if claim.level == SAYS], attrgetter("row")):
            matches = list(own)
            # The first pattern whose placeholders hold people is the one that counts.
            found = [
                (each.pattern, roles)
                for each in matches
                for roles in self._roles[each.pattern, each.agent, each.patient]
            ]
            clear += [Report(matches[0], *roles, True) for pattern, roles in found if pattern == found[0][0]]
            if not found and self.rule.agent != "required":
                clear.append(Report(matches[0], None, None, 1.0, True))
        rows = set(map(_ROW, clear))
        return clear, [claim for claim in claims if claim.row not in rows]

    def key(self, agent: Name | None) -> str | None:
        """What tells one happening of the action from another, besides the time."""
        return agent.last if agent and self.rule.agent == "required" else None

    def by_key(self, reports: list[Report]) -> dict[str | None, list[Report]]:
        """More is known of a single name by now: it may be someone's first name, or no person's."""
        by_agent: defaultdict[Name | None, list[Report]] = defaultdict(list)
        for report in reports:
            by_agent[report.agent].append(report)
        found: dict[str | None, list[Report]] = {}
        for agent, own in by_agent.items():
            now = agent
            if agent and (agent.through or not agent.full):
                now = next(iter(self.resolver.people((agent.through or agent.last).replace(" ", "-"))), None)
            if now or self.rule.agent != "required":
                own = (
                    own
                    if now == agent
                    else [Report(report.claim, now, report.patient, report.weight, True) for report in own]
                )
                key = self.key(now)
                found[key] = sorted(found[key] + own, key=_ROW) if key in found else own
        return found

    def others(self, claims: Iterable[Claim], key: str | None) -> Iterator[Report]:
        """The hints and doubts about one agent, from claims that have no clear report."""
        for claim in self.naming(claims, key):
            weight = HINT_WEIGHT if claim.level else 0.0
            if not key:
                yield Report(claim, None, None, weight, False)
                continue
            people = {name.last: name for name in chain.from_iterable(map(self.resolver.people, claim.spots))}
            if len(people) <= MOST_PEOPLE:
                yield Report(claim, people[key], None, weight / min(len(people), 2), False)

    def naming(self, claims: Iterable[Claim], key: str | None) -> Iterable[Claim]:
        """The claims that name the agent by the last name. Without a key, that is all of them."""
        if not key:
            return claims
        word, people_in, found = key.split()[-1], self.resolver.people, []
        for claim in claims:
            for spot in claim.spots:
                if word in spot and key in map(_LAST, people_in(spot)):
                    found.append(claim)
                    break
        return found

    def _roles_in(self, match: tuple[int, Spans, Spans]) -> list[Roles]:
        """Whom a pattern's placeholders hold. Many posts of a window fill them alike."""
        leading, has_patient = self.wordings[match[0]]
        if not (agents := self._people(match[1], last=leading == "agent")):
            return []
        patients = self._people(match[2], last=leading == "patient")
        if has_patient and not (patients and set(agents).isdisjoint(patients)):
            return []
        weight = LESSER_WEIGHT if self.has_patient and not has_patient else 1.0
        # "A and B on for C and D" does not say who replaced whom.
        return [(name, patients[0] if len(agents) == len(patients) == 1 else None, weight) for name in agents]

    def _people(self, spans: Spans, last: bool) -> list[Name]:
        """The person in a placeholder who stands nearest the pattern's words, and any joined to them by "and"."""
        found: list[Name] = []
        joined = True
        for span in reversed(spans) if last else spans:
            if span in self.resolver.language.and_words:
                joined = True
            elif joined and (people := self.resolver.people(span)):
                found.append(people[-1 if last else 0])
                joined = False
        return found
