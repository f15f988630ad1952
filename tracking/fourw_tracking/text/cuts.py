"""Mask the words that a text does not assert, so that no pattern reads them as a report."""

import numpy as np
import polars as pl

from fourw_ontology.domain import Domain, Rule
from fourw_tracking.arrays import Mask, Numbers, places_in
from fourw_tracking.text.language import Language
from fourw_tracking.text.matcher import Matcher, Matches
from fourw_tracking.text.patterns import reserved
from fourw_tracking.text.sentences import Sentences
from fourw_tracking.text.tokens import Tokens


def matcher_for(texts: pl.Series, domain: Domain, language: Language) -> tuple[Matcher, Mask]:
    """A matcher for a domain's patterns, and the words to keep from it."""
    words = reserved(domain, language)
    matcher = Matcher(Sentences(Tokens(texts, language, words)), words | language.particles)
    return matcher, unasserted(matcher, domain, language)


def unasserted(matcher: Matcher, domain: Domain, language: Language) -> Mask:
    """Jokes, questions, recaps, and the rest of a sentence from a wish or a denial on."""
    bounds, stops = matcher.sentences.bounds, matcher.stops
    nothing = np.zeros(len(matcher.sentences.numbers), bool)
    real, unreal = matcher.any_of(language.real), matcher.any_of(language.unreal)
    wishes = unreal.starts.compress(~masked(nothing, (real.starts, real.ends)).take(unreal.starts))
    jokes, questions = matcher.texts(matcher.any_of(language.jokes)), matcher.symbols.places("?")
    return masked(
        nothing,
        (bounds.take(jokes), bounds.take(jokes + 1)),
        (stops.take(stops.searchsorted(questions) - 1) + 1, questions),
        sentences_of(matcher, matcher.any_of((*language.recaps, *domain.recaps))),
        (wishes, stops.take(stops.searchsorted(wishes))),
    )


def with_exceptions(matcher: Matcher, cut: Mask, rule: Rule) -> Mask:
    """The cuts, with the sentences that the rule's `unless` makes about something else."""
    found = matcher.any_of(rule.unless).outside(cut)
    return masked(cut, sentences_of(matcher, found)) if len(found.rows) else cut


def sentences_of(matcher: Matcher, matches: Matches) -> tuple[Numbers, Numbers]:
    """Where the sentences that hold each match start and end, less their stops."""
    stops = matcher.stops
    starts = stops.take(stops.searchsorted(matches.starts, "right") - 1) + 1
    return starts, np.maximum(stops.take(stops.searchsorted(matches.ends - 1)), starts)


def masked(cut: Mask, *spans: tuple[Numbers, Numbers]) -> Mask:
    cut = cut.copy()
    for starts, ends in spans:
        cut[places_in(starts, ends - starts)] = True
    return cut
