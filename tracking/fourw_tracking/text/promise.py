"""A quick guess at whether a post makes a claim, by a weight for each word. `training/` fits the weights."""

from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_tracking.text.language import FOLDER
from fourw_tracking.text.tokens import Tokens

FILE = FOLDER / "promise.csv"
UNKNOWN = "<unknown>"
SCALE = 100  # Weights are integers, so that sums are exact.


def features_of(tokens: Tokens) -> pl.Series:
    """For each entry of the vocabulary. All numbers are one, and so are all handles."""
    word = pl.col("token").str.to_lowercase().str.strip_prefix("#").str.replace(r"^(@|\n).*", "$1")
    return tokens.vocabulary.select(word.str.replace(r"^[0-9][0-9.,]*$", "0")).to_series()


@cache
def _weights() -> pl.DataFrame:
    return pl.read_csv(FILE, schema={"word": pl.String, "weight": pl.Int32})


def promise(tokens: Tokens) -> NDArray[np.float64]:
    """For each text, the chance that the reader would find a claim. The stop that ends every text is the bias."""
    words, weights = _weights()
    by_entry = features_of(tokens).replace_strict(words, weights, default=weights.filter(words == UNKNOWN)[0])
    sums: NDArray[np.int64] = np.add.reduceat(by_entry.to_numpy().take(tokens.numbers), tokens.bounds[:-1])
    odds_against: NDArray[np.float64] = np.exp(-sums.clip(-20 * SCALE, 20 * SCALE) / SCALE)
    return 1 / (1 + odds_against)
