"""Read a post's claim as reports about people, now that names are known."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from fourw_ontology.domain import Rule
from fourw_tracking.names.memo import Memo
from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.text.extract import MATCH, PART

HINT_WEIGHT = 0.4
LESSER_WEIGHT = 0.7  # For a wording that leaves out a role which the action's best wording has.
MOST_PEOPLE = 4  # A post that names more is a list, and hints at none of them.

_LAST, _ROW = attrgetter("last"), attrgetter("claim.row")
_LEADING = re.compile(r"^[ ^]*\[?\{(\w+)\}")

Roles = tuple[Name | None, Name | None, float]  # The agent, the patient and the weight of a report.


class Claim(Struct, frozen=True, gc=False):
    """What one post says of one action, with names as written."""

    row: int
    time: float
    level: int
    roles: str | None  # None unless it is worded as a report.
    voice: str | None
    copy: int
    spots: str  # Unmarked, in lower case and without accents, for finding a name quickly.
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
        self.wordings = [("".join(_LEADING.findall(text)), "{patient}" in text) for text in rule.says]
        self.has_patient = any(has_patient for _, has_patient in self.wordings)
        self._edition = resolver.edition
        self._roles = Memo(self._roles_in)

    def read(self, claims: Iterable[Claim]) -> tuple[list[Report], list[Claim]]:
        """The clear reports in some claims, and the other claims, such as those that lack an agent that they need."""
        if self._edition != self.resolver.edition:
            self._edition = self.resolver.edition
            self._roles.clear()
        clear, unclear, roles_in = [], [], self._roles
        for claim in claims:
            if claim.roles is not None and (found := roles_in[claim.roles]):
                for agent, patient, weight in found:
                    clear.append(Report(claim, agent, patient, weight, True))
            else:
                unclear.append(claim)
        return clear, unclear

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
                now = next(iter(self.resolver.people(f"<{(agent.through or agent.last).replace(' ', '-')}>")), None)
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
            people = {name.last: name for name in chain.from_iterable(map(self.resolver.people, claim.spots.split()))}
            if len(people) <= MOST_PEOPLE:
                yield Report(claim, people[key], None, weight / min(len(people), 2), False)

    def naming(self, claims: Iterable[Claim], key: str | None) -> Iterable[Claim]:
        """The claims that name the agent by the last name. Without a key, that is all of them."""
        if not key:
            return claims
        word, people_in, found = key.split()[-1], self.resolver.people, []
        for claim in claims:
            if word in claim.spots:
                for spot in claim.spots.split():
                    if word in spot and key in map(_LAST, people_in(spot)):
                        found.append(claim)
                        break
        return found

    def _roles_in(self, roles: str) -> list[Roles]:
        """What the first wording whose blanks hold people says. Many posts of a window fill the blanks alike."""
        found: list[Roles] = []
        used = None
        for match in roles.lower().split(MATCH)[:-1]:
            number, agent, patient = match.split(PART)
            if used not in (None, number):
                break
            leading, has_patient = self.wordings[int(number)]
            if not (agents := self._people(agent, last=leading == "agent")):
                continue
            patients = self._people(patient, last=leading == "patient") if patient else []
            if has_patient and not (patients and set(agents).isdisjoint(patients)):
                continue
            used = number
            weight = LESSER_WEIGHT if self.has_patient and not has_patient else 1.0
            # "A and B on for C and D" does not say who replaced whom.
            one = patients[0] if len(agents) == len(patients) == 1 else None
            found += [(name, one, weight) for name in agents]
        return found or ([] if self.rule.agent == "required" else [(None, None, 1.0)])

    def _people(self, names: str, last: bool) -> list[Name]:
        """The person in a blank who stands nearest the wording's words, and any joined to them by "and"."""
        tokens = names.split()
        if tokens[-1:] == ["'s"] and not last:
            tokens = tokens[:-2]  # "A goal from Silva's cross" is not Silva's.
        found: list[Name] = []
        joined = True
        for token in reversed(tokens) if last else tokens:
            if token[0] not in "<[":
                joined = joined or token in self.resolver.language.and_words
            elif joined and (people := self.resolver.people(token)):
                found.append(people[-1 if last else 0])
                joined = False
        return found
