"""Send each post to its concepts' streams, and track what bursts in each."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from fourw_ontology.domain import Domain
from fourw_tracking.flare import Flare, Timeline
from fourw_tracking.language import Language
from fourw_tracking.seer.stream import Streams
from fourw_tracking.step import STEPS, Step
from fourw_tracking.tokens import stem_ids

LEAST_ACTIVITY = 3.0
STATIC_SHARE = 0.45  # Of the square root of a window's posts. This fits the thresholds that the thesis set by hand.


def paired(stems: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """One number for each stem and the next."""
    return stems[:-1] * np.uint32(31) + stems[1:]


def term_key(term: str, language: Language) -> list[int]:
    """The number that a term is found by: its stem's, or for a phrase that of its first two stems."""
    words = [word for word in term.lower().split() if word not in language.stop_words]
    stems = np.array(stem_ids(words, language), np.uint32)
    keys: list[int] = (paired(stems) if len(stems) > 1 else stems)[:1].tolist()
    return keys


class Seer:
    """With `catch_all`, one more stream takes the posts that no concept covers, and must rise further to count."""

    def __init__(self, domain: Domain, language: Language, window: int, catch_all: bool) -> None:
        self.window = window
        self.catch_all = catch_all or not domain.concepts
        concepts = [concept.name for concept in domain.concepts] + [None] * self.catch_all
        self.streams = Streams([concept is None and bool(domain.concepts) for concept in concepts])
        self.timelines = [Timeline(concept, window) for concept in concepts]
        self.tracked: dict[int, dict[int, Flare]] = {}  # By stream, the flare of each bursting stem.
        pairs = sorted(
            {
                (stem, index)
                for index, concept in enumerate(domain.concepts)
                for term in concept.terms
                for stem in term_key(term, language)
            }
        )
        self.terms = np.array(sorted({stem for stem, _ in pairs}), np.uint32)
        self.streams_of = np.zeros((len(self.terms), len(concepts)), bool)
        for stem, index in pairs:
            self.streams_of[self.terms.searchsorted(stem), index] = True
        self.may_be_term = np.zeros(1 << 16, bool)  # By a key's last bits, which is quicker than a search.
        self.may_be_term[self.terms.astype(np.uint16)] = True
        self.has_phrases = any(" " in term for concept in domain.concepts for term in concept.terms)
        self._steps, self._activity = 0, 0.0

    def add(self, step: Step) -> None:
        now = (step.number + 1) * self.window / STEPS
        self._steps, self._activity = self._steps + 1, self._activity + float(step.activity.sum())
        static = max(LEAST_ACTIVITY, STATIC_SHARE * sqrt(STEPS * self._activity / self._steps))
        before, self.tracked = self.tracked, {}
        for stream, bursting in self.streams.add(step, self._members(step), static).items():
            timeline, earlier = self.timelines[stream], before.get(stream, {})
            tracked = {stem: flare for stem, flare in earlier.items() if stem in bursting and flare in timeline.flares}
            if new := {stem: value for stem, value in bursting.items() if stem not in tracked}:
                tracked |= dict.fromkeys(new, timeline.flare_for(new, now))
            for stem, flare in tracked.items():
                flare.keywords[stem] = max(bursting[stem], flare.keywords.get(stem, 0))
                flare.rows.update(self.streams.posts_with(stream, stem, step.number))
            self.tracked[stream] = tracked

    def _members(self, step: Step) -> np.ndarray:
        """For each stream, which of the step's posts it takes."""
        members = np.zeros((len(self.timelines), len(step.times)), bool)
        if len(self.terms):
            keys, posts = step.word_stems, step.word_posts
            if self.has_phrases:
                inside = posts[:-1] == posts[1:]
                keys, posts = np.append(keys, paired(keys)[inside]), np.append(posts, posts[1:][inside])
            likely = self.may_be_term.take(keys.astype(np.uint16))
            keys, posts = keys[likely], posts[likely]
            places = self.terms.searchsorted(keys) % len(self.terms)
            hit, stream = np.nonzero(self.streams_of[places] & (self.terms[places] == keys)[:, None])
            members[stream, posts[hit]] = True
        if self.catch_all:
            members[-1] = ~members.any(axis=0)
        return members

    def expire(self, now: float) -> list[Flare]:
        return [flare for timeline in self.timelines for flare in timeline.expire(now)]

    def open_flares(self) -> list[Flare]:
        return [flare for timeline in self.timelines for flare in timeline.flares]
