"""Turn the topics that no happening explains into untyped moments, so that the unexpected is kept."""

from dataclasses import replace
from math import log

from fourw_ontology.moment import Moment
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.headlines import talk_of
from fourw_tracking.finish.incidents import Incident


def untyped_moments(incidents: list[Incident], drafter: Drafter, loudest: int) -> list[Moment]:
    """`loudest` is the most posts that a typed moment has, against which importance is measured."""
    roster = drafter.roster
    loudest = max([loudest, 2, *(len(incident.backing.named) for incident in incidents)])
    moments = []
    for topic, backing, posts, voices in incidents:
        moment = drafter.draft(posts[0].post.time.timestamp(), backing, topic, drafter.summary(posts, topic))
        shares = drafter.shares(backing)
        names = [roster.short_name(who) for who, share in shares if share >= 0.3 and who not in roster.sides]
        moments.append(
            replace(
                moment,
                headline=talk_of(names[:2], [keyword.word for keyword in moment.keywords], [w for w, _ in shares]),
                confidence=round(voices / (voices + 4), 2),
                importance=round(0.7 * (log(moment.post_count) / log(loudest)) ** 2, 2),
            )
        )
    return moments
