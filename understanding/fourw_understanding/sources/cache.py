"""The folder for saved replies and snapshot indexes."""

import os
from pathlib import Path

from fourw_ontology.errors import FourwError


def cache_folder(name: str) -> Path:
    """Only its owner can read it, because the names looked up can give away an investigation."""
    root = Path(os.environ.get("FOURW_CACHE") or Path.home() / ".cache" / "fourw")
    try:
        root.mkdir(parents=True, exist_ok=True)
        (root / name).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise FourwError(f"Cannot keep a cache in {root}: {error.strerror}. Set FOURW_CACHE to a folder.") from error
    return root / name
