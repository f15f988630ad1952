"""Stories as tracking would hand them to DEPICT."""

from datetime import UTC, datetime

import polars as pl

from fourw_ontology.iris import participant_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_ontology.post import Post
from fourw_ontology.story import Run, Story
from fourw_understanding.domain_file import domain_text, read_domain
from tests.depict.world import SPOTTED, TEXTS

DAY = datetime(2031, 6, 20, 18, tzinfo=UTC)
FOOTBALL = read_domain(domain_text("football"))


def sample(texts=TEXTS, day=DAY):
    return pl.DataFrame(
        {"time": [day] * len(texts), "text": list(texts)}, {"time": pl.Datetime("us", "UTC"), "text": pl.String}
    )


def iri(name):
    return participant_iri(name, "story", "domain")


def spotted(names=SPOTTED):
    return [
        Participant(iri(name), name, kind, post_count=100 - rank, rank=rank)
        for rank, (name, kind) in enumerate(names, 1)
    ]


def moment(*texts, headline="Something", **more):
    evidence = tuple(Post(f"post:{number}", DAY, text) for number, text in enumerate(texts))
    return Moment("urn:fourw:moment:story:1", DAY, DAY, headline, "", evidence, (), 0.5, 0.5, len(texts), **more)


def story(names=SPOTTED, *moments):
    return Story("story", "domain", DAY, DAY, 100, Run("0", DAY), moments, tuple(spotted(names)))


def by_name(story):
    return {participant.name: participant for participant in story.participants}
