"""Refusing SERVICE, the only part of a query that makes Oxigraph fetch anything, and explaining syntax errors.

A pattern cannot tell the keyword from the same letters in a string, name or comment, and a second parser might
disagree with Oxigraph's. So Oxigraph parses the query with the word misspelt wherever it occurs. That harms nothing
but the keyword, and the misspelt query can fetch nothing.
"""

import re
from collections.abc import Mapping

from pyoxigraph import Store

from fourw_kg.sparql.job import QueryError
from fourw_ontology.vocabulary import PREFIXES

BASE = "http://fourw.invalid/"
"""What relative IRIs are resolved against."""

READ_ONLY = "The archive is read-only through SPARQL. Use SELECT, ASK, CONSTRUCT or DESCRIBE."
_NO_SERVICE = "SERVICE is refused, because a query may not fetch anything. Query the other service separately."

_WORD = re.compile("(?i)(ser)(v)(ice)")
_UPDATE = re.compile(
    r"(?i)(?:\s|#.*|(?:PREFIX|BASE)[^<]*<[^>]*>)*+(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)"
)


def check(sparql: str, prefixes: Mapping[str, str]) -> None:
    """Raise unless the query is sure to use no SERVICE."""
    if not _WORD.search(sparql):
        return
    # A spelling that is new to the query, so that no two names become one.
    written = " ".join([sparql, *prefixes]).lower()
    letter = next((letter for letter in "qzjkx" if f"ser{letter}ice" not in written), None)
    if letter is None:
        raise QueryError(_NO_SERVICE)

    def misspelt(text: str) -> str:
        return _WORD.sub(lambda match: match[1] + (letter if match[2] == "v" else letter.upper()) + match[3], text)

    renamed = {misspelt(prefix): address for prefix, address in prefixes.items()}
    if error := _syntax_error(misspelt(sparql), renamed):
        # SERVICE is written as GRAPH is, which tells a use of it from an ordinary slip.
        as_graph = re.sub(r"(?i)service(\s*silent)?", "GRAPH", sparql)
        raise explained(error, sparql) if _syntax_error(as_graph, renamed) else QueryError(_NO_SERVICE)


def explained(error: SyntaxError, sparql: str) -> QueryError:
    """Oxigraph's complaint in one line. It gives the furthest point that it tried, often just past the slip."""
    if _UPDATE.match(sparql):
        return QueryError(READ_ONLY)
    place = re.match(r"error at (\d+):(\d+): (.*)", " ".join(str(error).split()))
    if not place:
        return QueryError(f"Syntax error: {error}.")
    if "Prefix not found" in place[3]:
        bare = re.sub(r"""<[^<>\s]*>|"[^"\n]*"|'[^'\n]*'|#.*""", " ", sparql)
        known = {*PREFIXES, "_", *re.findall(r"(?i)PREFIX\s+([\w.-]*):", bare)}
        for prefix in re.findall(r"(?<![\w:?$.-])([\w-]*):", bare):
            if prefix not in known:
                return QueryError(f"The prefix {prefix}: is unknown. Declare it, or use one of {', '.join(PREFIXES)}.")
    # The tokens that it lists as expected are the longest that it tried, and mislead. Its sentences are right.
    reasons = re.findall(r"[A-Z]\w* [a-z][\w ]+ \w+", place[3])
    advice = "; ".join(reasons) or "Check the brackets, full stops and spelling there"
    return QueryError(f"Syntax error at or just before line {place[1]}, column {place[2]}. {advice}.")


def _syntax_error(sparql: str, prefixes: dict[str, str]) -> SyntaxError | None:
    try:
        Store().query(sparql, base_iri=BASE, prefixes=prefixes)
    except SyntaxError as error:
        return error
    return None
