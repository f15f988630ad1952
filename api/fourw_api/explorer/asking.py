"""What the explorer's search box and SPARQL pane ask of the server."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import PlainTextResponse
from pydantic import AwareDatetime

from fourw_kg.archive import Folder
from fourw_kg.questions import QUESTIONS, meant, question
from fourw_kg.questions.filling import filled
from fourw_ontology.vocabulary import SHAPES, TURTLE


def terms() -> list[str]:
    """The prefixed names that a graph can hold, so that the page can name a misspelt one."""
    texts = [TURTLE.read_text("utf-8"), SHAPES.read_text("utf-8"), *(one.sparql for one in QUESTIONS.values())]
    return sorted(set(re.findall(r"\b\w+:\w+", " ".join(texts))))


def router(folder: Folder) -> APIRouter:
    routes = APIRouter(prefix="/explorer")

    @routes.get("/questions/{name}", response_class=PlainTextResponse)
    def written_out(name: str, request: Request) -> str:
        asked = question(name)
        return filled(asked, asked.bindings(meant(folder, request.query_params)))

    if folder.held:  # The saved posts include those of held moments, so a published server has no such route.

        @routes.get("/posts")
        def posts(
            text: str,
            story: str = "",
            since: AwareDatetime | None = None,
            until: AwareDatetime | None = None,
            limit: Annotated[int, Query(ge=0, le=2000)] = 20,
        ) -> dict[str, Any]:
            """The post with this id, key or link, or else those with these words."""
            from fourw_kg.archive.search import identified, search

            found = search(folder, text, stories=[story] if story else [], since=since, until=until)
            if story and (same := folder.posts(story).filter(identified(text)).collect()).height:
                found = same
            return {"count": found.height, "posts": found[:limit]["key", "time", "author", "text", "link"].to_dicts()}

    return routes
