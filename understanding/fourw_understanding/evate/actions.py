"""Suggest actions: the reader's verbs for what the events' posts agree was done."""

from collections import defaultdict
from collections.abc import Sequence
from math import log1p, sqrt
from statistics import fmean
from typing import NamedTuple

import polars as pl

from fourw_ontology.domain import Domain, Rule
from fourw_ontology.moment import KEY_IMPORTANCE, Action
from fourw_tracking.choices import Choices
from fourw_tracking.moments.wording import third_person
from fourw_tracking.moments.worth import worth_telling
from fourw_tracking.prepare import prepare
from fourw_tracking.text.language import Language
from fourw_tracking.tracker import Tracker
from fourw_understanding.reader.model import Reader

MOST = 12
LEAST_IMPORTANCE, MOST_IMPORTANCE = 0.3, 0.9


class Deed(NamedTuple):
    """Something that was done in an event. `loudness` is its support, as a multiple of what a moment needs."""

    verb: str
    loudness: float


def deeds_in(posts: pl.DataFrame, window: int, language: Language) -> tuple[Deed, ...]:
    """What a build with no domain would tell of. Speech is left out, since every kind of story has it."""
    choices = Choices(Domain("unknown"), language, window, reader=Reader())
    tracker = Tracker(choices)
    tracker.feed(prepare(posts, choices.domain, language))
    return tuple(
        Deed(roles.action, finding.support / finding.needed)
        for finding, roles in worth_telling(tracker.close().findings, (), choices).items()
        if finding.mode == "done" and not roles.is_speech
    )


def suggestions(events: Sequence[Sequence[Deed]]) -> tuple[Rule, ...]:
    """The verbs of more than one event, if there is more than one. One as loud as the average makes key moments.

    >>> races = [[Deed("win", 9), Deed("pit", 2), Deed("dance", 4)], [Deed("pit", 3), Deed("win", 7)]]
    >>> [(rule.verbs, rule.importance) for rule in suggestions(races)]
    [(('win',), 0.76), (('pit',), 0.42)]
    """
    heard: defaultdict[str, defaultdict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number, deeds in enumerate(events):
        for verb, loudness in deeds:
            heard[verb][number].append(loudness)
    shared = [verb for verb in sorted(heard) if len(heard[verb]) >= min(2, len(events))]
    # By logarithms, so that a verb of every event beats one that was loud in a few.
    shared.sort(key=lambda verb: -round(sum(log1p(sum(own)) for own in heard[verb].values()), 6))
    return tuple(rule_for(verb, [deed for deeds in events for deed in deeds]) for verb in shared[:MOST])


def rule_for(verb: str, deeds: Sequence[Deed]) -> Rule:
    loudness = fmean(deed.loudness for deed in deeds if deed.verb == verb) / fmean(deed.loudness for deed in deeds)
    importance = round(min(max(KEY_IMPORTANCE * sqrt(loudness), LEAST_IMPORTANCE), MOST_IMPORTANCE), 2)
    first, *particles = verb.split()
    label = " ".join([third_person(first), *particles])
    return Rule(
        Action(label.replace(" ", "-"), label.capitalize()), verbs=(verb,), headline="{gist}", importance=importance
    )
