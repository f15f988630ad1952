"""EVATE (Mamo, 2023, chapter 4): learn what can happen in a kind of story by watching past events."""

from fourw_understanding.evate.event import Event, study
from fourw_understanding.evate.steps import Learnt, learn_from
from fourw_understanding.evate.writing import domain_toml, is_unedited

__all__ = ["Event", "Learnt", "domain_toml", "is_unedited", "learn_from", "study"]
