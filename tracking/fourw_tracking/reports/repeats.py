"""Tell each report once. A finding with too little that is new is folded into the report that it repeats."""

import re
from collections import Counter, defaultdict
from math import log, log1p, log2

from fourw_ontology.domain import Rule
from fourw_ontology.iris import fold
from fourw_tracking.choices import Choices
from fourw_tracking.reports.finding import Finding, near
from fourw_tracking.reports.gathering import LEAST_VOICES, MANY, Sayings
from fourw_tracking.reports.groups import OPENING
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.reports.revisions import restated
from fourw_tracking.reports.scorecards import Signs, chance
from fourw_tracking.reports.statements import Statement
from fourw_tracking.text.patterns import any_of

LIKELY = 0.3  # The chance of being a repeat at which a finding with the fewest voices is folded,
SURER, SURE = 0.12, 0.7  # what each doubling of its voices adds to that, and the most.
ALIKE = 0.7  # How much, out of about 3, two findings must have in common to be weighed at all.
RIVAL = 0.8  # The closest report may be ruled out. One with this share of its likeness is then weighed instead.
HEARD = 0.2  # A report has been told in a word once this share of its statements use it.
SLIGHT = 0.3  # New words that weigh less than this, where a rare one weighs 1, say next to nothing.
LOUDER = 4  # A repeat with this many times the voices takes the place of the first telling.


