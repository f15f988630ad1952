"""A quicker form of a question that covers the whole archive.

Oxigraph follows each property of each row with a look-up of its own. That suits a question narrowed to a few rows, but
reading all of a property once, and joining in memory, costs a tenth as much a row. It does that for a subquery.
"""

import re
from collections.abc import Iterator
from itertools import count, pairwise

# A statement of variables and prefixed names that opens a line or an OPTIONAL. Anything else is left as it is.
_PROPERTY = r"(?:[\w:/]+|[\w:|]+) \?\w+(?:, \?\w+)*"
_STATEMENT = re.compile(rf"(?m)(?:^ +|(?<=OPTIONAL {{ ))(\?\w+) ({_PROPERTY}(?: ;\s+{_PROPERTY})*)(?: \.|(?= }}))")


def scanning(sparql: str) -> str:
    """The same query, with each plain triple pattern as a subquery. It must not select `*`.

    >>> scanning("OPTIONAL { ?moment fw:agent/rdfs:label ?name }")
    'OPTIONAL { { SELECT * { ?moment fw:agent ?_0 } } { SELECT * { ?_0 rdfs:label ?name } } }'
    """
    fresh = (f"?_{number}" for number in count())

    def patterns(subject: str, properties: str) -> Iterator[str]:
        for path, values in (part.split(maxsplit=1) for part in properties.split(";")):
            steps = path.split("/")
            for value in values.replace(",", " ").split():
                stops = [subject, *(next(fresh) for _ in steps[1:]), value]
                for step, (start, end) in zip(steps, pairwise(stops), strict=True):
                    yield f"{{ SELECT * {{ {start} {step} {end} }} }}"

    return _STATEMENT.sub(lambda found: " ".join(patterns(found[1], found[2])), sparql)
