"""Run a function over many items, in this process or on the workers of a Dask cluster."""

import gc
import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report

if TYPE_CHECKING:
    from distributed import Client, Future

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Works as `map` does, giving results in the items' order. On a cluster, all must be picklable."""

PACKAGES = ("fourw", "polars")
LOOPBACK = "127.0.0.1"
MOST_WORKERS = 256
CONNECT_SECONDS = 10
PATIENCE = 60  # Seconds for which a job waits on a cluster that has no workers.
AHEAD = 2  # Items given out for each worker. Results wait in memory until their turn.


@contextmanager
def mapper(cluster: str | int | None, report: Report) -> Iterator[Mapper]:
    """`cluster` is a number of workers to start on this machine, a scheduler's address, or None for neither."""
    if cluster is None:
        yield map
        return
    if not find_spec("distributed"):
        raise FourwError("--cluster needs Dask. Install fourw with its cluster extra, fourw[cluster].")
    with ExitStack() as stack:
        client = _client(str(cluster).strip(), stack)
        _check_installed(client)
        report(f"Cluster: {len(client.nthreads())} workers.")
        yield partial(_mapped, client)


def _client(cluster: str, stack: ExitStack) -> "Client":
    import dask.config
    from distributed import Client, LocalCluster

    stack.enter_context(dask.config.set({"distributed.worker.profile.enabled": False}))  # It would sample this process.
    if is_local := cluster.isdecimal() and 1 <= int(cluster) <= MOST_WORKERS:
        try:
            local = LocalCluster(
                n_workers=int(cluster),
                threads_per_worker=1,
                host=LOOPBACK,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0"},  # Its status pages would listen everywhere.
                memory_limit=None,
                env={"POLARS_MAX_THREADS": max(1, (os.cpu_count() or 1) // int(cluster))},
                silence_logs=logging.CRITICAL,
            )
        except RuntimeError as error:
            raise FourwError(
                f"The workers did not start: {error} In a script, call fourw under `if __name__ == '__main__':`."
            ) from error
        cluster = stack.enter_context(local).scheduler_address
    elif not cluster.rpartition(":")[0]:
        raise FourwError(f"Give --cluster 1 to {MOST_WORKERS} workers, or an address such as tcp://scheduler:8786.")
    try:
        # Other machines' workers may be out of reach, so their results come by way of the scheduler.
        joined = Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False, direct_to_workers=is_local)
        client: Client = stack.enter_context(joined)
    except (OSError, ValueError, RuntimeError) as error:
        raise FourwError(f"No Dask scheduler answers at {cluster!r}. Check the address, and that it runs.") from error
    if is_local:
        client.run(gc.set_threshold, *gc.get_threshold())  # The command line's setting saves a tenth of their time.
    return client


def _check_installed(client: "Client") -> None:
    """A worker that is sent code which it lacks drops out of its cluster, so ask first."""
    try:
        for package in PACKAGES:
            client.run_on_scheduler(version, package)
            client.run(version, package)
    except PackageNotFoundError as error:
        raise FourwError(f"The cluster lacks {package}. Install it on the scheduler and on every worker.") from error


def _mapped(client: "Client", function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    pending: deque[Future[Any]] = deque()
    for item in items:
        pending.append(client.submit(_run, _versions(), function, item, pure=False))
        if len(pending) > AHEAD * max(len(client.nthreads()), 1):
            yield _result(client, pending.popleft())
    while pending:
        yield _result(client, pending.popleft())


def _result(client: "Client", future: "Future[Any]") -> Any:
    """Wait for one item. Dask gives the work of a lost worker to another."""
    from distributed import CancelledError, KilledWorker

    try:
        while True:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError as error:
        raise FourwError(f"The cluster has had no worker for {PATIENCE} s. Start one and run this again.") from error
    except KilledWorker as error:
        raise FourwError("Several workers died on the same posts. Give each 1 GB of memory or more.") from error
    except (CancelledError, OSError) as error:
        raise FourwError("The cluster's scheduler was lost, so nothing was saved. Run this again.") from error


def _versions() -> str:
    return " and ".join(f"{package} {version(package)}" for package in PACKAGES)


def _run(versions: str, function: Callable[[Any], Any], item: Any) -> Any:
    """What a worker does. Other versions could read or hash a text otherwise, and so give another graph."""
    if _versions() != versions:
        raise FourwError(f"A worker has {_versions()}, but this machine has {versions}. Install the same on all.")
    try:
        return function(item)
    except OSError as error:
        raise FourwError(
            f"A worker cannot read the posts ({error}). Set TMPDIR to a folder that every worker has at the same path."
        ) from error
