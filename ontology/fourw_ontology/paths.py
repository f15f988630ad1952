"""Files as callers name them."""

import os
from collections.abc import Iterable
from pathlib import Path

StrPath = str | os.PathLike[str]


def as_paths(given: StrPath | Iterable[StrPath]) -> list[Path]:
    """One file or several, as a list."""
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]
