"""A finding: what one group of statements reports."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from fourw_ontology.moment import Action
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.gathering import LONG, subject_of
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import plain
from fourw_tracking.reports.statements import Statement


@dataclass(eq=False)
class Finding:
    """What a group reports, with participants still as names."""

    group: Group
    typical: list[Statement]
    source: Words | str | None
    is_hedged: bool
    places: list[str]
    gist: str = ""
    is_typed: bool = False  # Whether it was gathered by its action, and not by its words.
    is_aside: bool = False
    revises: "Finding | None" = None
    additions: list[Statement] = field(default_factory=list)  # From its repeats, with the most to add first.
    named: list[Words] = field(default_factory=list)  # In its most typical statement.
    sites: set[Words] = field(default_factory=set)  # Those of them that are places.
    people: set[Words] = field(default_factory=set)  # Those that are people, and that most of its posts name.
    action: Action | None = None
    agent: Words | None = None
    patient: Words | None = None
    details: dict[str, str | int] = field(default_factory=dict)
    bound: str = ""  # The words, such as "at least", before its figure.
    weights: dict[int, float] = field(default_factory=dict)  # Each stem's share in what it says.

    def share_in(self, stems: Container[int]) -> float:
        """How much of what it says these stems have."""
        return sum(weight for stem, weight in self.weights.items() if stem in stems)

    @property
    def is_gist(self) -> bool:
        """Whether its headline is in the posts' words, and not the domain's."""
        return not self.group.rule or "{gist}" in self.group.rule.headline

    @property
    def is_once(self) -> bool:
        """Whether its action is one that happens once, and is told from the next by who and how many."""
        return bool(self.action and self.group.rule and not self.group.rule.repeats)

    @property
    def subject(self) -> Words | None:
        return subject_of(self.group.rule, self.agent, self.patient) if self.group.rule else self.agent

    @property
    def is_held(self) -> bool:
        return any(text.is_sensitive for text in self.group.texts)

    @cached_property
    def setting(self) -> set[int]:
        """The stems of its places' names."""
        words = {word for who in self.sites for word in who}
        return {stem for stem, word in self.typical[0].stems.items() if word in words}

    @cached_property
    def stems(self) -> set[int]:
        """What the report says: the words that most of its posts use, and those of its headline."""
        words = set(plain(self.gist).replace(",", " ").split())
        return {*self.group.core, *(stem for stem, word in self.typical[0].stems.items() if word in words)}


def near(found: Finding, others: Iterable[Finding]) -> list[Finding]:
    """Those of the others that are close enough in time to be about the same happening."""
    return [other for other in others if abs(other.group.begin - found.group.begin) <= LONG]
