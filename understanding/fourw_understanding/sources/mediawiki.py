"""Wikipedia, or any MediaWiki with the TextExtracts extension."""

import re
from collections.abc import Sequence
from typing import Any

from fourw_understanding.sources import wikidata
from fourw_understanding.sources.article import Article, Location, SourceError, item_id
from fourw_understanding.sources.client import Client, batches

LEADS = {
    "prop": "extracts|pageprops|info",
    "exintro": "1",
    "explaintext": "1",
    "exlimit": "max",
    "ppprop": "disambiguation|wikibase_item",
    "inprop": "url",
}
POLITE = {"maxlag": "5"}  # Not for Wikidata, whose lag includes that of its query service.
MOST_CONTINUATIONS = 40
NOT_A_TITLE = re.compile(r"[|#<>\[\]{}\x00-\x1f]")

Page = dict[str, Any]


class MediaWiki:
    """A wiki's API, and that of the Wikibase that its item ids belong to, if it is known."""

    def __init__(self, client: Client, address: str, items: str | None = None) -> None:
        self._client = client
        self._address = address
        self._items = items

    def articles(self, titles: Sequence[str]) -> dict[str, Article]:
        pages = self._by_title(titles, LEADS)
        return {title: _article(page) for title, page in pages.items() if page["ns"] == 0}

    def search(self, query: str) -> list[Article]:
        search = {"generator": "search", "gsrsearch": query, "gsrlimit": "10", "gsrnamespace": "0", "gsrwhat": "text"}
        pages, _ = self._query(LEADS | search)
        return [_article(page) for page in sorted(pages.values(), key=lambda page: page.get("index", 0))]

    def links(self, titles: Sequence[str]) -> dict[str, list[str]]:
        # Parsing takes one request however long the page, where `prop=links` takes one for every 500 links.
        asked = ({"action": "parse", "page": title, "prop": "links|wikitext", **POLITE} for title in titles)
        replies = (self._client.get(self._address, parameters)[0] for parameters in asked)
        return {title: _in_order(reply.get("parse", {})) for title, reply in zip(titles, replies, strict=True)}

    def redirects(self, titles: Sequence[str]) -> dict[str, list[str]]:
        # A redirect to a section is about something else.
        wanted = {"prop": "redirects", "rdnamespace": "0", "rdlimit": "max", "rdshow": "!fragment"}
        pages = self._by_title(titles, wanted)
        return {title: [row["title"] for row in page.get("redirects", [])] for title, page in pages.items()}

    def locations(self, items: Sequence[str]) -> dict[str, Location]:
        return wikidata.locations(self._client, self._items, items) if self._items else {}

    def _by_title(self, titles: Sequence[str], parameters: dict[str, str]) -> dict[str, Page]:
        found = {}
        for batch in batches([title for title in titles if not NOT_A_TITLE.search(title)]):
            pages, moved = self._query(parameters | {"titles": batch, "redirects": "1"})
            for title in batch.split("|"):
                target = title
                for _ in range(3):  # Normalised, redirected, and perhaps redirected again.
                    target = moved.get(target, target)
                if target in pages:
                    found[title] = pages[target]
        return found

    def _query(self, parameters: dict[str, str]) -> tuple[dict[str, Page], dict[str, str]]:
        """The existing pages, merged over every continuation, and where each title that moved went."""
        pages: dict[str, Page] = {}
        moved: dict[str, str] = {}
        onward: dict[str, str] = {}
        for _ in range(MOST_CONTINUATIONS):
            reply, day = self._client.get(self._address, {"action": "query", **parameters, **onward, **POLITE})
            query = reply.get("query", {})
            for step in (*query.get("normalized", []), *query.get("redirects", [])):
                moved[step["from"]] = "" if "tofragment" in step else step["to"]
            for part in query.get("pages", []):
                if not (part.get("missing") or part.get("invalid")):
                    page = pages.setdefault(part["title"], {"retrieved": day})
                    page |= {
                        key: page.get(key, []) + new if isinstance(new, list) else new for key, new in part.items()
                    }
            if "batchcomplete" in reply or "continue" not in reply:  # What is left is further search results.
                return pages, moved
            onward = reply["continue"]
        raise SourceError(f"{self._address} never finished its answer")


def _in_order(page: Page) -> list[str]:
    """A page's links as they are written, and then those that its templates add."""
    linked = dict.fromkeys(link["title"] for link in page.get("links", []) if link["ns"] == 0)
    written = (target.replace("_", " ").strip() for target in re.findall(r"\[\[([^\]|#]+)", page.get("wikitext", "")))
    return list(dict.fromkeys([*(title for title in written if title in linked), *linked]))


def _article(page: Page) -> Article:
    properties = page.get("pageprops", {})
    try:
        return Article(
            title=page["title"],
            text=page.get("extract", ""),
            url=page["canonicalurl"],
            wikidata=item_id(properties.get("wikibase_item")),
            retrieved=page["retrieved"],
            language=page["pagelanguage"],
            disambiguation="disambiguation" in properties,
        )
    except (KeyError, ValueError) as error:
        raise SourceError("the wiki gave a page with no web address") from error
