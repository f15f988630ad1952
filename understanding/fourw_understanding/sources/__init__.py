"""Knowledge sources: live wikis and offline snapshots, behind one interface."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report, silent
from fourw_understanding.sources.source import Source

__all__ = ["Source", "addresses", "open_source", "warn_if_slow"]

LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+){0,2}|simple")


def addresses(where: str) -> tuple[str, str | None] | None:
    """The API of the wiki that the user named, and Wikidata's if it is a Wikipedia. None if it names no wiki.

    >>> addresses("pt")
    ('https://pt.wikipedia.org/w/api.php', 'https://www.wikidata.org/w/api.php')
    >>> addresses("https://wiki.example/w/")
    ('https://wiki.example/w/api.php', None)
    """
    if LANGUAGE.fullmatch(where):
        where = f"https://{where}.wikipedia.org"
    if not re.match(r"https?://[\w\[]", where):
        return None
    try:
        url = urlsplit(where)
    except ValueError:
        return None
    if (url.hostname or "").endswith(".wikipedia.org"):
        return f"https://{url.hostname}/w/api.php", "https://www.wikidata.org/w/api.php"
    folder = re.sub(r"/(api|index)\.php.*|/$", "", url.path)
    return f"{url.scheme}://{url.netloc}{folder}/api.php", None


def warn_if_slow(where: str, report: Report) -> None:
    if (wiki := addresses(where)) and wiki[1] and not os.environ.get("FOURW_CONTACT"):
        report(
            "Linking will take minutes: Wikipedia allows about 10 requests a minute to those who give no contact, "
            "and 200 to those who do. Set FOURW_CONTACT to your email address."
        )


def open_source(where: str, *, saved_only: bool = False, report: Report = silent) -> Source:
    """Open a snapshot file, a Wikipedia by its language code, or a MediaWiki by its address. Nothing is sent yet.

    With `saved_only`, a wiki is never contacted, and answers come from the cache.
    """
    if Path(where).is_file():
        from fourw_understanding.sources.snapshot import Snapshot

        return Source(Snapshot(Path(where), report))
    if not (wiki := addresses(where)):
        raise FourwError(
            f"There is no snapshot at {where!r}. Give a snapshot file, a language such as en, or an address."
        )
    from fourw_understanding.sources.client import Client
    from fourw_understanding.sources.mediawiki import MediaWiki

    if not saved_only:
        warn_if_slow(where, report)
    return Source(MediaWiki(Client(saved_only=saved_only, report=report), *wiki))
