"""Tell news from chatter, captions and strays, by how a finding is worded and how its posts pass it on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import log

from fourw_tracking.choices import Choices
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import LEAST_VOICES, MANY, Sayings
from fourw_tracking.reports.gist import has_own_verb
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import People
from fourw_tracking.reports.reporter import CITED
from fourw_tracking.reports.scorecards import Signs, chance, scorecards
from fourw_tracking.reports.statements import Statement
from fourw_tracking.text.language import ENGLISH
from fourw_tracking.text.vocabulary import stem_ids

LIKELY = 0.65  # The chance of being news that a finding needs.


@dataclass
class Worth:
    choices: Choices
    people: People
    said: Sayings

    def is_news(self, found: Finding) -> bool:
        if not self.is_sound(found):
            return False
        return self.is_due(found) or chance(self.signs(found), scorecards()["news"]) >= LIKELY

    def is_due(self, found: Finding) -> bool:
        """Whether it needs no score. The journalist should see a charge that many make, even in jest. It is held."""
        group = found.group
        is_charge = found.is_held and group.voices >= MANY and not lexicon().harm_stems.isdisjoint(group.core)
        return found.is_typed or group.is_sourced or is_charge

    def is_sound(self, found: Finding) -> bool:
        """Whether it is a statement on this story, and its posts agree on what was done and whose words they give."""
        group, best = found.group, found.typical[0]
        if group.is_sourced:
            return True
        if self._is_stray(found) or (best.sentence.is_quotation and not (found.agent or found.source)):
            return False
        if found.action:
            return True
        words = lexicon()
        is_whole = found.source or words.has_verb(best.words[1:]) or not words.timely.isdisjoint(best.words[1:])
        is_long = group.voices >= MANY and sum(map(str.isalpha, best.stems.values())) >= 6  # Its verb may be rare.
        if self.choices.language.code == ENGLISH and not (is_whole or is_long):
            return False
        is_speech = group.most(lambda s: s.sentence.is_quotation or self._cites_person(s), CITED)
        # What none of the domain's concepts covers is the catch-all stream's, and needs more.
        is_expected = not self._expected.isdisjoint(group.core) or found.source or found.people
        is_backed = is_expected or max(group.voices, group.accounts) > LEAST_VOICES
        return bool(is_backed) and not (has_own_verb(best, group) or (is_speech and not found.source))

    def signs(self, found: Finding) -> Signs:
        """`scorecards.toml` says what each means."""
        words, group, best = lexicon(), found.group, found.typical[0]
        language, headline = self.choices.language, plain(found.gist).replace(",", " ").split()
        shared = [word for stem, word in best.stems.items() if stem in group.core]
        is_english = language.code == ENGLISH

        def share(test: Callable[[Statement], object]) -> float:
            return sum(bool(test(statement)) for statement in group.statements) / len(group.statements)

        return {
            "action": bool(group.rule),
            "verb": not is_english or words.has_verb(headline[1:]),
            "shared_verb": not is_english
            or words.has_verb(w for w in shared if w in words.verbs and words.verbs[w] not in words.light_verbs),
            "figure": any(word[0].isdigit() or word in language.numbers for word in shared),
            "length": min(sum(map(str.isalpha, headline)), 8) / 8,
            "concept": min(len(self._expected.intersection(group.core)), 2) / 2,
            "medium": not words.media_stems.isdisjoint(found.stems),
            "flagged": share(lambda s: not words.labels.isdisjoint(plain(s.text.seen.line).split()[:3])),
            "cited": share(lambda s: s.sentence.cited),
            "personal": share(self.is_personal),
            "voices": log(min(group.voices, 30)) / 3,
        }

    def is_personal(self, statement: Statement) -> bool:
        """Whether its post has a word of opinion, in any sentence."""
        return not self._opinion.isdisjoint(statement.text.seen.line.split())

    @cached_property
    def _opinion(self) -> frozenset[str]:
        return self.choices.language.opinion - lexicon().also_factual

    def _cites_person(self, statement: Statement) -> bool:
        return any(self.people.kind(who) == "person" for who in self.people.in_line(statement.cited))

    def _is_stray(self, found: Finding) -> bool:
        """Whether a few posts on another story got in by a shared word: they have none of this one's main names."""
        group = found.group
        if not self._is_focused or group.voices >= MANY:
            return False
        if group.figure is not None and found.is_aside:
            return True
        names = (who for statement in group.statements for who in self.people.in_line(statement.body))
        is_foreign = any(self.people.uses[who] <= 2 * len(group.statements) for who in names)
        return (is_foreign or found.is_aside) and not group.most(self._has_main_name, 0.2)

    def _has_main_name(self, statement: Statement) -> bool:
        return any(name in statement.text.seen.line.lower() for name in self._leading)

    @cached_property
    def _expected(self) -> set[int]:
        """The stems of the domain's concepts."""
        domain = self.choices.domain
        terms = [*domain.signs, *(term for concept in domain.concepts for term in concept.terms)]
        return {lexicon().alike.get(stem, stem) for stem in stem_ids(terms, self.choices.language)}

    @cached_property
    def _leading(self) -> list[str]:
        return [who[-1] for who, _ in self.people.uses.most_common(3)]

    @cached_property
    def _is_focused(self) -> bool:
        """Whether the story is of one place, and most of its posts have one of its three leading names."""
        return self.choices.domain.cast.one_place and Group(list(self.said)).most(self._has_main_name, 0.6)
