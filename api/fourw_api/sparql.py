"""The query operation of the SPARQL 1.1 Protocol."""

from email.message import Message
from typing import Any
from urllib.parse import parse_qs

from fastapi import APIRouter, HTTPException, Request, Response
from pyoxigraph import NamedNode
from starlette.requests import ClientDisconnect

from fourw_api.description import description
from fourw_api.models import FAILURES, RESULTS
from fourw_api.running import Query, Runner
from fourw_kg.sparql.guard import READ_ONLY
from fourw_kg.sparql.job import LONGEST_QUERY

LONGEST_REQUEST = 4 * LONGEST_QUERY  # Room for percent-encoding.
_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_QUERY = {"type": "string", "examples": ["SELECT ?name WHERE { ?story a fw:Story ; rdfs:label ?name }"]}
_GRAPHS = {"type": "array", "items": {"type": "string"}}
_DATASET = [{"name": name, "in": "query", "schema": _GRAPHS} for name in ("default-graph-uri", "named-graph-uri")]
_BY_GET = {"parameters": [{"name": "query", "in": "query", "schema": _QUERY}, *_DATASET]}
_BY_POST = {
    "parameters": _DATASET,
    "requestBody": {
        "required": True,
        "content": {
            _DIRECT: {},
            _FORM: {"schema": {"type": "object", "properties": {"query": _QUERY}}},
        },
    },
}


def router(runner: Runner) -> APIRouter:
    routes = APIRouter(tags=["SPARQL"], responses=FAILURES | RESULTS, default_response_class=Response)

    async def answer(request: Request, sparql: str, **graphs: Any) -> Response:
        return await runner.respond(request, lambda: Query(sparql, {}), **graphs)

    @routes.get("/sparql", openapi_extra=_BY_GET)
    async def query_by_get(request: Request) -> Response:
        """Run a query. Without one, describe the service."""
        given = _parameters(request.scope["query_string"])
        if not given.keys() & {"query", "update"}:
            return description(request, runner.limits)
        return await answer(request, **_operation(given))

    @routes.post("/sparql", openapi_extra=_BY_POST)
    async def query_by_post(request: Request) -> Response:
        """Run a query, sent as it is or as a form."""
        given = _parameters(request.scope["query_string"])
        for name, values in (await _posted(request)).items():
            given.setdefault(name, []).extend(values)
        return await answer(request, **_operation(given))

    # Answered in place, because some clients will not follow a redirect with a body.
    routes.add_api_route("/sparql/", query_by_get, methods=["GET"], include_in_schema=False)
    routes.add_api_route("/sparql/", query_by_post, methods=["POST"], include_in_schema=False)
    return routes


async def _posted(request: Request) -> dict[str, list[str]]:
    header = Message()
    header["content-type"] = request.headers.get("content-type", "")
    kind = header.get_content_type()
    if kind == "application/sparql-update":
        raise HTTPException(400, READ_ONLY)
    if kind not in (_FORM, _DIRECT) or header.get_content_charset("utf-8") not in ("utf-8", "utf8"):
        raise HTTPException(415, f"Send the query in UTF-8, with the Content-Type {_DIRECT} or {_FORM}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LONGEST_REQUEST:
                raise HTTPException(413, f"The request is over the limit of {LONGEST_REQUEST:,} bytes. Shorten it.")
    except ClientDisconnect as error:
        raise HTTPException(400, "The request was cut off. Send it again.") from error
    return _parameters(bytes(body)) if kind == _FORM else {"query": [_text(bytes(body))]}


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HTTPException(400, "The query is not UTF-8. Send it in that encoding.") from error


def _parameters(data: bytes) -> dict[str, list[str]]:
    # Latin-1 keeps the bytes as they are, so that ones which are not UTF-8 are refused rather than replaced.
    found = parse_qs(data.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return {name: [_text(value.encode("latin-1")) for value in values] for name, values in found.items()}


def _operation(given: dict[str, list[str]]) -> dict[str, Any]:
    """The query and its dataset. Other parameters, which clients add of their own accord, are ignored."""
    if "update" in given:
        raise HTTPException(400, READ_ONLY)
    if len(given.get("query", ())) != 1:
        raise HTTPException(400, "Send exactly one query.")
    try:
        default, named = (
            [NamedNode(iri) for iri in given.get(f"{kind}-graph-uri", ()) if iri] for kind in ("default", "named")
        )
    except ValueError as error:
        raise HTTPException(400, f"A graph's name must be an absolute IRI: {error}.") from error
    dataset = {"default_graphs": default, "named_graphs": named} if default or named else {}
    return {"sparql": given["query"][0], **dataset}
