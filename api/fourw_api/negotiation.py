"""Choosing a result's format from the Accept header."""

from collections.abc import Mapping

# What a client may ask for, best first, and the media type that it then gets.
TABLES = {
    "application/sparql-results+json": "application/sparql-results+json",
    "application/sparql-results+xml": "application/sparql-results+xml",
    "text/csv": "text/csv",
    "text/tab-separated-values": "text/tab-separated-values",
    "application/json": "application/sparql-results+json",
    "application/xml": "application/sparql-results+xml",
}
GRAPHS = {
    "text/turtle": "text/turtle",
    "application/ld+json": "application/ld+json",
    "application/n-triples": "application/n-triples",
    "application/rdf+xml": "application/rdf+xml",
    "application/json": "application/ld+json",
    "application/xml": "application/rdf+xml",
}


def negotiate(accept: str, offers: Mapping[str, str]) -> str | None:
    """The offer with the highest weight. The most specific range sets an offer's weight, and wins ties.

    >>> negotiate("text/*;q=0.5, text/csv;q=0, */*;q=0.1", TABLES)
    'text/tab-separated-values'
    >>> negotiate("*/*, text/csv", TABLES)
    'text/csv'
    """
    ranges = dict(map(_weighted, (accept.strip() or "*/*").lower().split(",")))
    order = list(ranges)

    def merit(offer: str) -> tuple[float, int, int]:
        for vagueness, name in enumerate((offer, f"{offer.partition('/')[0]}/*", "*/*")):
            if name in ranges:
                return ranges[name], -vagueness, -order.index(name)
        return 0, 0, 0

    best = max(offers, key=merit)
    return offers[best] if merit(best)[0] > 0 else None


def _weighted(item: str) -> tuple[str, float]:
    name, *parameters = (part.strip() for part in item.split(";"))
    try:
        return name, next((float(parameter[2:]) for parameter in parameters if parameter.startswith("q=")), 1.0)
    except ValueError:
        return name, 1.0
