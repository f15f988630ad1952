"""The process that runs queries. Oxigraph cannot cancel one, and a deeply nested one crashes it."""

import faulthandler
import io
import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Store, Variable, serialize

from fourw_kg.sparql import guard
from fourw_kg.sparql.job import MEGABYTE, Answer, Job, QueryError
from fourw_ontology.vocabulary import PREFIXES


class _Capped(io.BytesIO):
    def __init__(self, megabytes: int) -> None:
        super().__init__()
        self.megabytes = megabytes

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self.megabytes * MEGABYTE:
            message = f"The result passed the size limit of {self.megabytes} MB. Add a LIMIT, or use `fourw export`."
            raise QueryError(message)
        return super().write(data)


_opened = lru_cache(maxsize=1)(Store.read_only)


def _answer(job: Job) -> Answer:
    prefixes = {**PREFIXES, **job.prefixes}
    guard.check(job.sparql, prefixes)
    results = _opened(job.index).query(
        job.sparql,
        base_iri=guard.BASE,
        prefixes=prefixes,
        default_graph=job.default_graphs,
        named_graphs=job.named_graphs,
        substitutions={Variable(name): value for name, value in job.bindings.items()},
    )
    output = _Capped(job.limits.result_mb)
    if isinstance(results, QueryTriples):
        media_type = _offered(job.graph_type, "text/turtle")
        serialize(results, output, RdfFormat.from_media_type(media_type), prefixes=PREFIXES)
    else:
        media_type = _offered(job.table_type, "application/sparql-results+json")
        results.serialize(output, QueryResultsFormat.from_media_type(media_type))
    return Answer(media_type, output.getvalue())


def _offered(media_type: str | None, usual: str) -> str:
    if media_type is None:
        raise QueryError(f"No format in the Accept header suits this kind of query. Ask for {usual}.", "format")
    return media_type


def _reply(job: Job) -> Answer | QueryError:
    try:
        return _answer(job)
    except QueryError as error:
        return error
    except SyntaxError as error:
        return guard.explained(error, job.sparql)
    except OSError as error:
        return QueryError(
            f"The index cannot be read: {error}. Try again, or delete the archive's index folder.", "failed"
        )
    except (RuntimeError, ValueError) as error:
        return QueryError(f"The query cannot be run: {error}.")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C stops.
    pickle.dump(os.getpid(), sys.stdout.buffer)
    sys.stdout.buffer.flush()
    while True:
        job: Job = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(job.limits.seconds + 5, exit=True)  # In case the parent has been killed.
        reply = _reply(job)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        del reply


if __name__ == "__main__":
    with suppress(EOFError):  # The parent has gone.
        main()
