"""How strongly two terms go together in posts (Mamo, 2023, equations 4.9 to 4.11).

Each measure takes the texts shared by every two terms, with each term's own on the diagonal, and the number of texts.
Terms that meet no more than by chance score 0.
"""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_understanding.evate.event import Event

Matrix = NDArray[np.float64]
Measure = Callable[[Matrix, int], Matrix]


def shared_texts(events: Sequence[Event], terms: Sequence[str]) -> Matrix:
    places = pl.DataFrame({"term": terms}).with_row_index("place")
    shared = np.zeros((len(terms), len(terms)))
    for event in events:
        uses = event.terms.join(places, on="term").select("place", "texts").explode("texts")
        pairs = uses.join(uses, on="texts").group_by("place", "place_right").len()
        shared[pairs["place"].to_numpy(), pairs["place_right"].to_numpy()] += pairs["len"].to_numpy()
    return shared


def chi_square(shared: Matrix, texts: int) -> Matrix:
    """
    >>> float(chi_square(np.array([[20.0, 10.0], [10.0, 25.0]]), 100)[0, 1].round(3))
    8.333
    """
    own = shared.diagonal()
    excess, spread = np.maximum(shared * texts - np.outer(own, own), 0), np.maximum(own * (texts - own), 1)
    return np.asarray(texts * excess**2 / np.outer(spread, spread))


def pmi(shared: Matrix, texts: int) -> Matrix:
    own = shared.diagonal()
    return np.log(np.maximum(shared * texts / np.outer(own, own), 1))


def llr(shared: Matrix, texts: int) -> Matrix:
    return 2 * shared / texts * pmi(shared, texts)


def overlapping(terms: Sequence[str]) -> NDArray[np.bool_]:
    """Which terms have a word in common. They share posts by their spelling, which says nothing of their meaning."""
    words = [set(term.split()) for term in terms]
    return np.array([[not first.isdisjoint(second) for second in words] for first in words])
