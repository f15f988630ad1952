"""Read a post's claim as reports about people, now that names are known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from fourw_ontology.domain import Rule
from fourw_tracking.claims.extract import MATCH, PART
from fourw_tracking.names.resolver import Name, Resolver
from fourw_tracking.wording import blanks_of

HINT_WEIGHT = 0.4
LESSER_WEIGHT = 0.7  # For a wording that leaves out a role which the action's best wording has.
MOST_PEOPLE = 4  # A post that names more is a list, and hints at none of them.

_AGENT = attrgetter("agent")

Roles = tuple[Name, Name | None, float]  # The agent, the patient and the weight of a report.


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
    letters: str  # The spots in lower case and without accents, for finding a name quickly.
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
        self._edition = resolver.edition
        self._read: dict[str, list[Roles]] = {}

    def clear(self, claim: Claim) -> list[Report]:
        """The reports of a claim that is worded as one. There are none if it lacks an agent that the action needs."""
        found = [Report(claim, *roles, True) for roles in self._roles(claim.roles)] if claim.roles else []
        return found or ([] if self.rule.agent == "required" else [Report(claim, None, None, 1.0, True)])

    def key(self, agent: Name | None) -> str | None:
        """What tells one happening of the action from another, besides the time."""
        return agent.last if agent and self.rule.agent == "required" else None

    def by_key(self, reports: list[Report]) -> dict[str | None, list[Report]]:
        """More is known of a single name by now: it may be someone's first name, or no person's."""
        found: defaultdict[str | None, list[Report]] = defaultdict(list)
        places: dict[Name | None, tuple[list[Report], Name | None]] = {}
        for agent in dict.fromkeys(map(_AGENT, reports)):
            now = agent
            if agent and (agent.through or not agent.full):
                now = next(iter(self.resolver.people(f"<{(agent.through or agent.last).replace(' ', '-')}>")), None)
            if now or self.rule.agent != "required":
                places[agent] = found[self.key(now)], now
        for report in reports:
            if place := places.get(report.agent):
                place[0].append(report if place[1] == report.agent else report._replace(agent=place[1]))
        return found

    def others(self, claims: Iterable[Claim], key: str | None) -> Iterator[Report]:
        """The hints and doubts about one agent, from claims that have no clear report."""
        for claim in self.naming(claims, key):
            weight = HINT_WEIGHT if claim.level else 0.0
            if not key:
                yield Report(claim, None, None, weight, False)
                continue
            people = {name.last: name for spot in claim.spots.split() for name in self.resolver.people(spot)}
            if len(people) <= MOST_PEOPLE:
                yield Report(claim, people[key], None, weight / min(len(people), 2), False)

    def naming(self, claims: Iterable[Claim], key: str | None) -> Iterator[Claim]:
        """The claims that name the agent by the last name. Without a key, that is all of them."""
        word = key.split()[-1] if key else ""
        for claim in [claim for claim in claims if word in claim.letters]:
            spots = (
                s for s, letters in zip(claim.spots.split(), claim.letters.split(" "), strict=False) if word in letters
            )
            if not key or any(name.last == key for spot in spots for name in self.resolver.people(spot)):
                yield claim

    def _roles(self, roles: str) -> list[Roles]:
        """What the first wording whose blanks hold people says. Many posts of a window fill the blanks alike."""
        if self._edition != self.resolver.edition:
            self._edition, self._read = self.resolver.edition, {}
        if roles in self._read:
            return self._read[roles]
        found = self._read[roles] = []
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
            found += [(agent, patient, weight) for agent in agents]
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
