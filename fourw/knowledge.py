"""What a story's knowledge source gave: keywords for collecting posts, and a snapshot for building it again."""

import gzip
import json
from pathlib import Path

from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath


def keywords(archive: StrPath, *, story: str | None = None, top: int = 50) -> list[str]:
    """Words to collect posts with, for the `top` participants of a story and those who were extrapolated."""
    from fourw_kg.archive import Folder
    from fourw_understanding.depict.keywords import keywords

    folder = Folder(archive)
    participants = folder.corrected(folder.story(story or _only(folder.names()))).participants
    return keywords(one for one in participants if one.rank <= top or one.expected)


def snapshot(archive: StrPath, out: StrPath, *, story: str | None = None) -> int:
    """Save everything that a story took from its knowledge source, contacting nobody. Returns how many articles."""
    from fourw.pipeline import analyse_again
    from fourw_kg.archive import Folder
    from fourw_understanding.depict import open_source
    from fourw_understanding.sources.article import SEARCH_PAGE

    folder, path = Folder(archive), Path(out)
    name = story or _only(folder.names())
    recipe = folder.recipe(name)
    if not recipe.get("wikipedia"):
        raise FourwError(f"The story {name!r} has no knowledge source. Build it with --wikipedia first.")
    if path.exists():
        raise FourwError(f"{path} already exists. Choose another name, or remove it first.")
    source = open_source(recipe["wikipedia"], saved_only=True)
    analyse_again(folder.posts(name).collect(), folder.story(name), recipe, source)
    if source.failure:
        raise FourwError(f"Cannot save the source of {name!r}: {source.failure}. Build the story again first.")
    rows = list(source.used())
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
    try:
        path.write_bytes(gzip.compress(lines, mtime=0) if path.suffix == ".gz" else lines)
    except OSError as error:
        raise FourwError(f"Cannot write {path}: {error.strerror}.") from error
    return sum(not row["title"].startswith(SEARCH_PAGE) for row in rows)


def _only(names: list[str]) -> str:
    if len(names) != 1:
        raise FourwError(f"Choose a story with --story. The archive has: {', '.join(names) or 'none'}.")
    return names[0]
