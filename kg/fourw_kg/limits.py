"""Where a query is stopped."""

from typing import NamedTuple


class Limits(NamedTuple):
    seconds: float = 50
    memory_mb: int = 1000
    result_mb: int = 100


LOCAL = Limits(seconds=60, memory_mb=4000, result_mb=1000)
"""For the user's own queries, which have the machine to themselves."""
