"""Every search ignores case and accents in the same way."""

from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourw
from fourw_ontology.folding import plain, plain_column
from fourw_tracking.live.keywords import Keywords
from tests.stories import SEMI_FINAL, write_archive

GOAL, CARD = SEMI_FINAL.moments
SPELLINGS = {
    "Søren Łęcki": "soren lecki",
    "Strauß": "STRAUSS",
    "Cæsar O’Đorđe": "caesar o'dorde",
    "𝐁𝐫𝐢𝐝𝐠𝐞": "bridge",
    "Işıl İnan": "isil inan",
    "Νίκος": "ΝΙΚΟΣ",
    "Rene\u0301e": "Renée",
}
_POST = replace(GOAL.evidence[0], text=", ".join(SPELLINGS))
SPELT = replace(SEMI_FINAL, moments=(replace(GOAL, evidence=(_POST,)), CARD))


@pytest.mark.parametrize("typed", SPELLINGS.values())
def test_moments_posts_and_a_watch_find_the_same_spellings(tmp_path, typed):
    archive = fourw.open(write_archive(tmp_path, [SPELT]).path)
    assert [moment.iri for moment in archive.moments(text=typed)] == [GOAL.iri]
    assert archive.posts(f'"{typed}"')["key"].to_list() == [_POST.key]
    assert Keywords([typed]).match(_POST.text)


def test_a_mark_that_makes_another_letter_stays():
    assert plain("が") != plain("か")


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.text(st.characters(max_codepoint=0x6FF, exclude_categories=["Cn"])), min_size=1))
def test_polars_folds_as_python_does(texts):
    assert pl.select(plain_column(pl.lit(pl.Series(texts)))).to_series().to_list() == list(map(plain, texts))
