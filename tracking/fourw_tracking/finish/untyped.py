"""Turn the topics that no happening explains into untyped moments, so that the unexpected is kept."""

from dataclasses import replace
from math import log

from fourw_ontology.moment import Moment
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.headlines import talk_of
from fourw_tracking.finish.topics import Topic
from fourw_tracking.summaries.summary import summarise

FACTUAL = 0.6


def untyped_moments(topics: list[Topic], drafter: Drafter, loudest: int) -> list[Moment]:
    """`loudest` is the most posts that a typed moment has, against which importance is measured."""
    judge, roster = drafter.judge, drafter.roster
    backings = [topic.backing() for topic in topics]
    loudest = max([loudest, 2, *(len(backing.named) for backing in backings)])
    moments = []
    for topic, backing in zip(topics, backings, strict=True):
        factual = {s.speaker for s in backing.sample if judge.score(s.post.text, s.line, s.asserted) >= FACTUAL}
        if not drafter.choices.plain and len(factual) < 2:
            continue
        moment = drafter.draft(backing.first, backing, topic, summarise(backing.sample, topic.keywords, judge))
        names = [
            roster.short_name(who) for who, share in drafter.shares(backing) if share >= 0.3 and who not in roster.sides
        ]
        moments.append(
            replace(
                moment,
                headline=talk_of(names[:2], [keyword.word for keyword in moment.keywords]),
                confidence=round(len(factual) / (len(factual) + 5), 2),
                importance=round(0.7 * (log(moment.post_count) / log(loudest)) ** 2, 2),
            )
        )
    return moments
