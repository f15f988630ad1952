"""Sixteen clients use one server for a minute, while one of them sends only runaway queries.

python -m benchmarks.load FOLDER TRIPLES
"""

import argparse
import itertools
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import httpx

from benchmarks.archives import archive
from benchmarks.queries import parameters
from tests.servers import RUNAWAY, serving

CLIENTS, SECONDS = 16, 60
RUNAWAYS = (
    "SELECT * { ?a ?b ?c . ?d ?e ?f } ORDER BY ?c",
    "ASK " + "{" * 9000,
    "SELECT * { ?a ?b ?c . ?d ?e ?f }",
    RUNAWAY,
)


def client(address, routes, end):
    """Each request's outcome and duration."""
    outcomes = []
    with httpx.Client(base_url=address, timeout=120) as session:
        for route in itertools.takewhile(lambda _: time.monotonic() < end, itertools.cycle(routes)):
            start = time.monotonic()
            try:
                reply = session.get(route)
                outcome = "succeeded" if reply.is_success else f"{reply.status_code} {reply.text}"
            except httpx.HTTPError as error:
                outcome = repr(error)
            outcomes.append((outcome, time.monotonic() - start))
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("triples", type=int)
    options = parser.parse_args()
    folder = archive(options.folder, options.triples)
    folder.index()
    routes = [f"/api/questions/{name}?{urlencode(given)}" for name, given in parameters().items()]
    routes += ["/api/stories", "/api/moments?what=goal", "/api/participants", "/api/network?story=match-5"]
    with serving(folder.path) as address, ThreadPoolExecutor(CLIENTS) as threads:
        end = time.monotonic() + SECONDS
        runaway = threads.submit(client, address, [f"/sparql?{urlencode({'query': q})}" for q in RUNAWAYS], end)
        others = [threads.submit(client, address, routes[n:] + routes[:n], end) for n in range(CLIENTS - 1)]
        outcomes, times = zip(*(request for other in others for request in other.result()), strict=True)
        print("Ordinary requests:", dict(Counter(outcomes)))
        print(f"Median {statistics.median(times):.2f} s, slowest {max(times):.1f} s")
        for outcome, taken in runaway.result():
            print(f"Runaway after {taken:.1f} s: {outcome}")


if __name__ == "__main__":
    main()
