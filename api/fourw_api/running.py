"""Answering a request with a query's results."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, NamedTuple

from fastapi import HTTPException, Request, Response

from fourw_api.negotiation import GRAPHS, TABLES, negotiate
from fourw_kg.archive import Folder
from fourw_kg.sparql.job import Answer, Bindings, Job, QueryError
from fourw_kg.sparql.pool import WORKERS
from fourw_ontology.errors import FourwError

AT_ONCE = 8
_STATUS = {"invalid": 400, "format": 406, "failed": 503}
_HEADERS = {"Vary": "Accept", "Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'"}


class Query(NamedTuple):
    sparql: str
    bindings: Bindings
    is_common: bool = False  # One of a few that everyone asks alike.


class Runner:
    """Runs a few queries at once, and stops one as soon as its client leaves."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.limits = folder.limits
        self._threads = ThreadPoolExecutor(AT_ONCE)
        self._answers: dict[str, tuple[Job, Answer]] = {}

    async def respond(self, request: Request, prepare: Callable[[], Query], **options: Any) -> Response:
        """The whole result in the format that the client prefers. `prepare` may refuse; options go to the Job."""
        accept = ",".join(request.headers.getlist("accept"))
        options |= {"table_type": negotiate(accept, TABLES), "graph_type": negotiate(accept, GRAPHS)}
        abandoned, arrived = Event(), time.monotonic()

        def run() -> Answer:
            if abandoned.is_set() or time.monotonic() - arrived > self.limits.seconds:
                raise QueryError(f"The server is busy with {AT_ONCE} other queries. Try again.", "failed")
            index = self.folder.index()
            try:
                query = prepare()
            except FourwError as error:
                raise QueryError(str(error)) from error
            job = Job(str(index), query.sparql, self.limits, query.bindings, **options)
            return self._remembered(job, abandoned) if query.is_common else WORKERS.run(job, abandoned)

        leaving = asyncio.create_task(_notice_leaving(request, abandoned))
        try:
            answer = await asyncio.wrap_future(self._threads.submit(run))
        except FourwError as error:
            raise HTTPException(_STATUS[error.cause] if isinstance(error, QueryError) else 503, str(error)) from error
        except asyncio.CancelledError as error:
            raise HTTPException(503, "The server is stopping. Try again later.") from error
        finally:
            abandoned.set()
            leaving.cancel()
        return Response(answer.body, media_type=answer.media_type, headers=_HEADERS)

    def _remembered(self, job: Job, abandoned: Event) -> Answer:
        """An index never changes, so an answer stands until there is another. Each query keeps only its latest."""
        last = self._answers.get(job.sparql)
        if not last or last[0] != job:
            last = self._answers[job.sparql] = (job, WORKERS.run(job, abandoned))
        return last[1]


async def _notice_leaving(request: Request, abandoned: Event) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    abandoned.set()
