"""The JSON routes for stories, moments, participants and the network."""

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request

from fourw_api import models
from fourw_api.models import MomentItem, Page, ParticipantItem, StoryItem, values
from fourw_kg.archive import Folder
from fourw_kg.names import everyone
from fourw_kg.network import network as network_of
from fourw_kg.particulars import particulars
from fourw_kg.roles import roles
from fourw_kg.selection import Selection
from fourw_kg.times import parse_time, zone
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import iri
from fourw_ontology.moment import Moment, Status
from fourw_ontology.story import Story

Record = TypeVar("Record")
Item = TypeVar("Item")
Limit = Annotated[int, Query(ge=1, le=1000, description="The most items to give.")]
Offset = Annotated[int, Query(ge=0, description="How many items to skip.")]
_TIME = "ISO 8601, such as 2026-06-14 or 2026-06-14T21:30."


async def _selection(
    request: Request,
    story: Annotated[tuple[str, ...], Query(description="A story's name. Repeat it for several.")] = (),
    who: Annotated[str, Query(description="The name, alias or IRI of someone who acted or was named.")] = "",
    what: Annotated[str, Query(description="An action's notation or label, or a concept.")] = "",
    where: Annotated[str, Query(description="A place, or a region that contains it.")] = "",
    since: Annotated[str, Query(description=f"First reported at or after this. {_TIME}")] = "",
    until: Annotated[str, Query(description=f"First reported at or before this. {_TIME}")] = "",
    timezone: Annotated[str, Query(description="The zone of times that give no offset.")] = "UTC",
    text: Annotated[str, Query(max_length=1000, description="Words in the headline, summary or evidence.")] = "",
    status: Annotated[tuple[Status, ...], Query(description="Repeat it for several.")] = (),
    min_importance: Annotated[float, Query(ge=0, le=1)] = 0,
) -> Selection:
    filters = [*signature(_selection).parameters][1:]
    for name in request.query_params.keys() - {*filters, "limit", "offset", "token"}:  # It would select everything.
        raise FourwError(f"{name!r} is not a filter. Use {', '.join(filters)}.")
    named = zone(timezone).key
    first = parse_time(since, named) if since else None
    last = parse_time(until, named, end=True) if until else None
    return Selection(
        stories=story,
        who=who,
        what=what,
        where=where,
        since=first,
        until=last,
        text=text,
        status=status,
        min_importance=min_importance,
    )


Selected = Annotated[Selection, Depends(_selection)]


def router(folder: Folder) -> APIRouter:
    routes = APIRouter(prefix="/api", tags=["Records"], responses=models.FAILURES)

    def load(selection: Selection | None = None) -> list[Story]:
        try:
            stories = folder.stories()
        except FourwError as error:
            raise HTTPException(503, str(error)) from error
        if selection is None:
            return stories
        selection.check(stories)
        return selection.apply(stories)

    @routes.get("/stories")
    def stories(limit: Limit = 100, offset: Offset = 0) -> Page[StoryItem]:
        """The stories, earliest first."""
        return _page(load(), limit, offset, _story)

    @routes.get("/stories/{name:path}")
    def story(name: str) -> StoryItem:
        """One story."""
        for found in load():
            if found.name == name:
                return _story(found)
        raise HTTPException(404, f"No story is called {name!r}. See /api/stories.")

    @routes.get("/moments")
    def moments(selection: Selected, limit: Limit = 100, offset: Offset = 0) -> Page[MomentItem]:
        """The moments that pass every filter, in the order first reported, with their evidence."""
        found = [(moment, story) for story in load(selection) for moment in story.moments]
        return _page(sorted(found, key=lambda pair: pair[0].begin), limit, offset, lambda pair: _moment(*pair))

    @routes.get("/participants")
    def participants(selection: Selected, limit: Limit = 100, offset: Offset = 0) -> Page[ParticipantItem]:
        """Each story's participants by rank. With a filter, only those of the moments that pass it."""
        found = [(participant, story.name) for story in load(selection) for participant in story.participants]
        return _page(found, limit, offset, lambda pair: ParticipantItem(**values(pair[0]), story=pair[1]))

    @routes.get("/network")
    def network(selection: Selected) -> models.Network:
        """Who did what to whom in the moments that pass every filter."""
        graph = network_of(load(selection))
        nodes = [models.Node(iri=node, **data) for node, data in graph.nodes(data=True)]
        edges = [models.Edge(source=source, target=target, **data) for source, target, data in graph.edges(data=True)]
        return models.Network(nodes=nodes, edges=edges)

    return routes


def _page(found: Sequence[Record], limit: int, offset: int, item: Callable[[Record], Item]) -> Page[Item]:
    end = offset + limit
    return Page(total=len(found), next_offset=end if end < len(found) else None, items=[*map(item, found[offset:end])])


def _story(story: Story) -> StoryItem:
    counts = {"moment_count": len(story.moments), "participant_count": len(story.participants)}
    return StoryItem.model_validate({"iri": iri("story", story.name), **values(story), **counts})


def _moment(moment: Moment, story: Story) -> MomentItem:
    people = everyone([story])
    names = {who: people[who].name for who in (*roles(moment), moment.inherited_place) if who}
    return MomentItem(**values(moment), **values(particulars(moment)), story=story.name, names=names)
