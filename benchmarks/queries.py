"""Times the first ask of each named question over HTTP, against bare Oxigraph and rdflib's own engine.

python -m benchmarks.queries FOLDER TRIPLES [--rdflib]
"""

import argparse
import signal
import subprocess
import time
from collections import deque
from functools import partial
from urllib.parse import urlencode
from urllib.request import urlopen

import pyoxigraph
import rdflib

from benchmarks.archives import archive, story
from fourw_kg.questions import QUESTIONS
from fourw_ontology.vocabulary import PREFIXES
from tests.servers import FOURW, serving


def parameters():
    """For each question, values for the parameters that it needs. Without the others, it covers the whole archive."""
    match = story(5)
    moment = next(moment for moment in match.moments if moment.agent)
    who = next(participant.name for participant in match.participants if participant.iri == moment.agent)
    values = {"who": who, "other": story(6).participants[5].name, "having": match.participants[1].name}
    values |= {"since": "2026-01-03", "until": "2026-01-05", "moment": moment.iri, "after": moment.iri}
    return {name: {p.name: values[p.name] for p in q.parameters if p.required} for name, q in QUESTIONS.items()}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(work):
    """The shortest time."""
    times = []
    while len(times) < 3 or sum(times[1:]) < 2:
        times.append(seconds(work))
    return min(times)


def get(address):
    with urlopen(address) as reply:
        reply.read()


def first_asks(path, asks):
    """Each question's time on a new server, which has started its worker and read the stories, but asked none."""
    with serving(path) as address:
        get(f"{address}/api/stories")
        get(f"{address}/api/questions/provenance?story={story(0).name}")
        return {name: seconds(partial(get, address + route)) for name, route in asks.items()}


def bare(store, sparql, bindings):
    substitutions = {pyoxigraph.Variable(name): term for name, term in bindings.items()}
    return sum(1 for _ in store.query(sparql, prefixes=PREFIXES, substitutions=substitutions))


def in_rdflib(graph, sparql, bindings, patience):
    given = {name: rdflib.util.from_n3(str(term)) for name, term in bindings.items()}
    signal.signal(signal.SIGALRM, signal.default_int_handler)  # rdflib swallows ordinary exceptions.
    signal.alarm(patience)
    try:
        return f"{1000 * seconds(lambda: deque(graph.query(sparql, initNs=PREFIXES, initBindings=given), 0)):,.0f}"
    except KeyboardInterrupt:
        return f"over {1000 * patience:,}"
    finally:
        signal.alarm(0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("triples", type=int)
    parser.add_argument("--rdflib", action="store_true", help="also time rdflib, which takes minutes")
    options = parser.parse_args()
    folder = archive(options.folder, options.triples)
    print(f"Index ready after {seconds(folder.index):.1f} s")
    store, graph = pyoxigraph.Store.read_only(str(folder.index())), rdflib.Graph()
    if options.rdflib:
        graph.parse(
            data=store.dump(format=pyoxigraph.RdfFormat.N_TRIPLES, from_graph=pyoxigraph.DefaultGraph()), format="nt"
        )
    command = partial(subprocess.check_output, [*FOURW, "query", folder.path, "SELECT * { ?s a fw:Story } LIMIT 5"])
    print(f"A small `fourw query`: {best(command):.2f} s\n")
    asks = {name: f"/api/questions/{name}?{urlencode(given)}" for name, given in parameters().items()}
    firsts = [first_asks(folder.path, asks) for _ in range(3)]
    print("| Question | Rows | Oxigraph, ms | First ask over HTTP, ms | Within twice + 10 ms | rdflib, ms |")
    print("|---|--:|--:|--:|---|--:|")
    for name, given in parameters().items():
        query = (QUESTIONS[name].sparql, QUESTIONS[name].bindings(given))
        direct, served = best(partial(bare, store, *query)), min(times[name] for times in firsts)
        within = "yes" if served <= 2 * direct + 0.010 else "no"
        slow = in_rdflib(graph, *query, patience=2 + int(15 * served)) if options.rdflib else ""
        cells = (name, f"{bare(store, *query):,}", f"{1000 * direct:,.1f}", f"{1000 * served:,.1f}", within, slow)
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
