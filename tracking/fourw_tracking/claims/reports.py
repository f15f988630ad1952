"""Read a post's claim as reports about people, now that names are known."""

from collections.abc import Iterator
from typing import NamedTuple

from fourw_ontology.domain import Rule
from fourw_tracking.claims.extract import MATCH, PART, SAYS
from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.wording import blanks_of

HINT_WEIGHT = 0.4
LESSER_WEIGHT = 0.7  # For a wording that leaves out a role which the action's best wording has.


class Claim(NamedTuple):
    """What one post says of one action, with names as written."""

    row: int
    time: float
    rule: int
    level: int
    roles: str | None
    voice: str | None
    copy: int
    spots: str
    left: str | None
    right: str | None
    score: str | None


class Report(NamedTuple):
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
        self.blanks = [blanks_of(wording) for wording in rule.says]
        self.leads = [wording.lstrip("^ ").startswith(("{", "[{")) for wording in rule.says]
        self.has_patient = any("patient" in blanks for blanks in self.blanks)

    def reports(self, claim: Claim) -> Iterator[Report]:
        if self.rule.agent == "none":
            yield self._report(claim, None, 1)
            return
        if claim.roles and (clear := self._clear(claim, claim.roles)):
            yield from clear
            return
        people = {name.last: name for spot in claim.spots.split() for name in self.resolver.people(spot)}
        if self.rule.agent == "optional":
            yield self._report(claim, None, 1)
        elif len(people) <= 4:
            for name in people.values():
                yield self._report(claim._replace(level=min(claim.level, SAYS - 1)), name, len(people))

    def _report(self, claim: Claim, agent: Name | None, shared_by: int) -> Report:
        weight = 1.0 if claim.level == SAYS else HINT_WEIGHT / min(shared_by, 2) if claim.level else 0.0
        return Report(claim, agent, None, weight, claim.level == SAYS)

    def _clear(self, claim: Claim, roles: str) -> list[Report]:
        """The reports of the first wording whose blanks hold people."""
        found: list[Report] = []
        used = None
        for match in roles.split(MATCH)[:-1]:
            number, *written = match.split(PART)
            if used not in (None, number):
                break
            blanks, leads = self.blanks[int(number)], self.leads[int(number)]
            agents, patients = (
                self._people(text, last=leads and blanks[:1] == [role])
                for role, text in zip(("agent", "patient"), written, strict=True)
            )
            if not agents or ("patient" in blanks and not patients) or not set(agents).isdisjoint(patients):
                continue
            used = number
            weight = LESSER_WEIGHT if self.has_patient and "patient" not in blanks else 1.0
            # "A and B on for C and D" does not say who replaced whom.
            patient = patients[0] if len(agents) == len(patients) == 1 else None
            found += [Report(claim, agent, patient, weight, True) for agent in agents]
        return found

    def _people(self, names: str, last: bool) -> list[Name]:
        """The person in a blank who stands nearest the wording's words, and any joined to them by "and"."""
        tokens = names.split()
        if tokens[-1:] == ["'s"] and not last:
            tokens = tokens[:-2]  # "A goal from Silva's cross" is not Silva's.
        found: list[Name] = []
        joined = True
        for token in reversed(tokens) if last else tokens:
            if token[0] in "<[":
                people = self.resolver.people(token)
                if people and joined:
                    found.append(people[-1 if last else 0])
                joined = not found
            elif token in self.resolver.language.and_words:
                joined = True
        return found