class Record:
    """The reports kept so far, each with all its tellings. `points` is the scorecard for repeats."""

    def __init__(self, said: Sayings, choices: Choices, points: Signs) -> None:
        self.said, self.window, self.points = said, choices.window, points
        self.kept: dict[Finding, list[Finding]] = {}
        self.told: defaultdict[Finding, set[Statement]] = defaultdict(set)
        self.heard: defaultdict[int, Counter[Finding]] = defaultdict(Counter)
        self.times: defaultdict[int, list[float]] = defaultdict(list)  # When each stem was used.
        for statement in said:
            for stem in statement.stems:
                self.times[stem].append(statement.time)
        rules = [rule for rule in choices.domain.rules if rule.hints]
        self.hints = {rule: re.compile(any_of(rule.hints, choices.language)) for rule in rules}

    def add(self, found: Finding, original: Finding | None) -> None:
        """Keep a finding, or fold it into the report that it repeats."""
        report, tellings = original or found, [found]
        is_fuller = original and (found.is_typed or found.group.voices >= LOUDER * original.group.voices)
        if original and is_fuller and not original.is_typed:
            report, tellings = found, [found, *self.kept.pop(original)]
        self.kept.setdefault(report, []).extend(tellings)
        for statement in (s for each in tellings for s in each.group.statements if s not in self.told[report]):
            self.told[report].add(statement)
            for stem in statement.stems:
                self.heard[stem][report] += 1

    def original(self, found: Finding) -> Finding | None:
        """The kept report that a finding repeats, if it does."""
        if same := restated(found, near(found, self.kept), self.window):
            return same
        closest = self.closest(found)
        # The more who make a report, the worse it is to lose it.
        needed = min(LIKELY + SURER * log2(found.group.voices / LEAST_VOICES), SURE)
        return closest if closest and chance(self.signs(found, closest), self.points) >= needed else None

    def closest(self, found: Finding) -> Finding | None:
        """The kept report that has most in common with a finding, unless something plainly sets the two apart."""
        others, rules = near(found, self.kept), self._rules(found)
        others = [other for other in others if could_be_one(found, other, self.window)]
        if found.is_typed:  # Its action tells it from all but an earlier wording of that action.
            others = [each for each in others if not each.is_typed and is_about(found, each, self._rules(each))]

        def likeness(other: Finding) -> float:
            shared = found.share_in(other.stems) + self._heard(found, other) + other.share_in(found.stems) / 2
            is_opposite = found.group.is_negative != other.group.is_negative
            return (shared + 0.3 * is_about(other, found, rules)) * (1 - 0.3 * is_opposite)

        scores = {other: score for other in others if (score := likeness(other)) >= ALIKE}
        least = RIVAL * max(scores.values(), default=0)
        # A denial is not the report that it denies.
        close = (each for each in scores if scores[each] >= least and each.group.is_negative == found.group.is_negative)
        ranked = sorted(close, key=scores.__getitem__, reverse=True)
        return next((other for other in ranked if not self._brings_in(found, other)), None)

    def _brings_in(self, found: Finding, other: Finding) -> bool:
        """Whether it is of another kind of happening, a person or site not yet named, or somewhere else."""
        ours, theirs = found.group, other.group
        is_own = ours.begin > theirs.begin + OPENING * self.window or ours.voices > theirs.voices
        told = {each.group.rule for each in (near(found, self.kept) if found.is_once else [other])} | self._rules(other)
        if is_own and ours.rule and ours.rule.agent == "none" and ours.rule not in told:
            return True
        named = {word for each in near(found, self.kept) for who in each.named for word in who}
        sites = {who[0] for who in found.sites if who[-1] in lexicon().places and ours.voices >= MANY}
        words = ({who[-1] for who in found.people} | sites) - named
        if ours.voices >= MANY and other.sites and found.sites.isdisjoint(other.sites):
            words |= {who[0] for who in found.sites}
        if found.action and not found.is_once:
            words |= lexicon().places.intersection(found.typical[0].words[:4])
        stems = (stem for stem, word in found.typical[0].stems.items() if fold(word) in words)
        return any(self._told_in(other, stem) < 0.5 and self._rarity(stem) >= SLIGHT for stem in stems)

    def signs(self, found: Finding, other: Finding) -> Signs:
        """`scorecards.toml` says what each means."""
        group, vague = found.group, lexicon().vague_stems
        telling = {stem: self._rarity(stem) * group.shares[stem] for stem in group.core if stem not in vague}
        added = [stem for stem in telling if stem not in other.stems]
        # Its first statement may have one forerunner.
        fresh = sum(len(self.times[stem]) < 2 or self.times[stem][1] >= group.begin for stem in added)
        shown = {stem for each in near(found, self.kept) for stem in each.stems}
        unheard = sum(telling[stem] * (1 - self._told_in(other, stem)) for stem in added if stem not in shown)
        return {
            "heard": self._heard(found, other),
            "contains": other.share_in(found.stems),
            "rare_word": max(map(self._rarity, found.stems & other.stems - vague), default=0),
            "same_people": bool(found.people) and found.people <= {*other.named},
            "echo": (unheard < SLIGHT) * max(0, log(len(self.told[other]) / len(group.statements))) / 3,
            "added": sum(telling[stem] for stem in added) / (sum(telling.values()) or 1),
            "fresh": min(fresh, 2) / 2,
            "other_action": group.rule not in (None, other.group.rule) and other.group.rule not in self._rules(found),
            "apart": log1p(abs(group.begin - other.group.begin) / self.window) / 4,
        }

    def _rarity(self, stem: int) -> float:
        """About 1 for a word that few statements use, and near 0 for one that runs through the story."""
        return log((len(self.said) + 200) / max(len(self.times[stem]), 8)) ** 2 / 20

    def _heard(self, found: Finding, other: Finding) -> float:
        """The share of a finding's weight that a kept report has been told in."""
        return sum(weight * self._told_in(other, stem) for stem, weight in found.weights.items())

    def _told_in(self, report: Finding, stem: int) -> float:
        """How far, from 0 to 1, a word is one of those that a kept report has been told in."""
        return min(self.heard[stem][report] / (HEARD * len(self.told[report])), 1)

    def _rules(self, found: Finding) -> set[Rule]:
        """The actions that a finding has a word for, or reports and that happen only once."""
        best = found.typical[0]
        hinted = {rule for rule, hints in self.hints.items() if hints.search(best.body)}
        return hinted | {report.rule for report in self.said[best] if not report.rule.repeats}


def is_about(report: Finding, wording: Finding, rules: set[Rule]) -> bool:
    """Whether a finding with words for these actions speaks of a report's, and names whoever that is about."""
    return report.group.rule in rules and (report.subject is None or report.subject in wording.named)


def could_be_one(found: Finding, other: Finding, window: int) -> bool:
    """A report does not repeat a quieter one that came well after it, and one person's deed is not another's."""
    if (
        not found.is_typed
        and found.group.begin < other.group.begin - window / 2
        and found.group.voices > other.group.voices
    ):
        return False
    return not (found.agent and other.agent) or found.agent[-1] in other.agent + (other.patient or ())
