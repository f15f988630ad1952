"""Remember answers about names, which change only as the counts behind them do."""

from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


class Memo(dict[str, Answer]):
    """Answers since the last `clear`. With `growth`, an older one stands until its evidence is that many times more.

    >>> memo = Memo(1.25)
    >>> for uses in (10, 12, 13):
    ...     print(memo.recall("silva", uses, lambda word: uses))
    10
    10
    13
    """

    def __init__(self, growth: float | None) -> None:
        self.growth = growth
        self.older: dict[str, tuple[float, Answer]] = {}

    def recall(self, key: str, evidence: int, answer: Callable[[str], Answer]) -> Answer:
        if not self.growth:
            found = answer(key)
        elif (older := self.older.get(key)) and evidence <= older[0]:
            found = older[1]
        else:
            self.older[key] = evidence * self.growth, (found := answer(key))
        self[key] = found
        return found
