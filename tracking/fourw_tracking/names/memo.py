"""Remember answers about names, which change only as the counts behind them do."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Memo(dict[Key, Answer]):
    """After `clear`, an answer is worked out again only if its `evidence` has grown more than `growth` times.

    >>> uses = {"silva": 10}
    >>> memo = Memo(uses.get, uses.get, 1.25)
    >>> for uses["silva"] in (10, 12, 13):
    ...     memo.clear()
    ...     print(memo["silva"])
    10
    10
    13
    """

    def __init__(self, answer: Callable[[Key], Answer], evidence: Callable[[Key], int], growth: float | None) -> None:
        self.answer, self.evidence, self.growth = answer, evidence, growth
        self.kept: dict[Key, tuple[float, Answer]] = {}

    def __missing__(self, key: Key) -> Answer:
        if not self.growth:
            return self.setdefault(key, self.answer(key))
        size, kept = self.evidence(key), self.kept.get(key)
        if not kept or size > kept[0]:
            kept = self.kept[key] = size * self.growth, self.answer(key)
        return self.setdefault(key, kept[1])
