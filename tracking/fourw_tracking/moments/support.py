"""Count independent voices, and say how sure they make a moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Protocol, TypeVar


class Said(Protocol):
    @property
    def copy(self) -> int:
        """The number that the copies of its text share."""

    @property
    def voice(self) -> str | None: ...


Each = TypeVar("Each", bound=Said)


@dataclass(frozen=True)
class Support:
    """A busier story needs more voices.

    >>> Support(reaction=0.5).needed(reports_an_hour=100)
    5.0
    """

    reaction: float = 0.07
    minimum: float = 1.4  # Two voices, if the reader is fairly sure of both.

    def needed(self, reports_an_hour: float) -> float:
        return max(self.minimum, self.reaction * sqrt(reports_an_hour))


def independent(reports: Iterable[Each]) -> list[Each]:
    """The first of each account and of each text: reposts, copies and one account's many posts are one voice."""
    heard: set[str | int | None] = set()
    kept = []
    for report in reports:
        if report.copy not in heard and not (report.voice and report.voice in heard):
            kept.append(report)
        heard.update((report.copy, report.voice))
    return kept


def confidence(support: float, needed: float, agreement: float) -> float:
    """Rises with the support, against what a story of this size needs, and with the share of voices that agree.

    >>> confidence(support=8, needed=2.5, agreement=1), confidence(support=8, needed=2.5, agreement=0.25)
    (0.8, 0.4)
    """
    return round(sqrt(agreement) * support / (support + 0.6 * needed + 0.5), 2)
