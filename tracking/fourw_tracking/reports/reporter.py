"""Settle what a group reports, and on whose word, by a vote among its statements."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from fourw_tracking.choices import Choices
from fourw_tracking.moments.summarise.quality import judge
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.deeds import deed_in
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import Sayings, from_first_report, is_backed
from fourw_tracking.reports.gist import gist, has_own_verb, most_typical
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import People
from fourw_tracking.reports.statements import Statement
from fourw_tracking.reports.where import located, places_in
from fourw_tracking.text.language import language

PLACED = 0.3  # The share of the voices that must give a place.
QUOTING = ": {gist}"  # How the headline ends of an action that passes on what its agent says.
CITED = 0.34  # The share of the voices that must cite a source, or hedge, for the headline to do so.


@dataclass
class Reporter:
    choices: Choices
    people: People
    said: Sayings
    weights: dict[int, float]

    def finding(self, group: Group) -> Finding | None:
        """None if too few posts are left once those that came before the report itself are dropped."""
        group.keep(from_first_report(group, self.said, self.weights))
        if not (group.statements and is_backed(group)):
            return None
        typical = most_typical(group, self.weights)
        source = group.vote(lambda statement: [self.source(statement)], CITED)
        hedging = {s.speaker for s in group.statements if lexicon().find("hedges", plain(s.line))}
        found = Finding(group, typical, source, len(hedging) >= CITED * group.voices, self.places(group))
        self._type(found)
        self.word(found)
        best = typical[0]
        found.is_aside = self.is_aside(group)
        found.named = self.people.in_line(best.line)
        people = (who for who in found.named if self.people.kind(who) == "person")
        found.people = {who for who in people if group.most(partial(self._names, who))}
        found.sites = {who for who in found.named if self.people.kind(who) == "place"}
        if found.group.rule and found.group.rule.headline.endswith(QUOTING):
            found.places = []  # The places that someone speaks of are not where they spoke.
        found.weights = self._weighed(found)
        found.bound = bound_of(group.figure, group) if isinstance(group.figure, int) else ""
        return found

    def word(self, found: Finding, is_avoided: Callable[[Statement], bool] = lambda _: False) -> None:
        """Put first the statement that best words the headline, and take the gist from it."""
        opening = set(found.group.opening(self.choices.window).statements)
        # The headline puts one statement's words in someone's mouth, so that statement must do so too.
        found.typical.sort(
            key=lambda s: (*self._lacks(s, found), is_avoided(s), *self._flaws(s, found), s not in opening)
        )
        best = found.typical[0]
        found.gist = gist(best, found.group, self.choices.language, self.capitals)
        # Posts cut a quotation at different words, so it is the typical one's, and not a vote's.
        for report in self.said[best] if best.sentence.is_quotation else ():
            quoted = {name: value for name, value in report.details.items() if value == best.sentence.body}
            found.details |= quoted if report.rule.action == found.action else {}

    def _weighed(self, found: Finding) -> dict[int, float]:
        """Each stem's share in what a finding says. Its rare words count most, and its setting little."""
        vague, shares = lexicon().vague_stems, found.group.shares
        own = {
            stem: self.weights[stem] * shares.get(stem, 0.1) * (0.25 if stem in found.setting or stem in vague else 1)
            for stem in sorted(found.stems)
        }
        total = sum(own.values()) or 1
        return {stem: weight / total for stem, weight in own.items()}

    def _names(self, who: Words, statement: Statement) -> bool:
        return who in self.people.in_line(statement.body)

    def _lacks(self, statement: Statement, found: Finding) -> tuple[bool, ...]:
        """What makes a statement unfit to word the headline, the worst first."""
        reports = self.said[statement]
        deed = (
            deed_in(statement.body, self.people, self.choices.language)
            if found.agent and not found.group.rule
            else None
        )
        agents = [deed.agent] if deed else [report.agent for report in reports]
        actions = [deed.action] if deed else [report.rule.action for report in reports]
        return (
            not statement.text.is_sourced,
            found.source is not None and self.source(statement) != found.source,
            bool(found.agent) and found.agent not in agents,
            bool(found.action) and found.action not in actions,
            bool(found.group.rule and found.group.rule.headline.endswith(QUOTING)) and not statement.sentence.cited,
            statement.sentence.is_quotation and found.group.quoting < 2,
            statement.words[0] in lexicon().unclear and not found.source,
            has_own_verb(statement, found.group),
        )

    def _flaws(self, statement: Statement, found: Finding) -> tuple[bool, ...]:
        """What makes a fit statement a poorer one."""
        return (
            any(word.isdigit() and stem not in found.group.shares for stem, word in statement.stems.items()),
            not judge(self.choices.domain, self.choices.language).is_decent(statement.text.seen.post.text),
        )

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
                for place, slot in enumerate(rule.slots):
                    # A second figure is as it stood when the first was new.
                    voters = group.opening(self.choices.window) if place and group.figure is not None else group
                    value = voters.vote(lambda s, slot=slot: [own[s].details.get(slot)] if s in own else [], 0.15)  # type: ignore[misc]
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
        words = plain(statement.cited).split()
        if statement.sentence.is_quotation:  # The rest of its sentence may name other offices than the speaker's.
            verb = next((place for place, word in enumerate(words) if word in lexicon().speaking), len(words))
            words = words[:verb] if any(map(str.isalpha, words[:verb])) else words[verb : verb + 4]
        offices = [word for word in words if word in lexicon().sources]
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


def bound_of(figure: int, group: Group) -> str:
    """The words, such as "at least", that the posts put before a figure."""
    spellings = "|".join([str(figure), f"{figure:,}", *language().numbers[figure - 1 : figure]])
    before = re.compile(f"({lexicon().wordings('bounds').pattern}) (?:{spellings}) ")
    bounds = Counter(" ".join(words.split()) for s in group.statements for words in before.findall(s.body)[:1])
    return bounds.most_common(1)[0][0] if bounds.total() >= CITED * len(group.statements) else ""
