"""What an editor asks of a report, typed, for tables and replies."""

from dataclasses import dataclass
from datetime import datetime

from fourw_ontology.moment import Moment

_TEXTS = ("source", "topic", "bound", "tally", "counts", "held_because")


@dataclass(frozen=True, kw_only=True)
class Particulars:
    """The details that any moment may have, and the turns that decide whether it is disputed."""

    source: str | None
    topic: str | None
    figure: int | float | None
    bound: str | None
    tally: str | None
    counts: str | None
    held_because: str | None
    denied_at: datetime | None  # The first denial.
    reported_afresh_at: datetime | None  # Only if that is the latest word.


def particulars(moment: Moment) -> Particulars:
    details, last = {detail.name: detail.value for detail in moment.details}, moment.history[-1:]
    figure = details.get("figure")
    return Particulars(
        figure=None if isinstance(figure, str) else figure,
        denied_at=next((turn.time for turn in moment.history if turn.kind == "denied"), None),
        reported_afresh_at=next((turn.time for turn in last if turn.kind == "reported afresh"), None),
        **{name: str(details[name]) if name in details else None for name in _TEXTS},
    )
