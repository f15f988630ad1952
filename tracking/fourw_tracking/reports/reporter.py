"""Settle what a group reports, and on whose word, by a vote among its statements."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import dropwhile

from fourw_tracking.choices import Choices
from fourw_tracking.language import ENGLISH
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.deeds import deed_in
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import LEAST_VOICES, Sayings, is_backed
from fourw_tracking.reports.gist import gist, has_own_verb, main_verb, most_typical
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import People
from fourw_tracking.reports.statements import Statement
from fourw_tracking.reports.where import located, places_in
from fourw_tracking.summaries.quality import judge
from fourw_tracking.tokens import LINK, stem_ids

PLACED = 0.3  # The share of the voices that must give a place.
MANY = 8  # So many voices make a statement even if it has no verb that we know.
QUOTING = ": {gist}"  # How the headline ends of an action that passes on what its agent says.
CITED = 0.34  # The share of the voices that must cite a source, or hedge, for the headline to do so.


@dataclass
class Reporter:
    choices: Choices
    people: People
    said: Sayings
    weights: dict[int, float]

    def finding(self, group: Group) -> Finding | None:
        """None if the group's words make no statement, as a slogan's or a caption's do not."""
        typical = most_typical(group, self.weights)
        source = group.vote(lambda statement: [self.source(statement)], CITED)
        hedging = {s.speaker for s in group.statements if lexicon().find("hedges", plain(s.line))}
        found = Finding(group, typical, source, len(hedging) >= CITED * group.voices, self.places(group))
        self._type(found)
        # The headline puts one statement's words in someone's mouth, so that statement must do so too.
        typical.sort(key=lambda statement: self._lacks(statement, found))
        best = typical[0]
        if not group.rule and (verb := main_verb(best)):  # It was first reported when someone first used the verb.
            group.keep(list(dropwhile(lambda statement: verb not in statement.stems, group.statements)))
            kept = set(group.statements)
            found.typical = [statement for statement in typical if statement in kept]
        found.gist, found.is_aside = gist(best, group, self.choices.language, self.capitals), self.is_aside(group)
        # Posts cut a quotation at different words, so it is the typical one's, and not a vote's.
        for report in self.said[best] if best.sentence.is_quotation else ():
            quoted = {name: value for name, value in report.details.items() if value == best.sentence.body}
            found.details |= quoted if report.rule.action == found.action else {}
        found.named = self.people.in_line(best.line)
        people = (who for who in found.named if self.people.kind(who) == "person")
        found.people = {who for who in people if group.most(partial(self._names, who))}
        found.sites = {who for who in found.named if self.people.kind(who) == "place"}
        if found.group.rule and found.group.rule.headline.endswith(QUOTING):
            found.places = []  # The places that someone speaks of are not where they spoke.
        if self.is_stray(group) or not is_backed(group):
            return None
        if best.sentence.is_quotation and not (found.agent or source or group.is_sourced):
            return None  # A quotation is news only if we know whose it is.
        return found if found.action or group.is_sourced or self.is_news(found) else None

    def _cites_person(self, statement: Statement) -> bool:
        return any(self.people.kind(who) == "person" for who in self.people.in_line(statement.cited))

    def _names(self, who: Words, statement: Statement) -> bool:
        return who in self.people.in_line(statement.body)

    def _lacks(self, statement: Statement, found: Finding) -> tuple[bool, ...]:
        """What makes a statement unfit to word the headline, the worst first."""
        reports = self.said[statement]
        return (
            not statement.text.is_sourced,
            found.source is not None and self.source(statement) != found.source,
            bool(found.agent) and all(report.agent != found.agent for report in reports),
            bool(found.action) and all(report.rule.action != found.action for report in reports),
            statement.sentence.is_quotation and found.group.quoting < 2,
            has_own_verb(statement, found.group),
            not judge(self.choices.domain, self.choices.language).is_decent(statement.text.seen.post.text),
        )

    def is_news(self, found: Finding) -> bool:
        """What no action covers must be a whole statement, and be passed on as news is or tell of a named deed."""
        words, group, best = lexicon(), found.group, found.typical[0]
        has_verb = self.choices.language.code != ENGLISH or words.has_verb(best.words[1:])
        has_verb |= len(best.stems) >= 5 and not words.timely.isdisjoint(best.words[1:])
        is_whole = len(best.stems) >= 3 and (
            has_verb or (group.voices >= MANY and sum(map(str.isalpha, best.stems.values())) >= 6)
        )
        is_passed_on = group.most(lambda s: s.sentence.cited or re.search(LINK, s.text.seen.post.text))
        shared = (word for stem, word in best.stems.items() if stem in group.core)
        is_told = words.has_verb(
            word for word in shared if words.verbs.get(word) not in words.light_verbs
        ) or group.most(lambda s: re.search(r" \d", s.body))
        is_speech = group.most(lambda s: s.sentence.is_quotation or self._cites_person(s), CITED)
        if has_own_verb(best, group) or (is_speech and not found.source):
            return False  # The posts do not agree on what was done, or on whose words these are.
        is_expected = not self.expected.isdisjoint(group.core) or group.most(lambda s: s.sentence.cited) or found.people
        is_whole &= bool(is_expected) or group.voices > LEAST_VOICES
        return is_whole and len(group.core) >= 2 and (is_passed_on or is_told or group.voices >= 2 * MANY)

    def is_stray(self, group: Group) -> bool:
        """Whether a few posts on another story got in by a shared word: they have none of this one's main names."""
        if not self.is_focused or group.voices >= MANY or group.is_sourced:
            return False
        if group.figure is not None and self.is_aside(group):
            return True
        names = (who for statement in group.statements for who in self.people.in_line(statement.body))
        is_foreign = any(self.people.uses[who] <= 2 * len(group.statements) for who in names)
        return (is_foreign or self.is_aside(group)) and not group.most(self._has_main_name, 0.2)

    def _has_main_name(self, statement: Statement) -> bool:
        return any(name in statement.text.seen.line.lower() for name in self.leading)

    @cached_property
    def expected(self) -> set[int]:
        """The stems of the domain's concepts. What has none of them is the catch-all stream's, and needs more."""
        domain = self.choices.domain
        terms = [*domain.signs, *(term for concept in domain.concepts for term in concept.terms)]
        return {lexicon().alike.get(stem, stem) for stem in stem_ids(terms, self.choices.language)}

    @cached_property
    def leading(self) -> list[str]:
        return [who[-1] for who, _ in self.people.uses.most_common(3)]

    @cached_property
    def is_focused(self) -> bool:
        """Whether the story is of one place, and most of its posts have one of its three leading names."""
        return self.choices.domain.cast.one_place and Group(list(self.said)).most(self._has_main_name, 0.6)

    def is_aside(self, group: Group) -> bool:
        """Whether most statements put it somewhere that the story otherwise hardly names."""
        if len(self.said) < 100:
            return False  # Too short a story to have a usual place.
        rare = len(self.said) / 100 + len(group.statements)
        return group.most(lambda s: (at := located(s)) and all(self.uses[plain(p).split()[0]] <= rare for p in at), 0.4)

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(word for statement in self.said for word in statement.words)

    def _type(self, found: Finding) -> None:
        group, rule = found.group, found.group.rule
        if rule:
            own = {s: report for s in group.statements for report in self.said[s] if report.rule is rule}
            agent = group.vote(lambda s: [own[s].agent] if s in own else [], 0.25)
            if agent or rule.agent != "required":
                found.action, found.agent = rule.action, agent
                found.patient = group.vote(lambda s: [own[s].patient] if s in own else [], 0.25)
                for slot in rule.slots:
                    value = group.vote(lambda s, slot=slot: [own[s].details.get(slot)] if s in own else [], 0.15)  # type: ignore[misc]
                    found.details |= {slot: value} if value is not None else {}
                return
        if deed := group.vote(lambda s: [deed_in(s.body, self.people, self.choices.language)], 0.4):
            found.agent, found.action = deed
        elif isinstance(found.source, tuple):
            quoting = (rule for rule in self.choices.domain.rules if rule.headline.endswith(QUOTING))
            group.rule = next(quoting, None)
            found.action, found.agent = (group.rule.action, found.source) if group.rule else (None, None)

    def source(self, statement: Statement) -> Words | str | None:
        """Whom a statement cites: a person, or else an office such as the police. Outlets only pass reports on."""
        named = [who for who in self.people.in_line(statement.cited) if self.people.kind(who) == "person"]
        if statement.sentence.is_quotation and named:
            return next((report.agent for report in self.said[statement] if report.rule.repeats), None)
        offices = [word for word in plain(statement.cited).split() if word in lexicon().sources]
        return named[0] if len(set(named)) == 1 else offices[-1] if offices else None

    def places(self, group: Group) -> list[str]:
        votes = Counter(
            place
            for _, place in dict.fromkeys((s.speaker, p) for s in group.statements for p in places_in(s, self.people))
        )
        least = 1 if group.voices == 1 else max(2, PLACED * group.voices)
        return [place for place, count in votes.most_common(2) if count >= least]

    @cached_property
    def capitals(self) -> dict[str, str]:
        """How each word is most often spelt inside a sentence that is neither shouted nor in title case."""
        uses: Counter[str] = Counter()
        for statement in self.said:
            words = re.findall(r"(?<![#@\w])[^\W\d_]+", statement.sentence.body)
            uses.update(words[1:] if sum(word[0].isupper() for word in words) <= 0.6 * len(words) else ())
        ordinary = {word: word for word in self.choices.language.common}
        spelt = (
            word for word, _ in reversed(uses.most_common()) if not (word[3:].isupper() and word.lower() in ordinary)
        )
        return ordinary | {word.lower(): word for word in spelt}
