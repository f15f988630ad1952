"""How long work tells its caller what it is doing."""

from collections.abc import Callable

Report = Callable[[str], None]
"""Receives one line of progress, or one note on what was chosen or skipped."""


def silent(line: str) -> None:
    """Drop the line."""
