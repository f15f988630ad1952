"""A happening: an action that enough independent posts report. It becomes a typed moment."""

from collections import Counter
from dataclasses import dataclass

from fourw_ontology.domain import Rule
from fourw_tracking.names.resolver import Name
from fourw_tracking.names.sides import Score
from fourw_tracking.recent import Backing


@dataclass(eq=False)
class Happening:
    """`key` is the agent's last name, or None for an action that is told apart by time alone."""

    rule: Rule
    key: str | None
    begin: float
    support: float
    needed: float
    agreement: float  # The share of the relevant voices that report it, as against doubting it or naming another.
    agents: Counter[Name]
    patients: Counter[Name]
    score: Score | None  # The higher number first.
    oriented: Score | None  # The first side's number first.
    backing: Backing

    @property
    def confidence(self) -> float:
        """Rises with the support, against what a stream of this size needs, and with the agreement."""
        return round(self.agreement**0.5 * self.support / (self.support + 0.6 * self.needed + 0.5), 2)
