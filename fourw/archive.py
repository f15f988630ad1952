"""An archive as Python users meet it. Each command that reads an archive has a method here."""

import html
from collections.abc import Collection, Mapping
from datetime import date, datetime
from numbers import Real
from typing import TYPE_CHECKING, TypedDict, Unpack

from fourw_kg.archive import LIVE, Folder
from fourw_kg.selection import Selection
from fourw_kg.times import parse_time, zone
from fourw_ontology.errors import FourwError
from fourw_ontology.moment import Moment
from fourw_ontology.paths import StrPath
from fourw_ontology.story import Story

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl
    import rdflib
    from pyvis.network import Network

    from fourw_kg.exports import Exported, Posts


class Filters(TypedDict, total=False):
    """What selects moments. docs/python.md describes each."""

    story: str | list[str] | tuple[str, ...]
    who: str | None
    what: str | None
    where: str | None
    since: str | date | None
    until: str | date | None
    text: str | None
    status: str | list[str] | tuple[str, ...]
    min_importance: float


class Archive:
    """A folder of stories. Every call sees its latest state, and every table is a Polars frame.

    Times are shown in `timezone`, and times given without an offset are read in it. The default is UTC.
    """

    def __init__(self, path: StrPath, timezone: str | None = None) -> None:
        self.folder = Folder(path)
        self.path = self.folder.path
        self.timezone = zone(timezone).key
        self.folder.revision()  # Fails now, and clearly, if there is no archive.

    def __repr__(self) -> str:
        return f"<Archive {self.path}: {', '.join(self.folder.names()) or 'no stories'}>"

    def _repr_html_(self) -> str:
        from fourw_kg.explorer import page

        shown = html.escape(page(self.folder, None if self.timezone == "UTC" else self.timezone))
        return f'<iframe title="fourw explorer" srcdoc="{shown}" style="width:100%;height:800px;border:0"></iframe>'

    def stories(self, **filters: Unpack[Filters]) -> list[Story]:
        """The stories as objects, earliest first, each with its selected moments and their participants."""
        selection = self._selection(filters)
        return selection.apply(self.folder.stories(selection.stories))

    def moments(self, **filters: Unpack[Filters]) -> list[Moment]:
        """The moments as objects, in the order first reported."""
        return sorted((m for story in self.stories(**filters) for m in story.moments), key=lambda m: m.begin)

    def timeline(self, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """The moments as a table, in the order first reported."""
        from fourw_kg import tables

        return self._zoned(tables.moments(self.stories(**filters)))

    def participants(self, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """The participants, ranked."""
        from fourw_kg import tables

        return tables.participants(self.stories(**filters))

    def posts(
        self,
        text: str | None = None,
        *,
        story: str | list[str] | tuple[str, ...] = (),
        author: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
    ) -> "pl.DataFrame":
        """Search all of the saved posts for those with every word or "quoted phrase" of the text."""
        from fourw_kg.archive.search import search

        _check_types({"text": text, "story": story, "author": author})
        start, end = self._period(since, until)
        return self._zoned(search(self.folder, text, stories=_several(story), author=author, since=start, until=end))

    def query(self, sparql: str) -> "pl.DataFrame":
        """The results of a SPARQL query, with real types."""
        from fourw_kg import tables

        return self._zoned(tables.results(self.folder.query(sparql)))

    def ask(self, question: str, /, **parameters: object) -> "pl.DataFrame":
        """The answer to a named question, such as `ask("involving", who="Inês Duarte")`."""
        from fourw_kg import questions, tables

        given = {name: _typed(value) for name, value in parameters.items() if value is not None}
        answer = tables.typed(*questions.ask(self.folder, question, given, self.timezone))
        return tables.in_zone(answer, given.get("timezone", self.timezone))

    @staticmethod
    def questions() -> "pl.DataFrame":
        """The named questions, with their parameters and SPARQL."""
        from fourw_kg import tables
        from fourw_kg.questions import QUESTIONS

        cells = [(q.name, q.title, q.usage, q.sparql) for q in QUESTIONS.values()]
        return tables.table(cells, name=str, question=str, parameters=str, sparql=str)

    @property
    def graph(self) -> "rdflib.Dataset":
        """The archive as a read-only rdflib dataset."""
        return self.folder.dataset()

    def network(self, **filters: Unpack[Filters]) -> "nx.MultiDiGraph[str]":
        """Who did what to whom, as a networkx graph, keyed by IRI."""
        from fourw_kg.network import network

        return network(self.stories(**filters))

    def pyvis(self, *, named: bool | None = None, **filters: Unpack[Filters]) -> "Network":
        """What may be published of the network, to restyle and show offline. `named` adds who was named together."""
        from fourw_kg.explorer.drawing import drawing, offline

        return offline(drawing(self._selection(filters).public(self.folder.stories()), named))

    def ties(self, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """The network's edges, weighted by how many moments give each."""
        from fourw_kg import tables

        return tables.edges(self.stories(**filters))

    def central(self, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """Who acts or is acted on most, and who stands between them."""
        from fourw_kg.mining.central import central

        return central(self.stories(**filters))

    def communities(self, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """Groups of participants who have more to do with each other than with the rest."""
        from fourw_kg.mining.communities import communities

        return communities(self.stories(**filters))

    def path_between(self, one: str, other: str, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """The shortest chain of participants from one to the other, with the moments along it."""
        from fourw_kg.mining.path import path

        return self._zoned(path(self.stories(**filters), one, other))

    def similar(self, moment: Moment | str, top: int = 10, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """The earlier moments most like this one. The filters say where to look."""
        from fourw_kg.mining.similar import similar

        return self._zoned(similar(self.folder.stories(), _typed(moment), self.moments(**filters), top))

    def follows(self, minutes: float = 10, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """What tends to be reported within some minutes after what."""
        from fourw_kg.mining.follows import follows

        return follows(self.stories(**filters), minutes)

    def compare(self, first: str, second: str, **filters: Unpack[Filters]) -> "pl.DataFrame":
        """How two stories or periods differ. Each is a story's name, or `SINCE..UNTIL` with either end optional."""
        from fourw_kg.mining.compare import compare, side

        stories = self.stories(**filters)
        return compare(*(side(name, self.folder.names(), self.timezone).apply(stories) for name in (first, second)))

    def export(
        self,
        out: StrPath,
        format: str | None = None,
        *,
        posts: "Posts | None" = None,
        table: str | None = None,
        **filters: Unpack[Filters],
    ) -> "Exported":
        """Write what may be published of the selection to a file. Without a format, its extension says which."""
        from fourw_kg.exports import export

        return export(self.folder, self._selection(filters), out, format, posts, table, self.timezone)

    def remove(self, *stories: str) -> None:
        """Delete the stories with these names, and their posts."""
        self.folder.remove(*stories)
        if (self.path / LIVE).is_dir():
            from fourw import journals

            for name in stories:
                journals.clear(self.folder, name)

    def _period(self, since: str | date | None, until: str | date | None) -> tuple[datetime | None, datetime | None]:
        return (
            parse_time(since, self.timezone) if since else None,
            parse_time(until, self.timezone, end=True) if until else None,
        )

    def _selection(self, filters: Filters) -> Selection:
        for name in sorted(filters.keys() - Filters.__optional_keys__):
            raise TypeError(f"{name!r} is not a filter. Use {', '.join(Filters.__annotations__)}.")
        _check_types(filters)
        since, until = self._period(filters.get("since"), filters.get("until"))
        selection = Selection(
            stories=_several(filters.get("story")),
            who=filters.get("who"),
            what=filters.get("what"),
            where=filters.get("where"),
            since=since,
            until=until,
            text=filters.get("text"),
            status=tuple(status.lower() for status in _several(filters.get("status"))),
            min_importance=filters.get("min_importance") or 0.0,
        )
        try:
            selection.check(self.folder.stories(selection.stories))
        except FourwError:  # It is no slip to ask one story about someone who is only in another.
            selection.check(self.folder.stories())
        return selection

    def _zoned(self, frame: "pl.DataFrame") -> "pl.DataFrame":
        from fourw_kg import tables

        return tables.in_zone(frame, self.timezone)


def _check_types(given: Mapping[str, object]) -> None:
    """Name the argument that is of the wrong kind, which would otherwise fail far from here."""
    for name, value in given.items():
        if value is None or name in ("since", "until"):
            continue
        if name == "min_importance":
            wanted, fits = "a number from 0 to 1", isinstance(value, Real)
        elif name in ("story", "status"):
            wanted = "a name, or a list of names"
            fits = isinstance(value, Collection) and all(isinstance(item, str) for item in value)
        else:
            wanted, fits = "one piece of text", isinstance(value, str)
        if not fits:
            raise TypeError(f"{name} takes {wanted}, and not this {type(value).__name__}.")


def _several(given: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def _typed(value: object) -> str:
    """A parameter as a user would type it."""
    return value.iri if isinstance(value, Moment) else str(value)
