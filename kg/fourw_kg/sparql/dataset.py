"""An index as an rdflib Dataset, whose queries are guarded like any other."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NoReturn

import pyoxigraph
import rdflib
from oxrdflib import OxigraphStore
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

from fourw_kg.limits import Limits
from fourw_kg.results import Results
from fourw_kg.sparql import results
from fourw_kg.sparql.job import Job
from fourw_ontology.errors import FourwError
from fourw_ontology.vocabulary import PREFIXES

_STRING = rdflib.XSD.string


def _refuse(*_: object, **__: object) -> NoReturn:
    raise FourwError("The archive's graph is read-only. To change a copy, use `rdflib.Graph() + graph.default_graph`.")


class _Guarded:
    """Stands in for the pyoxigraph store under oxrdflib: triples are read in place, and queries go to a worker."""

    add = extend = remove = update = remove_graph = load = bulk_load = _refuse

    def __init__(self, index: Path, limits: Limits) -> None:
        self._limits = limits
        self._index = str(index)
        self._store = pyoxigraph.Store.read_only(self._index)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def add_graph(self, graph: object) -> None:
        """rdflib declares every graph that it is asked for, which changes nothing that can be read."""

    def query(
        self,
        query: str,
        default_graph: pyoxigraph.NamedNode | pyoxigraph.DefaultGraph | None = None,
        prefixes: Mapping[str, str] | None = None,
        substitutions: Mapping[pyoxigraph.Variable, Any] | None = None,
        use_default_graph_as_union: bool = False,  # The default graph is that union already.
    ) -> Results:
        bindings = {variable.value: term for variable, term in (substitutions or {}).items()}
        graphs: Any = [default_graph] if isinstance(default_graph, pyoxigraph.NamedNode) else None
        known = {prefix: str(address) for prefix, address in (prefixes or {}).items()}
        return results(Job(self._index, query, self._limits, bindings, default_graphs=graphs, prefixes=known))


def _plain(term: Any) -> Any:
    """oxrdflib gives text the datatype xsd:string, after which rdflib finds it unequal to `Literal(text)`."""
    return rdflib.Literal(str(term)) if getattr(term, "datatype", None) == _STRING else term


class _Store(OxigraphStore):
    def __len__(self, context: Any = None) -> int:
        """oxrdflib would merge all the graphs to count them, though the default graph has each triple once."""
        if context is not None and context.identifier != DATASET_DEFAULT_GRAPH_ID:
            return super().__len__(context)
        counted: Any = self._inner.query("SELECT (COUNT(*) AS ?triples) { ?s ?p ?o }")
        return int(next(counted)[0].value)

    def triples(self, triple_pattern: Any, context: Any = None) -> Iterator[Any]:
        for (subject, predicate, value), graphs in super().triples(triple_pattern, context):
            yield (subject, predicate, _plain(value)), graphs

    def query(self, query: Any, initNs: Any, initBindings: Any, queryGraph: Any, **options: Any) -> Any:
        # Left alone, a prepared query or an option would go to rdflib's own engine, which fetches addresses.
        if not isinstance(query, str):
            query, prepared_with, _ = query._original_args
            initNs = {**initNs, **prepared_with}
        result = super().query(query, initNs, initBindings, queryGraph)
        if result.type == "SELECT":
            result.bindings = [{name: _plain(term) for name, term in row.items()} for row in result.bindings]
        elif result.graph is not None:
            found, result.graph = result.graph, rdflib.Graph()
            result.graph += ((subject, predicate, _plain(value)) for subject, predicate, value in found)
        return result


def dataset(index: Path, limits: Limits) -> rdflib.Dataset:
    guarded: Any = _Guarded(index, limits)
    graph = rdflib.Dataset(_Store(store=guarded))
    for prefix, address in PREFIXES.items():
        graph.bind(prefix, address, replace=True)
    return graph
