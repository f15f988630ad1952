"""The page, and the data that keeps an open one up to date."""

import secrets
from dataclasses import asdict
from functools import lru_cache
from threading import Lock

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from pydantic import AwareDatetime, BaseModel

from fourw_api.explorer import asking, corrections, uploads
from fourw_api.explorer.builder import Builder
from fourw_kg.archive import Folder
from fourw_kg.explorer import page_data
from fourw_kg.explorer.document import Data, asset, document, script_json
from fourw_kg.publishing import attached, keeping
from fourw_kg.questions import QUESTIONS
from fourw_kg.redaction import without_posts
from fourw_kg.selection import Selection

PUBLISHED = "published"  # The path under which a private server shows what a published one would.
_FRESH = {"Cache-Control": "no-store"}


class View(BaseModel):
    """The moments that a reader has on the screen, and the period of the chart."""

    moments: frozenset[str]
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None
    evidence: bool = True
    timezone: str | None = None


def router(folder: Folder, *, builder: Builder | None = None) -> APIRouter:
    """The explorer at `/`. It takes uploads and corrections if it has a builder."""
    routes = APIRouter(include_in_schema=False)
    write_key = secrets.token_urlsafe() if builder else None
    served = {
        "writeKey": write_key,
        "published": f"{PUBLISHED}/" if folder.held else "",
        "terms": asking.terms(),
        "largestFile": uploads.LARGEST_FILE,
        "questions": [asdict(question) | {"echoes": sorted(question.echoes)} for question in QUESTIONS.values()],
    }
    routes.include_router(asking.router(folder))
    if builder and write_key:
        routes.include_router(uploads.router(builder, write_key))
        routes.include_router(corrections.router(folder, builder, write_key))
    making = Lock()  # Every open page asks at once when the archive changes.

    @lru_cache(maxsize=1)
    def data(revision: str) -> Data:
        return page_data(folder, folder.stories(), Selection())

    @lru_cache(maxsize=1)
    def html(revision: str) -> bytes:
        return document(data(revision), served | {"revision": revision}).encode()

    @lru_cache(maxsize=1)
    def update(revision: str) -> bytes:
        return script_json({"revision": revision, "data": data(revision)}).encode()

    @routes.api_route("/", methods=["GET", "HEAD"])
    def explorer() -> Response:
        with making:
            page = html(folder.revision())
        # A page that can write must not be framed, or another site could steer clicks into it.
        return HTMLResponse(page, headers=_FRESH | ({"X-Frame-Options": "DENY"} if builder else {}))

    @routes.get("/explorer/data")
    def changes(after: str = "") -> Response:
        revision = folder.revision()
        if revision == after:
            return Response(status_code=204, headers=_FRESH)
        with making:
            return Response(update(revision), media_type="application/json", headers=_FRESH)

    @routes.get("/explorer/editor.js")
    def editor() -> Response:
        script = asset("vendor/codemirror/codemirror.js") + asset("vendor/codemirror/sparql.js")
        return Response(script, media_type="text/javascript")

    @routes.post("/explorer/page")
    def export(view: View) -> Response:
        with making:
            return HTMLResponse(_exported(folder, view), headers=_FRESH | {"Content-Disposition": "attachment"})

    return routes


def _exported(folder: Folder, view: View) -> str:
    """The offline page of what may be published of these moments."""
    period = Selection(since=view.since, until=view.until)
    stories = [
        keeping(story, moments, attached(moments))
        for story in period.public(folder.stories())
        if (moments := tuple(moment for moment in story.moments if moment.iri in view.moments))
    ]
    return document(page_data(folder, stories if view.evidence else without_posts(stories), period, view.timezone))
