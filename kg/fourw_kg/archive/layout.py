"""The names of an archive's files, and which of them are on the disk."""

import json
import os
from contextlib import suppress
from pathlib import Path

MANIFEST, STORIES, INDEX = "fourw.json", "stories", "index"
LIVE = "live"  # The folder of the watched stories' journals.
STORY, GRAPH, RECIPE = "story.json", "graph.nq", "recipe.json"
CORRECTIONS, BUILT = "corrections.json", "built.json"  # Only a story that has corrections has these.
NEW = ".new"  # Ends an empty file that stands beside a place from before it is written until it is listed.
REMOVED = ".removed"

# Globs, strict enough that a sweep never takes a file that we did not write.
TOKEN = "[0-9a-f]" * 16
HOMES = f"{STORIES}/*-{'[0-9a-f]' * 8}"
VERSIONS = f"{HOMES}/{TOKEN}"
MARKS = f"forgotten-{TOKEN}.json"


def token() -> str:
    return os.urandom(8).hex()


def places(archive: Path, pattern: str) -> list[str]:
    """What matches, as a manifest would name it."""
    return sorted(path.relative_to(archive).as_posix() for path in archive.glob(pattern))


def whole_story(folder: Path) -> tuple[int, str] | None:
    """When the story in this folder was written and its name, unless it is damaged or still being copied."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return (folder / GRAPH).stat().st_mtime_ns, str(json.loads((folder / STORY).read_bytes())["name"])
    return None


def is_own(path: Path) -> bool:
    """Whether a file there would be one of some archive's own. An archive's folder may hold a user's files too."""
    return any(
        (part.name in (MANIFEST, STORIES, LIVE, INDEX) or part.match(MARKS)) and part.with_name(MANIFEST).is_file()
        for part in (path.resolve(), *path.resolve().parents)
    )
