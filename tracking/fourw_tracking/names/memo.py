"""Remember answers about names, which change only as the counts behind them do."""

from collections.abc import Callable
from types import MethodType
from typing import TypeVar, cast
from weakref import ref

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Memo(dict[Key, Answer]):
    """A method's answers, worked out when first looked up. It does not keep the method's owner alive.

    >>> class Speller:
    ...     def spell(self, word):
    ...         print("thinking")
    ...         return word.title()
    >>> speller = Speller()
    >>> memo = Memo(speller.spell)
    >>> memo["silva"], memo["silva"]
    thinking
    ('Silva', 'Silva')
    """

    def __init__(self, method: Callable[[Key], Answer]) -> None:
        bound = cast(MethodType, method)
        self._owner, self._function = ref(bound.__self__), bound.__func__

    def __missing__(self, key: Key) -> Answer:
        found: Answer = self._function(self._owner(), key)
        self[key] = found
        return found

    def forget(self, wholly: bool) -> None:
        self.clear()


class SteadyMemo(Memo[Key, Answer]):
    """An answer outlives `forget` until its `evidence` has grown by a factor, or it is forgotten `wholly`."""

    def __init__(self, method: Callable[[Key], Answer], evidence: Callable[[Key], int], growth: float) -> None:
        super().__init__(method)
        self._evidence, self._growth = evidence, growth
        self._older: dict[Key, tuple[float, Answer]] = {}

    def __missing__(self, key: Key) -> Answer:
        evidence, older = self._evidence(key), self._older.get(key)
        if not older or evidence > older[0]:
            older = self._older[key] = evidence * self._growth, self._function(self._owner(), key)
        self[key] = older[1]
        return older[1]

    def forget(self, wholly: bool) -> None:
        self.clear()
        if wholly:
            self._older.clear()
