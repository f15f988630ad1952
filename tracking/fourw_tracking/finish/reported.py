"""Turn the findings of a slow story, or of the user's sources, into moments that are worded as reports."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from math import log

from msgspec import structs

from fourw_ontology.moment import Detail, Moment
from fourw_ontology.participant import Participant
from fourw_tracking.bursts.seer.detector import term_key
from fourw_tracking.bursts.topics import Topic
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.moments.headlines import can_fill, filled
from fourw_tracking.moments.recent import Backing
from fourw_tracking.moments.summarise.summary import Summary, quotation
from fourw_tracking.reports.disputes import Denials
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.groups import OPENING, Group
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.reports.reporter import CITED, QUOTING, bound_of
from fourw_tracking.reports.screen import Screen

CANDIDATES = 30
MOST_DENIALS = 5


class Reports:
    """`places` has the participant for each place that the findings name."""

    def __init__(self, drafter: Drafter, screen: Screen, denials: Denials, places: Mapping[str, Participant]) -> None:
        self.drafter, self.screen, self.denials, self.places = drafter, screen, denials, places
        self.people, choices = drafter.roster.participants, drafter.choices
        self.concepts = {
            concept.name: {key for term in concept.terms for key in term_key(term, choices.language)}
            for concept in choices.domain.concepts
        }

    def moments(self, found: list[Finding], settled: float) -> list[Moment]:
        """Their IRIs are only their places in the list. A report that began after `settled` is provisional."""
        iris = {finding.group: f"report {place}" for place, finding in enumerate(found)}
        loudest = max((finding.group.voices for finding in found), default=0)
        return [
            replace(
                self._moment(finding, loudest, finding.group.begin <= settled),
                iri=iris[finding.group],
                revises=iris[finding.revises.group] if finding.revises else None,
            )
            for finding in found
        ]

    def _moment(self, found: Finding, loudest: int, is_settled: bool) -> Moment:
        group, drafter = found.group, self.drafter
        best = list(dict.fromkeys(statement.text for statement in found.typical))[:CANDIDATES]
        sampled = sorted({group.texts[0], *best}, key=lambda text: text.row)
        # The summary quotes the post that the headline is worded from, so that a reader can check one by the other.
        sample = [structs.replace(text.seen, is_report=text is best[0]) for text in sampled]
        texts = {*group.texts, *(statement.text for statement in group.echoes if not statement.text.is_sensitive)}
        named = {text.row: text.seen.spots for text in group.texts}
        authors = {author for text in texts for author in text.authors}
        backing = Backing(group.begin, max(text.last for text in texts), named, authors, sample, is_settled)
        spelt = {stem: word for statement in reversed(found.typical) for stem, word in statement.stems.items()}
        drafter.words = {stem: word for stem, word in spelt.items() if not drafter.judge.profanity.search(word)}
        concepts = {
            name for name, terms in self.concepts.items() if len(terms.intersection(group.core)) >= min(2, len(terms))
        }
        # A concept's name is shown beside whoever is named, so it must bring in no harm that the posts do not speak of.
        harms = lexicon().harm_stems.difference(group.core)
        concepts = {name for name in concepts if harms.isdisjoint(lexicon().stems(name.split()))}
        topic = Topic(group.begin, concepts, {stem: group.shares[stem] for stem in group.core})
        moment = drafter.draft(group.begin, backing, topic, self._added(drafter.summary(sample, topic), found))
        details = self._details(found)
        weight = log(1 + group.voices) / log(2 + loudest)
        moment = replace(
            moment,
            headline=self._headline(found, {detail.name: str(detail.value) for detail in details}),
            action=found.action,
            # A crowd's word makes nobody a wrongdoer, even in a moment that only the journalist sees.
            agent=self.people[found.agent].iri if found.agent and not self._is_accused(found) else None,
            patient=self.people[found.patient].iri if found.patient else None,
            details=details,
            places=tuple(dict.fromkeys(self.places[name].iri for name in found.places)),
            post_count=sum(text.posts for text in texts),
            confidence=round(group.voices / (group.voices + 3), 2),
            importance=round(0.5 * weight + 0.5 * (group.rule.importance if group.rule else 0.4), 2),
        )
        moment = self._disputed(moment, found, [spelt[stem] for stem in found.typical[0].vector if stem in group.core])
        return replace(moment, status="held") if found.is_held else moment

    def _added(self, summary: Summary, found: Finding) -> Summary:
        """Also quote the posts of the repeats that add a detail."""
        judge, quoted = self.drafter.judge, [seen.post for seen in summary.quoted]
        posts = (statement.text.seen for statement in found.additions)
        added = [seen for seen in posts if seen.post not in quoted and judge.is_decent(seen.post.text)]
        evidence = sorted({*summary.evidence, *(seen.post for seen in added)}, key=lambda post: (post.time, post.key))
        soon = found.group.begin + OPENING * self.drafter.choices.window
        also = (f"{'Also' if s.post.time.timestamp() <= soon else 'Later'}: {quotation(s, judge)}" for s in added)
        return Summary(" ".join([summary.text, *also]), (*summary.quoted, *added), tuple(evidence))

    def _is_accused(self, found: Finding) -> bool:
        best = found.typical[0]
        return found.is_held and found.agent in self.screen.named(best.body)

    def _details(self, found: Finding) -> tuple[Detail, ...]:
        details = [Detail(name, value) for name, value in found.details.items()]
        if listed := found.typical[0].text.source:
            details.append(Detail("source", listed))
        elif isinstance(found.source, str):
            details.append(
                Detail("source", found.source.upper() if len(found.source) <= 3 else found.source.capitalize())
            )
        elif found.source and found.source != found.agent:
            details.append(Detail("source", self.people[found.source].name, self.people[found.source].iri))
        return tuple(sorted(details, key=lambda detail: detail.name))

    def _headline(self, found: Finding, values: dict[str, str]) -> str:
        """The domain's wording, after the posts' source or hedge."""
        rule, roles = found.group.rule, {"agent": found.agent, "patient": found.patient}
        values |= {role: self.people[who].name for role, who in roles.items() if who}
        template = rule.headline if rule and rule.action == found.action else "{gist}"
        values |= {"gist": found.gist, "label": found.action.label if found.action else ""}
        values |= {
            name: f"{bound_of(n, found.group)} {n:,}".strip() for name, n in found.details.items() if isinstance(n, int)
        }
        best = found.typical[0].sentence
        has_speaker = template.endswith(QUOTING) and not best.cited  # Its words already say who spoke.
        if has_speaker or not can_fill(template, values) or (found.is_aside and not (found.agent or found.patient)):
            template = "{gist}"
        words = with_hedge(filled(template, values), found.group)
        if template.endswith(QUOTING) and not found.group.is_sourced:
            return words
        if source := values.get("source"):
            verb = "say" if source.lower() in lexicon().plural_sources else "says"
            return f"{source} {verb}{', unconfirmed' * (found.is_hedged and not is_hedged(words))}: {words}"
        return f"{'Unconfirmed' if found.is_hedged else 'Reported'}: {words}"

    def _disputed(self, moment: Moment, found: Finding, telling: list[str]) -> Moment:
        denials = self.denials.of(found.group, telling)
        if not denials:
            return moment
        judge = self.drafter.judge
        shown = [seen for seen in denials if found.is_held or not self.screen.is_sensitive(seen.line)]
        shown.sort(key=lambda seen: not judge.is_decent(seen.post.text))
        posts = [seen.post for seen in shown[:MOST_DENIALS]]
        voices = found.group.voices
        return replace(
            moment,
            status="disputed",
            evidence=tuple(sorted({*moment.evidence, *posts}, key=lambda post: (post.time, post.key))),
            denials=tuple(sorted(post.key for post in posts)),
            confidence=round(moment.confidence * voices / (voices + len(denials)), 2),
        )


def with_hedge(words: str, group: Group) -> str:
    """Put back the hedge that the posts have before the word after a figure, as in "5 feared dead"."""
    if (counted := re.search(r"\d (\w+)", words)) and not is_hedged(words):
        before = re.compile(rf" (\w+)  {counted[1]} ")
        found = Counter(word for s in group.statements for word in before.findall(s.body)[:1] if is_hedged(word))
        if found.total() >= CITED * len(group.statements):
            return f"{words[: counted.start(1)]}{found.most_common(1)[0][0]} {words[counted.start(1) :]}"
    return words


def is_hedged(words: str) -> bool:
    return bool(lexicon().find("hedges", f" {'  '.join(words.lower().split())} "))
