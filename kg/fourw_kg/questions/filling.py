"""A question with its parameters written in, so that it can be edited and still give the same answer."""

import re
from collections.abc import Mapping

from pyoxigraph import Literal, NamedNode

from fourw_kg.questions.registry import Question
from fourw_ontology.vocabulary import PREFIXES

# A variable in these clauses names a column. Anywhere else, a value can stand in for it.
_COLUMNS = re.compile(r"(SELECT\b.*?\bWHERE|(?:GROUP|ORDER) BY[^\n}]*)", re.DOTALL)
_VARIABLE = re.compile(r"( ?)\?(\w+)")


def filled(question: Question, bindings: Mapping[str, Literal | NamedNode]) -> str:
    values = {
        name: re.sub(rf"\^\^<{PREFIXES['xsd']}(\w+)>$", r"^^xsd:\1", str(term)) for name, term in bindings.items()
    }

    def written(place: int, part: str) -> str:
        def one(found: re.Match[str]) -> str:
            space, name, before = found[1], found[2], part[: found.start()]
            is_column = place % 2 and before.count("(") == before.count(")")
            if is_column and place == 1 and name in question.echoes:
                return ""
            if name not in values or not is_column:
                return space + values[name] if name in values else found[0]
            if place == 1:
                return f"{space}({values[name]} AS ?{name})"
            return "" if part.startswith("SELECT") else f"{space}({values[name]})"

        return _VARIABLE.sub(one, part)

    body = re.sub(r"(?m)^# .*\n", "", question.sparql)
    return f"# {question.title}\n" + "".join(written(*each) for each in enumerate(_COLUMNS.split(body)))
