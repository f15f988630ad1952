"""Drop the reports that say nothing new, across the whole story, and link those that deny an earlier one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set

from fourw_ontology.domain import Rule
from fourw_tracking.choices import Choices
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import LONG, Sayings
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.reporter import MANY
from fourw_tracking.reports.statements import Statement
from fourw_tracking.wording import any_of

SAID = 0.35  # A report is like one that has said the words for this share of its weight,
SAME = 0.6  # and repeats it at this share.
LOUDER, DROWNED = 2, 10  # How many times the voices of a report another has, to be louder or to drown it.
VARIED = 4  # A word belongs to a subject once it has been used between this many different neighbours.
TOLD = 0.5  # A word is old if this share of its uses are in what is already reported,
MAJOR = 0.015  # unless this share of all statements use it, as they do a rumour that rides on a report,
EVERYWHERE = 0.06  # though at this share it is the story's own word.


def may_repeat(found: Finding, other: Finding, window: int) -> bool:
    """Whether two reports could be one. Those of a story share many words, so what sets them apart is tried first."""
    ours, theirs = found.group, other.group
    is_earlier = ours.begin < theirs.begin - window
    if ours.is_negative != theirs.is_negative and (ours.is_negative or is_earlier):
        return False
    if found.agent and other.agent and found.agent != other.agent:
        return False
    if found.people and found.people == other.people:
        return True
    shares_posts = 2 * len({*ours.texts} & {*theirs.texts}) >= len(ours.texts)
    is_unnamed = not (shares_posts or found.agent or other.agent)
    differences = (
        are_apart(found.roles, other.roles),
        is_earlier and ours.voices * LOUDER > theirs.voices,
        is_unnamed and found.action and other.action and found.action != other.action,
        is_unnamed and other.action and are_apart(found.premises, other.premises),
    )
    return not any(differences)


def are_apart(ones: Set[object], others: Set[object]) -> bool:
    return bool(ones and others and ones.isdisjoint(others))


class Record:
    """The reports kept so far."""

    def __init__(self, said: Sayings, weights: Mapping[int, float], choices: Choices) -> None:
        self.window = choices.window
        self.kept: list[Finding] = []
        self.saying: defaultdict[int, list[Finding]] = defaultdict(list)
        self.told: set[Statement] = set()
        self.using: defaultdict[int, list[Statement]] = defaultdict(list)
        self.said = said
        self.major, self.everywhere = (share * (len(said) + 500) for share in (MAJOR, EVERYWHERE))
        rules = [rule for rule in choices.domain.rules if rule.hints]
        self.hints = {rule: re.compile(any_of(rule.hints, choices.language)) for rule in rules}
        # A subject's own words turn up in many wordings, where one outlet's flourish is only ever copied.
        contexts: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
        for statement in said:
            stems = [0, *statement.stems, 0]
            for before, stem, after in zip(stems, stems[1:], stems[2:], strict=False):
                contexts[stem].add((before, after))
                self.using[stem].append(statement)
        self.variety = {stem: min(len(each) / VARIED, 1) for stem, each in contexts.items()}
        self.weights = {stem: (weights[stem] * variety) ** 2 for stem, variety in self.variety.items()}

    def distinct(self, typed: list[Finding], others: list[Finding]) -> list[Finding]:
        """Those to keep, in time order. Reports of actions are taken first, and then those with the most voices."""
        for findings, repeated in ((typed, self._restated), (others, self._repeated)):
            for found in sorted(findings, key=lambda found: (-found.group.voices, found.group.begin)):
                if same := repeated(found):
                    same.group.echoes += [*found.group.statements, *found.group.echoes]
                else:
                    self._absorb(found, others)
                    self.kept.append(found)
                    self.told.update(found.group.statements, found.group.echoes)
                    for stem in found.stems:
                        self.saying[stem].append(found)
        self.kept.sort(key=lambda found: found.group.begin)
        latest: dict[Rule | None, Finding] = {}
        for found in self.kept:
            if found.group.figure is not None and not found.is_aside:
                earlier, latest[found.group.rule] = latest.get(found.group.rule), found
                found.revises = earlier if earlier and self._near(found, [earlier]) else None
            else:
                found.revises = self._corrected(found)
        return self.kept

    def _absorb(self, found: Finding, among: list[Finding]) -> None:
        """Let a report take in any that were kept before it, but came no sooner and say only a part of it."""
        for other, _ in self._alike(found):
            ours, theirs = found.group, other.group
            unsaid = [stem for stem in theirs.core if stem not in found.stems]
            is_part = 2 * len(unsaid) < len(theirs.core) and all(len(self.using[s]) > self.everywhere for s in unsaid)
            is_no_sooner = theirs.begin >= ours.begin - self.window / 10 and theirs.voices <= DROWNED * ours.voices
            is_peer = other in among and (other.is_held, other.action) == (found.is_held, found.action)
            if is_part and is_no_sooner and is_peer and may_repeat(other, found, self.window):
                found.group.echoes += [*other.group.statements, *other.group.echoes]
                self.kept.remove(other)
                for stem in other.stems:
                    self.saying[stem].remove(other)

    def _near(self, found: Finding, others: Iterable[Finding]) -> list[Finding]:
        return [other for other in others if other is not found and abs(other.group.begin - found.group.begin) <= LONG]

    def _restated(self, found: Finding) -> Finding | None:
        """The report of another action that already has this one's person and details."""
        who = found.subject
        for other in self._near(found, self.kept) if found.details else ():
            is_theirs = who in (other.agent, other.patient) if who else not (other.agent or other.patient)
            if is_theirs and other.action != found.action and found.details.items() <= other.details.items():
                return other
        return None

    def _alike(self, found: Finding) -> list[tuple[Finding, float]]:
        """The reports that have said some of its words, with the share of its weight, the highest first."""
        covered: defaultdict[Finding, float] = defaultdict(float)
        own = {stem: self.weights[stem] * found.group.shares.get(stem, 0.1) for stem in sorted(found.stems)}
        # Where a thing happened is the setting of many reports.
        own |= {stem: own[stem] / 4 for stem in found.setting if stem in own}
        for stem, weight in own.items():
            for other in self._near(found, self.saying[stem]):
                covered[other] += weight / sum(own.values())
        # One that says all that a far louder report says is like it, however much it adds. So is one of the
        # same action, or about the same people.
        for other in covered:
            theirs = {stem: self.weights[stem] * other.group.shares[stem] for stem in other.group.core}
            within = sum(weight for stem, weight in theirs.items() if stem in own) / (sum(theirs.values()) or 1)
            is_louder = within >= SAME and other.group.voices >= LOUDER * found.group.voices
            is_same_kind = found.action == other.action and (
                found.people == other.people if found.people else found.action
            )
            if is_louder or (is_same_kind and not found.agent):
                covered[other] = max(covered[other], SAID)
        return sorted(covered.items(), key=lambda pair: -pair[1])

    def _repeated(self, found: Finding) -> Finding | None:
        group = found.group
        if found.people and all(found.people.isdisjoint(other.named) for other in self._near(found, self.kept)):
            return None  # Nothing yet has been said of them.
        alike = [(other, share) for other, share in self._alike(found) if may_repeat(found, other, self.window)]
        closest, share = alike[0] if alike else (None, 0)
        retold = self._retold(found)
        new = self._new_words(found, is_like=bool(retold) or share >= SAID)
        if retold:
            needed = 3 if retold.group.voices >= DROWNED * group.voices and group.voices < MANY else 2
            is_same_deed = retold.subject and found.action in (None, retold.action)
            is_part = group.voices < MANY and group.most(self.told.__contains__)
            if len(new) < needed or is_same_deed or is_part:
                return retold
        if found.action and lexicon().places.intersection(new, found.typical[0].words[:3]) and not retold:
            return None  # The same action at another site.
        is_stale = not (new or found.action or group.is_sourced or group.voices >= MANY)
        if share >= SAME or (share >= SAID and len(new) < 2) or is_stale:
            return closest
        if retold and found.action == retold.action:  # It stays for what it adds, without the action.
            found.action, found.agent, found.patient, found.details = None, None, None, {}
        return None

    def _retold(self, found: Finding) -> Finding | None:
        """The nearest report of an action that this one has words for, about someone whom it names."""
        group = found.group
        rules = [group.rule] if group.rule and not group.rule.repeats else []
        rules += () if group.is_negative else self._actions(found.typical[0])
        told = [
            other
            for other in self._near(found, self.kept)
            if other.group.rule
            and other.group.rule in rules
            and other.action
            and (other.subject or not are_apart(found.roles, other.roles))
            and (not other.group.rule.repeats or may_repeat(found, other, self.window))
            and (other.subject is None or other.subject in found.named)
            and found.agent in (None, other.agent, other.patient)
        ]
        return min(told, key=lambda other: abs(other.group.begin - group.begin), default=None)

    def _actions(self, statement: Statement) -> list[Rule]:
        """The actions that happen once, which a statement reports or has a word for."""
        hinted = [rule for rule, hints in self.hints.items() if hints.search(statement.body)]
        return hinted + [report.rule for report in self.said[statement] if not report.rule.repeats]

    def _new_words(self, found: Finding, is_like: bool) -> list[str]:
        """The telling words of its core that the story has not heard. Beside a like one, no name or verb is."""
        words, own = lexicon(), {*found.group.statements}
        spelt = {stem: word for statement in found.typical for stem, word in statement.stems.items()}
        names = set(plain(" ".join(found.places)).split())
        names.update(word for who in found.named if is_like for word in who)

        def is_new(stem: int) -> bool:
            word, uses = spelt[stem], self.using[stem]
            if (
                word in words.places
                and word in found.typical[0].words[:3]
                and found.action
                and not self._near(found, self.saying[stem])
            ):
                return True
            if word in words.vague or word in names or words.verbs.get(word) in words.light_verbs:
                return False
            if is_like and words.has_verb([word]):
                return False
            is_varied = self.variety[stem] == 1 or not is_like or found.group.is_sourced
            is_told = sum(statement in self.told for statement in uses) >= TOLD * len(uses)
            is_told &= len(uses) < self.major
            is_everywhere = len(uses) - len(own) > self.everywhere
            return is_varied and not (is_told or is_everywhere or self._near(found, self.saying[stem]))

        return [spelt[stem] for stem in found.group.core if is_new(stem)]

    def _corrected(self, found: Finding) -> Finding | None:
        """The earlier report that this one denies, or calls wrong."""
        group = found.group
        if group.is_negative or group.most(lambda s: lexicon().find("corrections", plain(s.text.seen.line)), 0.3):
            for other, share in self._alike(found):
                if share >= SAID and other.group.begin < group.begin and not (other.group.is_negative or found.agent):
                    return other
        return None
