"""Stories as the JSON that the page reads. Times are milliseconds since 1970, and references are list positions."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from fourw_kg.explorer.document import Data
from fourw_kg.explorer.volume import Volume
from fourw_kg.roles import roles
from fourw_ontology.iris import iri
from fourw_ontology.moment import KEY_IMPORTANCE, Moment
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story


def story_data(stories: Sequence[Story], volumes: Sequence[Volume]) -> Data:
    """The stories, their participants, their moments in time order, and the network."""
    from fourw_kg.explorer.drawing import for_page

    appearances: dict[str, list[Participant]] = {}
    for story in stories:
        for participant in story.participants:
            appearances.setdefault(participant.iri, []).append(participant)
    people = {who: number for number, who in enumerate(appearances)}
    moments = sorted(
        ((moment, number) for number, story in enumerate(stories) for moment in story.moments),
        key=lambda pair: pair[0].begin,
    )
    numbers = {moment.iri: number for number, (moment, _) in enumerate(moments)}
    made = _corrections(stories)
    return {
        "keyImportance": KEY_IMPORTANCE,
        "stories": [_story(story, volume, people) for story, volume in zip(stories, volumes, strict=True)],
        "participants": [
            _participant(seen, people) | {"corrections": made.get(who, [])} for who, seen in appearances.items()
        ],
        "moments": [
            _moment(moment, story, people, numbers) | {"corrections": made.get(moment.iri, [])}
            for moment, story in moments
        ],
        "network": for_page(stories, numbers),
    }


def _milliseconds(time: datetime) -> int:
    return round(time.timestamp() * 1_000_000) // 1000


def _corrections(stories: Sequence[Story]) -> dict[str, list[Data]]:
    """By target. One that was made in several stories is given once."""
    made: dict[str, list[Data]] = {}
    for (_, target), one in sorted({(c.number, c.target or ""): c for s in stories for c in s.corrections}.items()):
        shown = {"kind": one.kind, "summary": one.summary, "note": one.note, "time": _milliseconds(one.time)}
        made.setdefault(target, []).append(shown)
    return made


def _story(story: Story, volume: Volume, people: Mapping[str, int]) -> Data:
    return {
        "iri": iri("story", story.name),
        "name": story.name,
        "title": story.title or story.name,
        "participants": [people[participant.iri] for participant in story.participants],
        "domain": story.domain,
        "begin": _milliseconds(volume.begin),
        "end": _milliseconds(volume.end),
        "postCount": sum(volume.counts),
        "notes": story.notes,
        "version": story.run.version,
        "built": _milliseconds(story.run.time),
        "inputs": [source.name for source in story.run.inputs],
        "volume": {"step": volume.step * 1000, "gaps": volume.gaps, "counts": volume.counts},
    }


def _participant(appearances: list[Participant], people: Mapping[str, int]) -> Data:
    """One profile from all the stories: a later story may know less than an earlier one."""
    name = appearances[0].name
    attributes = {(found.name, found.value): found for seen in appearances for found in seen.attributes}
    return {
        "iri": appearances[0].iri,
        "name": name,
        "kind": appearances[-1].kind,
        "aliases": list(dict.fromkeys(alias for seen in appearances for alias in seen.aliases if alias != name)),
        "article": next((seen.article for seen in appearances if seen.article), None),
        "wikidata": next((seen.wikidata for seen in appearances if seen.wikidata), None),
        "coordinates": next((seen.coordinates for seen in appearances if seen.coordinates), None),
        "within": {region.iri: region.name for seen in appearances for region in seen.within},
        "attributes": [
            {
                "name": found.name,
                "value": found.value,
                "participant": people.get(found.participant or ""),
                "source": found.source,
                "retrieved": found.retrieved and found.retrieved.isoformat(),
            }
            for found in attributes.values()
        ],
    }


def _moment(moment: Moment, story: int, people: Mapping[str, int], numbers: Mapping[str, int]) -> Data:
    shares = {mention.participant: round(mention.share, 3) for mention in moment.mentions}
    return {
        "iri": moment.iri,
        "story": story,
        "begin": _milliseconds(moment.begin),
        "lastPosted": _milliseconds(moment.last_posted),
        "headline": moment.headline,
        "status": moment.status,
        "confidence": moment.confidence,
        "importance": moment.importance,
        "postCount": moment.post_count,
        "accountCount": moment.account_count,
        "action": moment.action and {"notation": moment.action.notation, "label": moment.action.label},
        "details": [(detail.name, detail.value) for detail in moment.details],
        "concepts": [concept.name for concept in moment.concepts],
        "roles": [(people[who], role, shares.get(who)) for who, role in roles(moment).items()],
        "places": [people[place] for place in moment.places],
        "venue": people.get(moment.inherited_place or ""),
        "leadsTo": [numbers[later] for later in moment.leads_to if later in numbers],
        "revises": numbers.get(moment.revises or ""),
        "incident": numbers.get(moment.incident or ""),
        "history": [
            {"time": _milliseconds(turn.time), "kind": turn.kind, "voices": turn.voices, "source": turn.source}
            for turn in moment.history
        ],
        "revisedElsewhere": moment.revised_elsewhere,
        "summary": moment.summary,
        "keywords": [keyword.word for keyword in moment.keywords],
        "posts": [
            {
                "time": _milliseconds(post.time),
                "author": post.author,
                "text": post.text,
                "link": post.link,
                "quoted": post.key in moment.quoted,
                "denies": post.key in moment.denials,
            }
            for post in moment.evidence
        ],
    }
