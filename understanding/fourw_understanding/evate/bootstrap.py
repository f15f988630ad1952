"""Re-order terms by the company that they keep (Mamo, 2023, section 4.3)."""

import numpy as np

from fourw_understanding.evate.association import Matrix

SEEDS = 6
ROUND = 10


def bootstrap(association: Matrix, termhood: Matrix) -> list[int]:
    """Start from the first terms, and keep adding those most associated on average with the terms so far.

    The thesis goes by association alone, which drifts into chatter. Here it is weighed by the root of `termhood`.
    """
    order = list(range(min(SEEDS, len(termhood))))
    while left := sorted(set(range(len(termhood))) - set(order)):
        scores = association[np.ix_(left, order)].mean(axis=1) * np.sqrt(termhood[left])
        order += [left[place] for place in np.argsort(-scores, kind="stable")[:ROUND]]
    return order
