"""Removing posts or authors from an archive for good."""

from collections.abc import Iterable

from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report, silent


def forget(
    archive: StrPath,
    *,
    posts: str | Iterable[str] = (),
    authors: str | Iterable[str] = (),
    story: str | None = None,
    report: Report = silent,
) -> dict[str, int]:
    """Remove posts (by id, key or link) and authors, with their reposts, from every story and all later builds.

    `story` says where to look up the posts, if two files use one id. Returns how many posts each story lost.
    """
    from fourw.pipeline import analyse_again
    from fourw_kg.archive import LIVE, Folder, forgetting

    posts, authors = ([given] if isinstance(given, str) else list(map(str, given)) for given in (posts, authors))
    if not posts and not authors:
        raise FourwError("Say what to forget, with --post ID or --author HANDLE.")
    folder = Folder(archive)
    lost = forgetting.forget(folder, posts, authors, story, analyse_again, report)
    if (folder.path / LIVE).is_dir():
        from fourw.watching.erasing import erase_from_journals

        erase_from_journals(folder)
    return lost
