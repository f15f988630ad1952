"""Fill an action's slots by a vote among its posts. A slot stays empty unless independent posts agree."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeVar

from fourw_ontology.domain import Slot
from fourw_ontology.moment import Detail
from fourw_tracking.moments.recent import Seen
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import compiled

Value = TypeVar("Value", bound=Hashable)


def agreed(votes: Iterable[tuple[str, Value]], share: float) -> Value | None:
    """The value that at least two voices give, and at least this share of them. Each voice's first vote counts.

    >>> agreed([("ann", 7), ("bo", 7), ("cy", 9)], 0.5), agreed([("ann", 7), ("ann", 7)], 0.5)
    (7, None)
    """
    counts = Counter(dict(reversed(list(votes))).values())
    for value, count in counts.most_common(1):
        if count >= 2 and count >= share * counts.total():
            return value
    return None


def number_details(slot: Slot, posts: Iterable[Seen], language: Language) -> list[Detail]:
    """The slot's number, and any second number that its wording adds to it, as NAME-added."""
    patterns = [compiled(wording, language) for wording in slot.says]
    votes = []
    for seen in posts:
        if match := next((match for each in patterns if (match := each.search(seen.asserted))), None):
            numbers = tuple(int(re.sub(r"\D", "", group)) for group in match.groups() if group)
            if numbers and (slot.most is None or numbers[0] <= slot.most):
                votes.append((seen.speaker, numbers))
    # Posts that differ by a little round the same thing differently, and do not count against each other.
    value = agreed(votes, 0)
    if not value or sum(abs(sum(numbers) - sum(value)) <= slot.within for _, numbers in votes) * 3 < len(votes) * 2:
        return []
    return [Detail(name, number) for name, number in zip((slot.name, f"{slot.name}-added"), value, strict=False)]
