"""What a domain's patterns read in a post."""

import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_ontology.claim import ROLES
from fourw_ontology.errors import FourwError
from fourw_tracking.text.extract import Patterns
from fourw_tracking.text.language import language
from fourw_tracking.text.matcher import Matcher
from fourw_tracking.text.patterns import PIECE, words_of
from fourw_tracking.text.sentences import Sentences
from fourw_tracking.text.tokens import Tokens
from fourw_understanding.domain_file import read_domain

NEWS = """
name = "news"
slow = true
not_names = "cabinet"

[slots.office]
says = ["(prime minister / home secretary)"]
[slots.votes]
says = ["{figure} votes"]
[slots.quotation]
says = ["{quotation}"]

[actions.resigns]
slots = ["office"]
says = ["{agent} [has] resigns|resigned|resign"]
[actions.dismisses]
says = ["{agent} sacks ... {patient}"]
[actions.wins]
slots = ["votes"]
says = ["{agent} wins"]
[actions.deaths]
agent = "none"
says = ["{figure} [{word}] dead"]
unless = ["{figure} cattle"]
[actions.says]
slots = ["quotation"]
says = ["{agent} says", "{quotation} [,] says {agent}", "{agent} : {quotation}"]
"""
PATTERNS = Patterns(read_domain(NEWS), language())
CASES = {
    "Ana Roy has resigned": [("resigns", "has resigned", {"agent": "Ana Roy"})],
    "RT @desk: https://a.example/1 😮 Update, 2 - 1: Inês van Dam resigns": [
        ("resigns", "resigns", {"agent": "Inês van Dam"})
    ],
    "Roy and Hale resign #politics": [("resigns", "resign", {"agent": "Roy and Hale"})],
    "Roy, 54, @anaroy resigns as Home Secretary": [("resigns", "resigns", {"agent": "Roy", "topic": "Home Secretary"})],
    "Home Secretary Roy resigns": [("resigns", "resigns", {"agent": "Roy"})],
    "Roy sacks her old friend Hale's": [("dismisses", "sacks her old friend", {"agent": "Roy", "patient": "Hale"})],
    "Roy wins with 1,500 votes. Hale wins too": [
        ("wins", "wins", {"agent": "Roy", "figure": "1,500"}),
        ("wins", "wins", {"agent": "Hale"}),
    ],
    "Two or three miners dead": [("deaths", "miners dead", {"figure": "Two or three"})],
    "40 cattle dead. 2 dead": [("deaths", "dead", {"figure": "2"})],
    "“We will not go. Will you?” says Roy": [("says", "says", {"agent": "Roy", "topic": "We will not go. Will you?"})],
    "Roy says 'Hale resigns in the end'": [("says", "says", {"agent": "Roy", "topic": "Hale resigns in the end"})],
    '"Hale resigns in the end"': [("resigns", "resigns", {"agent": "Hale"})],
    "Roy says Hale resigned": [("resigns", "resigned", {"agent": "Hale"})],
    "Cabinet resigns": [],
    "I hope Roy resigns": [],
    "Roy resigns?": [],
    "Roy resigned last year": [],
    "Roy resigns. Just kidding": [],
    "Roy": [],
    "resigns": [],
    "": [],
}


@pytest.mark.parametrize("text", CASES)
def test_a_claim_has_its_action_and_roles_as_spans_of_the_posts_own_text(text):
    found = []
    for claim in PATTERNS.read([text])[0].claims:
        spans = {role: span for role in ROLES if (span := getattr(claim, role))}
        assert all(text[span.start : span.end] == span.text for span in (claim.trigger, *spans.values()))
        found.append((claim.action, claim.trigger.text, {role: span.text for role, span in spans.items()}))
    assert found == CASES[text]


def test_a_reading_does_not_depend_on_the_other_texts():
    assert PATTERNS.read(list(CASES)) == [PATTERNS.read([text])[0] for text in CASES]
    assert PATTERNS.read([]) == []


@pytest.mark.parametrize(("pattern", "message"), [("{who} quits", "unknown placeholder"), ("(a / b", "bracket")])
def test_a_faulty_pattern_is_named(pattern, message):
    domain = read_domain(f'name = "x"\n[actions.quits]\nsays = ["{pattern}"]')
    with pytest.raises(FourwError, match=message):
        Patterns(domain, language()).read(["Roy quits"])


def joined(pieces, form="{}", between=" ", most=3):
    return st.lists(pieces, min_size=1, max_size=most).map(between.join).map(form.format)


WORDS = st.sampled_from(["Silva", "Rey's", "#cup", "on", "for", "own-goal", "and", "the", "2-1", "45", "?", ".", ":"])
PIECES = st.sampled_from(
    ["on", "for|goal", "own", "'s", ".|:", "^", "$", "...", "{agent}", "{side}", "{score}", "{word}"]
)
PHRASES = joined(
    st.recursive(PIECES, lambda inner: joined(inner, "[{}]") | joined(joined(inner), "({})", " / "), max_leaves=4)
)
EXPRESSIONS = {
    **{"(": "(?:", "[": "(?:", ")": ")", "]": ")?", "/": "|", "^": "[.?] ", "$": "[.?] ", "...": r"(?:[^ .?]+ ){0,4}"},
    **{"{side}": "N ", "{score}": "2-1 ", "{word}": "[^ .?,:]+ "},
    "{agent}": "N (?:(?:(?:and|:|'s|2-1|45) )*N )*(?:'s )?",
}


@given(st.lists(joined(WORDS, most=7), min_size=1, max_size=12), st.lists(PHRASES, min_size=6, max_size=6))
@settings(max_examples=60, deadline=None, derandomize=True)
def test_the_matcher_finds_just_what_a_regular_expression_would(texts, patterns):
    wanted = words_of([*patterns, "own goal"], language())
    sentences = Sentences(Tokens(pl.Series(texts), language(), wanted))
    words = ["N " if kind else f"{core} " for kind, core in sentences.vocabulary[sentences.numbers].iter_rows()]
    matcher = Matcher(sentences, wanted)
    for pattern in patterns:
        parts = (EXPRESSIONS.get(piece) or f"(?:{piece.replace('.', '[.]')}) " for piece in PIECE.findall(pattern))
        expression, found = re.compile("".join(parts)), matcher.find(pattern)
        assert set(zip(found.starts.tolist(), found.ends.tolist(), strict=True)) == {
            (start, end)
            for first, last in np.column_stack([sentences.bounds[:-1] + 1, sentences.bounds[1:]]).tolist()
            for start in range(first, last)
            for end in range(start + 1, last + 1)
            if expression.fullmatch("".join(words[start:end]))
        }
