"""Send each post to its concepts' streams, and track what bursts in each."""

from itertools import groupby
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import Numbers
from fourw_tracking.bursts.flare import Flare, Timeline
from fourw_tracking.bursts.seer.stream import Streams
from fourw_tracking.bursts.step import STEPS, Steps
from fourw_tracking.text.language import Language
from fourw_tracking.text.vocabulary import stem_ids

CAUTION = 1.0  # Standard deviations by which the catch-all stream must pass its mean.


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
        self.streams = Streams([CAUTION if concept is None and domain.concepts else 0 for concept in concepts])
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

    def add(self, steps: Steps) -> None:
        for number, bursts in self.streams.add(steps, *self._members(steps)):
            now = (number + 1) * self.window / STEPS
            before, self.tracked = self.tracked, {}
            for stream, group in groupby(bursts, attrgetter("stream")):
                timeline, bursting = self.timelines[stream], {burst.stem: burst for burst in group}
                earlier = before.get(stream, {}).items()
                tracked = {stem: flare for stem, flare in earlier if stem in bursting and timeline.is_open(flare, now)}
                if new := {stem: burst.value for stem, burst in bursting.items() if stem not in tracked}:
                    tracked |= dict.fromkeys(new, timeline.flare_for(new, now))
                for stem, flare in tracked.items():
                    flare.keywords[stem] = max(bursting[stem].value, flare.keywords.get(stem, 0))
                    flare.rows.update(bursting[stem].rows)
                self.tracked[stream] = tracked

    def _members(self, steps: Steps) -> tuple[Numbers, Numbers]:
        """Each active post, once for each stream that takes it, and that stream."""
        members = np.zeros((len(steps.times), len(self.timelines)), bool)
        is_covered = np.zeros(len(steps.times), bool)
        if len(self.terms):
            keys, posts = steps.word_stems, steps.word_posts
            if self.has_phrases:
                inside = posts[:-1] == posts[1:]
                keys, posts = np.append(keys, paired(keys)[inside]), np.append(posts, posts[1:][inside])
            likely = self.may_be_term.take(keys.astype(np.uint16)).nonzero()[0]
            keys, posts = keys.take(likely), posts.take(likely)
            places = self.terms.searchsorted(keys) % len(self.terms)
            hit, stream = np.nonzero(self.streams_of[places] & (self.terms[places] == keys)[:, None])
            members[posts[hit], stream] = is_covered[posts[hit]] = True
        if self.catch_all:
            members[:, -1] = ~is_covered & (steps.activity > 0)
        return np.divmod(np.flatnonzero(members), len(self.timelines))

    def expire(self, now: float) -> list[Flare]:
        return [flare for timeline in self.timelines for flare in timeline.expire(now)]

    def open_flares(self) -> list[Flare]:
        return [flare for timeline in self.timelines for flare in timeline.flares]
