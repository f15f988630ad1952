"""The server's routes, put together."""

from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from fourw_api import questions, records, sparql
from fourw_api.access import Access, Gate
from fourw_api.explorer import PUBLISHED, Builder
from fourw_api.explorer import router as explorer_router
from fourw_api.running import Runner
from fourw_kg.archive import Folder
from fourw_kg.limits import Limits
from fourw_ontology.errors import FourwError

_ABOUT = "Who did what, where and when, as posts report it. Confidence is agreement among posts, and not truth."


def create_app(archive: Path, access: Access, limits: Limits, builder: Builder | None = None) -> FastAPI:
    """The explorer, SPARQL and JSON routes. Only a builder, which starts builds from the browser, can write."""
    folder = Folder(archive, held=not access.published, limits=limits)
    runner = Runner(folder)
    app = FastAPI(title="fourw", version=version("fourw"), description=_ABOUT, docs_url=None, redoc_url=None)
    app.include_router(sparql.router(runner))
    app.include_router(records.router(folder))
    app.include_router(questions.router(runner))
    app.include_router(explorer_router(folder, builder=builder))
    if not access.published:  # Where the explorer gets whatever it saves as a file.
        public = Runner(Folder(archive, held=False, limits=limits))
        for routes in (sparql.router(public), questions.router(public), explorer_router(public.folder)):
            app.include_router(routes, prefix=f"/{PUBLISHED}", include_in_schema=False)
    app.add_api_route("/docs", _docs, include_in_schema=False)
    app.mount("/docs", StaticFiles(directory=Path(__file__).with_name("vendor")))
    app.exception_handler(404)(_missing)
    app.exception_handler(FourwError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.add_middleware(Gate, access)
    if access.published:
        app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"])
    return app


async def _docs() -> HTMLResponse:
    """FastAPI's page, with its files served from here and not from other hosts."""
    page = get_swagger_ui_html(
        openapi_url="openapi.json",
        title="fourw API",
        swagger_js_url="docs/swagger-ui-bundle.js",
        swagger_css_url="docs/swagger-ui.css",
        swagger_favicon_url="data:,",
    )
    page.headers["Content-Security-Policy"] = "default-src 'self' 'unsafe-inline' data: blob:"
    return page


async def _missing(request: Request, error: HTTPException) -> JSONResponse:
    unrouted = error.detail == HTTPStatus.NOT_FOUND.phrase
    return JSONResponse({"detail": "Nothing is at this address. /docs lists them." if unrouted else error.detail}, 404)


async def _refused(request: Request, error: FourwError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 400)


async def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    faults = (f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}." for fault in error.errors())
    return JSONResponse({"detail": " ".join(faults)}, 422)
