"""Answering a slow named question from memory, where Oxigraph's look-ups cost a quarter of what they do on disk.

Only the triples that use the question's terms are copied. That is sound for the named questions, which spell out
every property that they follow, and not for queries in general.
"""

import re
from itertools import chain, islice

from pyoxigraph import DefaultGraph, NamedNode, Store

from fourw_ontology.vocabulary import PREFIXES

SLOW = 0.1  # CPU seconds. Copying costs about as much as one such run, so it waits until a question comes again.
MOST = 200_000  # Triples, which bounds a worker's memory.
_TERM = re.compile(rf"\b({'|'.join(PREFIXES)}):(\w+)")
_TYPE = NamedNode(f"{PREFIXES['rdf']}type")


class Warm:
    """An index, and the part of it that is in memory."""

    def __init__(self, index: str) -> None:
        self.disk = Store.read_only(index)
        self.slow: set[str] = set()
        self._memory = Store()
        self._copied: set[NamedNode] = set()
        self._room = MOST

    def store_for(self, question: str) -> Store:
        """The quickest store that holds all that the question reads."""
        terms = {NamedNode(PREFIXES[prefix] + name) for prefix, name in _TERM.findall(question)}
        if question in self.slow:
            for term in terms - self._copied:
                self._copy(term)
        return self._memory if question in self.slow and terms <= self._copied else self.disk

    def _copy(self, term: NamedNode) -> None:
        as_property = self.disk.quads_for_pattern(None, term, None, DefaultGraph())
        as_class = self.disk.quads_for_pattern(None, _TYPE, term, DefaultGraph())
        quads = list(islice(chain(as_property, as_class), self._room + 1))
        if len(quads) <= self._room:
            self._memory.extend(quads)
            self._copied.add(term)
        self._room = max(0, self._room - len(quads))
