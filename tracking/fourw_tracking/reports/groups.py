"""A group: statements that report one thing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from fourw_ontology.domain import Rule
from fourw_tracking.moments.rush.slots import agreed
from fourw_tracking.reports.statements import Statement, Text

Value = TypeVar("Value", bound=Hashable)

CORE = 0.5  # The share of a group's voices that use a word which belongs to the report.
OPENING, FEW = 4, 6  # Windows and statements.


@dataclass(eq=False)
class Group:
    """`statements` are in time order. `echoes` say less of the same thing, and only add to its counts."""

    statements: list[Statement]
    rule: Rule | None = None
    echoes: list[Statement] = field(default_factory=list)
    figure: int | str | None = None  # What tells it from other reports of its action, if a number does.

    def keep(self, statements: list[Statement]) -> None:
        """Narrow the group, and forget what was worked out from the rest."""
        self.statements = statements
        for name in ("texts", "voices", "accounts", "quoting", "is_sourced", "is_negative", "shares", "core"):
            vars(self).pop(name, None)

    @property
    def begin(self) -> float:
        return self.statements[0].time

    @cached_property
    def is_negative(self) -> bool:
        return self.most(lambda statement: statement.is_negative)

    @cached_property
    def texts(self) -> list[Text]:
        return list(dict.fromkeys(statement.text for statement in self.statements))

    @cached_property
    def voices(self) -> int:
        return len({statement.speaker for statement in self.statements})

    @cached_property
    def accounts(self) -> int:
        return len({author for text in self.texts for author in text.authors})

    @cached_property
    def quoting(self) -> int:
        """How many voices give it as a quotation. One alone may have put the marks round a paraphrase."""
        return len({statement.speaker for statement in self.statements if statement.sentence.is_quotation})

    @cached_property
    def is_sourced(self) -> bool:
        return any(text.is_sourced for text in self.texts)

    @cached_property
    def shares(self) -> dict[int, float]:
        """The share of the voices that use each stem. What only one of several says has none."""
        uses = Counter(
            stem for _, stem in dict.fromkeys((s.speaker, stem) for s in self.statements for stem in s.stems)
        )
        return {stem: count / self.voices for stem, count in uses.items() if count >= min(2, self.voices)}

    @cached_property
    def core(self) -> list[int]:
        return [stem for stem, share in self.shares.items() if share >= CORE]

    def opening(self, window: int) -> "Group":
        """The statements of its first windows, and its first few however slowly they came."""
        early = sum(statement.time <= self.begin + OPENING * window for statement in self.statements)
        return Group(self.statements[: max(early, FEW)], self.rule)

    def most(self, test: Callable[[Statement], object], share: float = 0.5) -> bool:
        """Whether at least this share of the statements pass a test."""
        return sum(bool(test(statement)) for statement in self.statements) >= share * len(self.statements)

    def vote(self, values: Callable[[Statement], Iterable[Value | None]], share: float) -> Value | None:
        """The value that two voices, and this share of all, give and few contradict. A source's word is enough."""
        votes = [(s, value) for s in self.statements for value in values(s) if value is not None]
        won = agreed(((s.speaker, value) for s, value in votes), 0.55)
        if won is not None and len({s.speaker for s, value in votes if value == won}) >= share * self.voices:
            return won
        return next((value for s, value in votes if s.text.is_sourced), None)
