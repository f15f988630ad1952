"""The questions and their parameters, which are bound to variables and never pasted into the text.

A file begins with its title, then a line for each parameter: `# ?NAME (KIND[, optional|, default VALUE]): help`.
Oxigraph binds only variables that the SELECT lists, and plans as if they were unbound. So a query starts with the
pattern that holds its parameter, and tests for a missing one with COALESCE, as BOUND would be planned away.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files
from itertools import takewhile
from typing import Literal as OneOf
from typing import cast

from pyoxigraph import Literal, NamedNode

from fourw_kg.names import unknown
from fourw_kg.questions.scanning import scanning
from fourw_kg.selection import Selection
from fourw_kg.times import parse_time, zone
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import fold

NAMES = (
    "timeline",
    "who-did-what",
    "by-and-to",
    "who-won",
    "figure-history",
    "denied",
    "first-reported",
    "biggest",
    "between",
    "most-frequent",
    "involving",
    "before-and-now",
    "named-together",
    "go-betweens",
    "where",
    "subjects-over-time",
    "entrances-and-exits",
    "what-followed",
    "evidence",
    "to-check",
    "why-attached",
    "never-figured",
    "by-attribute",
    "wikipedia",
    "provenance",
)

Kind = OneOf["text", "name", "time", "zone", "integer", "period", "moment"]
_XSD = "http://www.w3.org/2001/XMLSchema#"
_PARAMETER = re.compile(r"^# \?(\w+) \((\w+)(, optional)?(?:, default (\S+))?\): (.+)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Parameter:
    """A variable that the user may fill in."""

    name: str
    kind: Kind
    required: bool
    default: str | None
    help: str

    def term(self, text: str, timezone: str | None) -> Literal | NamedNode:
        """The RDF term for what the user typed."""
        try:
            match self.kind:
                case "name":  # As in the graph's skos:hiddenLabel.
                    return Literal(fold(text))
                case "time":
                    when = parse_time(text, timezone, end=self.name == "until")
                    return Literal(when.isoformat(), datatype=NamedNode(f"{_XSD}dateTime"))
                case "integer" if abs(int(text)) >= 2**63:  # Oxigraph would not compare it.
                    raise ValueError(text)
                case "integer":
                    return Literal(int(text))
                case "period" if text not in ("hour", "day"):
                    raise ValueError(text)
                case "moment":
                    return NamedNode(text.strip("<>"))
            return Literal(text)
        except ValueError as error:
            raise FourwError(f"{text!r} will not do for {self.name}. {self.help}") from error


@dataclass(frozen=True, slots=True)
class Question:
    """A query with a name. With its optional parameters left out, it asks about everything."""

    name: str
    title: str
    sparql: str
    parameters: tuple[Parameter, ...]

    @property
    def usage(self) -> str:
        """The parameters' names, with brackets round those that may be left out."""
        return " ".join(p.name if p.required else f"[{p.name}]" for p in self.parameters)

    @property
    def echoes(self) -> set[str]:
        """The columns that are there only so that a parameter can be bound. A SELECT lists them last."""
        listed = re.findall(r"\?(\w+)", self.sparql[self.sparql.index("SELECT") : self.sparql.index("WHERE")])
        names = {parameter.name for parameter in self.parameters}
        return set(takewhile(names.__contains__, reversed(listed))) - {"moment"}

    def is_whole(self, bindings: Collection[str]) -> bool:
        """Whether it covers the whole archive with these parameters bound. One that has a default narrows nothing."""
        return all(parameter.default for parameter in self.parameters if parameter.name in bindings)

    def quickest(self, bindings: Collection[str]) -> str:
        """The form of the query to run with these parameters bound."""
        return scanning(self.sparql) if self.is_whole(bindings) else self.sparql

    def bindings(self, given: Mapping[str, str]) -> dict[str, Literal | NamedNode]:
        """The terms to bind, from users' strings. An empty string is a parameter left out."""
        for name in sorted(given.keys() - {parameter.name for parameter in self.parameters}):
            raise FourwError(f"The question {self.name} has no parameter {name!r}. It takes: {self.usage}.")
        timezone = zone(given.get("timezone")).key
        terms = {}
        for parameter in self.parameters:
            text = given.get(parameter.name, "").strip() or parameter.default
            if not text and parameter.required:
                raise FourwError(f"The question {self.name} needs {parameter.name}. {parameter.help}")
            if text and parameter.kind != "zone":
                terms[parameter.name] = parameter.term(text, timezone)
        if "until" in terms:
            Selection(since=parse_time(terms["since"].value), until=parse_time(terms["until"].value)).check([])
        return terms


def _load(name: str) -> Question:
    sparql = files("fourw_kg.questions").joinpath(f"{name}.rq").read_text(encoding="utf-8")
    parameters = tuple(
        Parameter(variable, cast(Kind, kind), not (optional or default), default or None, help)
        for variable, kind, optional, default, help in _PARAMETER.findall(sparql)
    )
    return Question(name, sparql.splitlines()[0].removeprefix("# "), sparql, parameters)


QUESTIONS = {name: _load(name) for name in NAMES}


def question(name: str) -> Question:
    """The question with this name."""
    if name not in QUESTIONS:
        raise unknown("question", name, QUESTIONS, "questions")
    return QUESTIONS[name]
