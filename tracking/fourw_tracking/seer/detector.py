"""Send each post to its concepts' streams, and track what bursts in each."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from fourw_ontology.domain import Domain
from fourw_tracking.flare import Flare, Timeline
from fourw_tracking.language import Language
from fourw_tracking.seer.stream import Stream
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
        self.streams = [Stream(concept.name, caution=0) for concept in domain.concepts]
        self.catch_all = catch_all or not domain.concepts
        self.streams += [Stream(None, caution=1 if domain.concepts else 0)] if self.catch_all else []
        self.timelines = [Timeline(stream.concept, window) for stream in self.streams]
        self.tracked: list[dict[int, Flare]] = [{} for _ in self.streams]
        pairs = sorted(
            {
                (stem, index)
                for index, concept in enumerate(domain.concepts)
                for term in concept.terms
                for stem in term_key(term, language)
            }
        )
        self.terms = np.array(sorted({stem for stem, _ in pairs}), np.uint32)
        self.streams_of = np.zeros((len(self.terms), len(self.streams)), bool)
        for stem, index in pairs:
            self.streams_of[self.terms.searchsorted(stem), index] = True
        self.has_phrases = any(" " in term for concept in domain.concepts for term in concept.terms)
        self._steps, self._activity = 0, 0.0

    def add(self, step: Step) -> None:
        now = (step.number + 1) * self.window / STEPS
        self._steps, self._activity = self._steps + 1, self._activity + float(step.activity.sum())
        static = max(LEAST_ACTIVITY, STATIC_SHARE * sqrt(STEPS * self._activity / self._steps))
        for index, members in enumerate(self._members(step)):
            stream, tracked = self.streams[index], self.tracked[index]
            bursting = stream.add(step, members, static)
            live = self.timelines[index].flares
            tracked = {stem: flare for stem, flare in tracked.items() if stem in bursting and flare in live}
            if new := {stem: value for stem, value in bursting.items() if stem not in tracked}:
                tracked |= dict.fromkeys(new, self.timelines[index].flare_for(new, now))
            for stem, flare in tracked.items():
                flare.keywords[stem] = max(bursting[stem], flare.keywords.get(stem, 0))
                flare.rows.update(stream.posts_with(stem, step.number))
            self.tracked[index] = tracked

    def _members(self, step: Step) -> np.ndarray:
        """For each stream, which of the step's posts it takes."""
        members = np.zeros((len(self.streams), len(step.times)), bool)
        if len(self.terms):
            keys, posts = step.word_stems, step.word_posts
            if self.has_phrases:
                inside = posts[:-1] == posts[1:]
                keys, posts = np.append(keys, paired(keys)[inside]), np.append(posts, posts[1:][inside])
            places = self.terms.searchsorted(keys) % len(self.terms)
            hits = np.flatnonzero(self.terms[places] == keys)
            hit, stream = np.nonzero(self.streams_of[places[hits]])
            members[stream, posts[hits[hit]]] = True
        if self.catch_all:
            members[-1] = ~members.any(axis=0)
        return members

    def expire(self, now: float) -> list[Flare]:
        return [flare for timeline in self.timelines for flare in timeline.expire(now)]

    def open_flares(self) -> list[Flare]:
        return [flare for timeline in self.timelines for flare in timeline.flares]
