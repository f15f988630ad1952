"""What a watch has shown so far, and how that differs from one check to the next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Literal

from fourw_kg.publishing import published
from fourw_ontology.iris import fold
from fourw_ontology.story import Story
from fourw_tracking.moments.rush.happening import SETTLE
from fourw_tracking.names.spans import alike

Kind = Literal["new", "changed", "settled", "withdrawn"]
_LINKS = 3


@dataclass(frozen=True, slots=True)
class Item:
    """A moment as it is announced. `begin` is in seconds since 1970."""

    id: str  # This stays the same, whereas the IRI may change until the moment settles.
    iri: str
    begin: float
    headline: str
    status: str
    action: str | None
    agent: str | None  # A name.
    importance: float
    confidence: float
    post_count: int
    links: list[str]  # To the posts that its summary quotes.
    posts: list[str] = field(default_factory=list)  # The keys of its evidence.


Letter = tuple[Kind, Item]  # An update that waits to be sent.


@dataclass(frozen=True, slots=True)
class Update:
    """News of one moment. A moment that is put down to someone else is withdrawn, and comes again as new."""

    kind: Kind
    item: Item
    time: float  # Of the check that found it, on the posts' clock.


def as_saved(items: Mapping[str, Item]) -> list[dict[str, Any]]:
    """For the journal, which needs no links to tell what has changed."""
    return [asdict(item) | {"links": []} for item in items.values()]


def items_from(saved: list[dict[str, Any]]) -> dict[str, Item]:
    return {each["id"]: Item(**each) for each in saved}


def as_sent(item: Item) -> dict[str, Any]:
    return asdict(item) | {"begin": datetime.fromtimestamp(item.begin, UTC).isoformat()}


def letters_as_saved(told: Mapping[str, Item], outbox: Iterable[Letter]) -> dict[str, Any]:
    return {"told": as_saved(told), "outbox": [{"event": kind, "moment": as_sent(item)} for kind, item in outbox]}


def letters_from(saved: list[dict[str, Any]]) -> list[Letter]:
    begins = (datetime.fromisoformat(each["moment"]["begin"]).timestamp() for each in saved)
    return [(each["event"], Item(**each["moment"] | {"begin": at})) for each, at in zip(saved, begins, strict=True)]


def items_of(story: Story, before: Mapping[str, Item], window: int, time: float) -> dict[str, Item]:
    """The story's moments at this time, each under the id of the earlier item that it is, if any."""
    names = {participant.iri: participant.name for participant in story.participants}
    # Items go to webhooks. Held and retracted ones do not, and are for the journalist to read whole.
    public = {moment.iri: moment for moment in published(story).moments if moment.status != "retracted"}
    items = [
        Item(
            id=f"{moment.iri}#{time:.0f}",
            iri=moment.iri,
            begin=moment.begin.timestamp(),
            headline=shown.headline,
            status=moment.status,
            action=moment.action.notation if moment.action else None,
            agent=names[moment.agent] if moment.agent else None,
            importance=moment.importance,
            confidence=moment.confidence,
            post_count=moment.post_count,
            links=[post.link for post in shown.evidence if post.link and post.key in moment.quoted][:_LINKS],
            posts=[post.key for post in moment.evidence],
        )
        for moment in story.moments
        for shown in [public.get(moment.iri, moment)]
    ]
    reach = SETTLE * window
    near = defaultdict(list)
    for old in before.values():
        for step in (-1, 0, 1):
            near[old.action, old.begin // reach + step].append(old)
    pairs = sorted(
        (apart, old.headline != new.headline, old.id, place)
        for place, new in enumerate(items)
        for old in near[new.action, new.begin // reach]
        if (apart := abs(old.begin - new.begin)) <= reach and _may_be_one(old.agent, new.agent)
    )
    ids: dict[int, str] = {}
    taken = set()
    for _, _, id, place in pairs:
        if place not in ids and id not in taken:
            ids[place] = id
            taken.add(id)
    items = [replace(item, id=ids.get(place, item.id)) for place, item in enumerate(items)]
    return {item.id: item for item in items}


def _may_be_one(first: str | None, second: str | None) -> bool:
    """A name fills out as more posts come.

    >>> _may_be_one("Duarte", "Inês Duarte"), _may_be_one("Rui Duarte", "Inês Duarte")
    (True, False)
    """
    short, long = sorted((fold(name or "").split() for name in (first, second)), key=len)
    return all(any(word == other or alike(word, other) for other in long) for word in short)


def differences(before: Mapping[str, Item], after: Mapping[str, Item], time: float) -> Iterator[Update]:
    """What a reader must be told. Counts that grow, and the wording of untyped talk, are no news."""
    yield from (Update("withdrawn", item, time) for id, item in before.items() if id not in after)
    for id, item in after.items():
        if not (old := before.get(id)):
            yield Update("new", item, time)
        elif old.status == "provisional" and item.status == "reported":
            yield Update("settled", item, time)
        elif old.status != item.status or (item.action and old.headline != item.headline):
            yield Update("changed", item, time)
