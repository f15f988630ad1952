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
