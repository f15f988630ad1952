"""The claims that a domain's patterns find in a chunk of texts, in columns: a fast story has too many for objects."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from fourw_ontology.domain import Rule
from fourw_tracking.arrays import Mask, Numbers, counted, picked, places_in
from fourw_tracking.text.cuts import with_exceptions
from fourw_tracking.text.matcher import Matcher
from fourw_tracking.text.patterns import leading_in, placeholders_of
from fourw_tracking.text.sentences import OWNER

# How a post stands to an action: it words it as a report, only uses a word for it, or wishes, asks or denies it.
SAYS, HINTS, DOUBTS = 2, 1, 0
NUMBERS = pl.Schema({"text": pl.UInt32(), "rule": pl.UInt16(), "level": pl.UInt8(), "pattern": pl.UInt16()})
ROLES = ("agent", "patient")


def claim_table(matcher: Matcher, cut: Mask, rules: Sequence[Rule]) -> pl.DataFrame:
    """A row for each match of a `pattern` that says an action, and one for each other text that speaks of it.

    Rows are in order of text, rule and pattern. A role has its name spans, and any "and" between them.
    """
    found = [rows for number, rule in enumerate(rules) for rows in claims_of(matcher, cut, number, rule)]
    rows = np.concatenate([np.zeros((0, len(NUMBERS) + 2 * len(ROLES)), np.int64), *found])
    columns = rows[rows[:, 0].argsort(kind="stable")].T
    spans = columns[len(NUMBERS) :].reshape(len(ROLES), 2, -1)
    roles = {role: names_between(matcher, *span) for role, span in zip(ROLES, spans, strict=True)}
    return pl.DataFrame(dict(zip(NUMBERS, columns, strict=False)), NUMBERS).with_columns(**roles)


def claims_of(matcher: Matcher, cut: Mask, number: int, rule: Rule) -> Iterator[Numbers]:
    """Rows of `NUMBERS`, each followed by the start and end of each role."""

    def rows_for(texts: Numbers, level: int, pattern: int = 0) -> Numbers:
        rows = np.zeros((len(texts), len(NUMBERS) + 2 * len(ROLES)), np.int64)
        rows[:, 0], rows[:, 1 : len(NUMBERS)] = texts, (number, level, pattern)
        return rows

    cut, says = with_exceptions(matcher, cut, rule), np.zeros(matcher.size, bool)
    for place, pattern in enumerate(rule.says):
        if len((matches := matcher.find(pattern).outside(cut).best()).rows):
            rows = rows_for(matcher.texts(matches), SAYS, place)
            says[rows[:, 0]] = True
            for placeholder, role in enumerate(placeholders_of(pattern)):
                if role in ROLES and rule.agent != "none":
                    starts, ends = matches.filled(placeholder)
                    if role != leading_in(pattern):  # "A goal from Silva's cross" is not Silva's.
                        ends = ends - 2 * matcher.symbols.are(OWNER, ends - 1)
                    column = len(NUMBERS) + 2 * ROLES.index(role)
                    rows[ends > starts, column : column + 2] = np.column_stack([starts, ends])[ends > starts]
            yield rows
    hints = matcher.has(matcher.any_of(rule.hints).outside(cut))
    yield rows_for(np.flatnonzero(hints & ~says), HINTS)
    yield rows_for(np.flatnonzero(matcher.has(matcher.any_of((*rule.says, *rule.hints))) & ~(says | hints)), DOUBTS)


def names_between(matcher: Matcher, starts: Numbers, ends: Numbers) -> pl.Series:
    sentences, places = matcher.sentences, places_in(starts, ends - starts)
    is_kept = matcher.symbols.are("|".join(["{name}", *sentences.language.and_words]), places)
    lengths = counted(is_kept, np.append(0, (ends - starts).cumsum()))
    return picked(sentences.vocabulary["core"], sentences.numbers.take(places.compress(is_kept)), lengths)
