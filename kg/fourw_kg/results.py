"""A query's results as Python values. It does without Polars, so that the command line starts quickly."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, tzinfo

from pyoxigraph import Literal, NamedNode, QueryBoolean, QuerySolutions, QueryTriples

Results = QuerySolutions | QueryBoolean | QueryTriples


def _time(text: str) -> datetime:
    when = datetime.fromisoformat(text)
    return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)


_PARSERS: dict[str, Callable[[str], object]] = {
    "integer": int,
    "decimal": float,
    "double": float,
    "float": float,
    "boolean": lambda text: text in ("true", "1"),
    "dateTime": _time,
    "date": date.fromisoformat,
}
_BY_DATATYPE = {NamedNode(f"http://www.w3.org/2001/XMLSchema#{name}"): parser for name, parser in _PARSERS.items()}


def value(term: object) -> object:
    """A number, truth value, date or UTC time where the literal is one, and otherwise text or None."""
    if isinstance(term, Literal):
        parser = _BY_DATATYPE.get(term.datatype)
        try:
            return parser(term.value) if parser else term.value
        except (ValueError, OverflowError):  # A query may write any text with any datatype.
            return term.value
    if isinstance(term, NamedNode):
        return term.value
    return None if term is None else str(term)


def rows(results: Results, shown: tzinfo = UTC) -> tuple[list[str], list[tuple[object, ...]]]:
    """The column names and the rows of any kind of query."""
    if isinstance(results, QueryBoolean):
        return ["answer"], [(bool(results),)]
    columns = (
        [v.value for v in results.variables]
        if isinstance(results, QuerySolutions)
        else ["subject", "predicate", "object"]
    )
    found = [tuple(map(value, row)) for row in results]
    return columns, found if str(shown) == "UTC" else [tuple(_in_zone(cell, shown) for cell in row) for row in found]


def _in_zone(cell: object, shown: tzinfo) -> object:
    with suppress(OverflowError):  # The first or last day of the calendar.
        return cell.astimezone(shown) if isinstance(cell, datetime) else cell
    return cell
