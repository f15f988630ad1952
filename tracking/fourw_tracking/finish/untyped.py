"""Turn the topics that no happening explains into untyped moments, so that the unexpected is kept."""

from collections import Counter
from dataclasses import replace
from math import log

from fourw_ontology.moment import Moment
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.incidents import Incident
from fourw_tracking.moments.headlines import talk_of
from fourw_tracking.moments.recent import Seen
from fourw_tracking.moments.rush.slots import agreed
from fourw_tracking.reports.deeds import Deed, deed_in
from fourw_tracking.reports.screen import HELD
from fourw_tracking.text.lines import words_in_line
from fourw_tracking.text.patterns import words_of


def untyped_moments(incidents: list[Incident], drafter: Drafter, loudest: int) -> list[Moment]:
    """`loudest` is the most posts that a typed moment has, against which importance is measured."""
    loudest = max([loudest, 2, *(len(incident.backing.named) for incident in incidents)])
    moments = []
    for topic, backing, posts, voices in incidents:
        is_held = sum(drafter.screen.is_sensitive(seen.line) for seen in posts) >= HELD * len(posts)
        summary = (drafter.summary if is_held else drafter.safe_summary)(posts, topic)
        moment = drafter.draft(backing.sample[0].post.time.timestamp(), backing, topic, summary)
        deed = None if is_held or drafter.choices.plain else deed_of(posts, drafter)
        moments.append(
            replace(
                moment,
                headline=headline(moment, backing.sample, drafter),
                status="held" if is_held else moment.status,
                action=deed.action if deed else None,
                agent=drafter.roster.participants[deed.agent].iri if deed else None,
                confidence=round(voices / (voices + 4), 2),
                importance=round(0.7 * (log(moment.post_count) / log(loudest)) ** 2, 2),
            )
        )
    return moments


def deed_of(posts: list[Seen], drafter: Drafter) -> Deed | None:
    """What most of the posts say that one participant did, in a verb that none of the domain's actions uses."""
    choices = drafter.choices
    deeds = [(seen.speaker, deed_in(seen.asserted, drafter.screen.people, choices.language)) for seen in posts]
    deed = agreed(deeds, 0.5)
    if not deed or deed.agent not in drafter.roster.participants:
        return None
    # The domain's own actions have been weighed already, and more strictly.
    return None if any(deed.action.notation in words_of(rule.says) for rule in choices.domain.rules) else deed


def headline(moment: Moment, posts: list[Seen], drafter: Drafter) -> str:
    """Name the people and words that the summary has and that the other posts share."""
    roster, quoted = drafter.roster, [seen for seen in posts if seen.post.key in moment.quoted]
    named, shared = (roster.count(Counter(seen.spots for seen in each)) for each in (quoted, posts))
    people = [who for who in sorted(named) if who in roster.participants and who not in roster.sides]
    names = [roster.short_name(who) for who in sorted(people, key=lambda who: -shared[who]) if shared[who] > 1]
    keywords, reports = [keyword.word for keyword in moment.keywords], drafter.judge.reports
    used = Counter(word for seen in posts for word in set(words_in_line(seen.line)))
    words = dict.fromkeys(word for seen in quoted for word in words_in_line(seen.line))
    telling = [word for word in words if (word in reports or word in keywords) and word.isalpha()]
    return talk_of(names[:2], sorted(telling, key=lambda word: -used[word]) or keywords, [*named, *roster.sides])
