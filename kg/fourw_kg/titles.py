"""A readable title for a story that is only named after its file."""

import re
from collections import Counter
from dataclasses import replace

from fourw_kg.names import everyone
from fourw_ontology.story import Story

FILE_AND_DAY = re.compile(r"(.*)-(\d{4}-\d\d-\d\d)(?:-\d+)?")


def titled(story: Story) -> Story:
    """It is worded only from moments that may be published, as it goes wherever the story does."""
    if story.title or not FILE_AND_DAY.fullmatch(story.name):
        return story
    moments = [moment for moment in story.moments if moment.status not in ("held", "retracted")]
    people = everyone([story])
    scored = [moment.headline for moment in moments if any(detail.name == "score" for detail in moment.details)]
    sides = [who.name for who in story.participants if who.kind == "organisation"][:2]
    for headline in scored:  # Which gives the sides in the order of the score.
        if len(sides) == 2 and all(side in headline for side in sides):
            return replace(story, title=" v ".join(sorted(sides, key=headline.find)))
    places = Counter(people[place].name for moment in moments for place in moment.places).most_common(1)
    actors = Counter(people[who].name for m in moments for who in (m.agent, m.patient) if who and who not in m.places)
    leading = " and ".join([name for name, _ in actors.most_common(3) if name not in dict(places)][:2])
    title = ": ".join(filter(None, [*dict(places), leading]))
    return replace(story, title=title[:1].upper() + title[1:])
