"""A finding: what one group of statements reports."""

from dataclasses import dataclass, field
from functools import cached_property

from fourw_ontology.moment import Action
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.gathering import subject_of
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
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
    is_aside: bool = False
    revises: "Finding | None" = None
    named: list[Words] = field(default_factory=list)  # In its most typical statement.
    sites: set[Words] = field(default_factory=set)  # Those of them that are places.
    people: set[Words] = field(default_factory=set)  # Those that are people, and that most of its posts name.
    action: Action | None = None
    agent: Words | None = None
    patient: Words | None = None
    details: dict[str, str | int] = field(default_factory=dict)

    @property
    def subject(self) -> Words | None:
        return subject_of(self.group.rule, self.agent, self.patient) if self.group.rule else self.agent

    @property
    def is_held(self) -> bool:
        return any(text.is_sensitive for text in self.group.texts)

    @cached_property
    def roles(self) -> set[int]:
        """The stems of the words, such as "driver", for those whom most of its posts are about."""
        return lexicon().role_stems.intersection(self.group.core)

    @property
    def premises(self) -> set[Words]:
        """Its places that are no larger than a street or a building."""
        return {who for who in self.sites if who[-1] in lexicon().places}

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
