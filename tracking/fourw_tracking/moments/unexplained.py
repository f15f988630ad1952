"""Turn the large bursts that no moment explains into untyped moments, so that nothing loud is dropped in silence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log

from fourw_ontology.headlines import filled, literal
from fourw_ontology.iris import fold
from fourw_ontology.moment import Moment
from fourw_tracking.bursts.topics import Topic
from fourw_tracking.moments.drafts import Drafter
from fourw_tracking.moments.support import confidence

LEAST_POSTS = 50
LARGE = 1 / 3  # Of the posts of the story's loudest moment.
CLEAR = 3  # Windows within which a moment may be what a burst is about.


def unexplained_moments(topics: list[Topic], told: Sequence[Moment], drafter: Drafter) -> list[Moment]:
    """With `plain`, every topic is a moment, as in the published detectors."""
    backings = {topic: topic.backing() for topic in topics}
    loudest = max([2, *(moment.post_count for moment in told), *(len(each.named) for each in backings.values())])
    moments = []
    for topic, backing in backings.items():
        is_apart = all(abs(topic.detected - each.begin.timestamp()) > CLEAR * drafter.choices.window for each in told)
        if drafter.choices.plain or (is_apart and len(backing.named) >= max(LEAST_POSTS, LARGE * loudest)):
            summary, reason = drafter.screened_summary(backing.sample, topic)
            moment = drafter.draft(backing.sample[0].post.time.timestamp(), backing, topic, summary, reason)
            roster, named = drafter.roster, {mention.participant for mention in moment.mentions if mention.share > 0.3}
            counts = roster.count(Counter(seen.spans for seen in summary.quoted))
            people = [who for who, one in roster.participants.items() if one.iri in named and who in counts]
            names = [roster.short_name(who) for who in people if who not in roster.sides][:2]
            words = [k.word for k in moment.keywords if not any(fold(k.word) in w for w in (*people, *roster.sides))]
            # It says what was talked about, and not that anything happened.
            template = "Talk of [{named}: ]" + literal(", ".join(words[:3]) or "the story" * (not names))
            moments.append(
                replace(
                    moment,
                    headline=filled(template, {"named": " and ".join(names)} if names else {}),
                    template=template,
                    confidence=confidence(len({seen.speaker for seen in backing.sample}), needed=6, agreement=0.5),
                    importance=round(0.7 * (log(moment.post_count) / log(loudest)) ** 2, 2),
                )
            )
    return moments
