"""Running SPARQL that nobody has vetted: in a process that can be killed, with no way to fetch or change anything."""

from pathlib import Path

from pyoxigraph import QueryResultsFormat, RdfFormat, Store, parse_query_results

from fourw_kg.limits import Limits
from fourw_kg.results import Results
from fourw_kg.sparql.job import Bindings, Job
from fourw_kg.sparql.pool import WORKERS

__all__ = ["evaluate", "results"]


def evaluate(index: Path, sparql: str, bindings: Bindings | None, limits: Limits) -> Results:
    return results(Job(str(index), sparql, limits, bindings or {}))


def results(job: Job) -> Results:
    """Run a job that asks for the default formats, and give its answer as pyoxigraph would."""
    answer = WORKERS.run(job)
    if answer.media_type == job.table_type:
        return parse_query_results(answer.body, QueryResultsFormat.JSON)
    store = Store()
    store.load(answer.body, RdfFormat.N_TRIPLES)
    return store.query("CONSTRUCT WHERE { ?s ?p ?o }")
