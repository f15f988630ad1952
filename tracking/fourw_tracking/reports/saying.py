"""What a statement says was done, by the domain's wordings."""

import re
from typing import NamedTuple

import polars as pl

from fourw_ontology.domain import Rule, Slot
from fourw_tracking.choices import Choices
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import SPOT, People
from fourw_tracking.reports.statements import Statement
from fourw_tracking.text.patterns import any_of, blanks_of, compiled, words_of

ON_TOPIC = re.compile(r".*>  (?:on|about) (?: [^ ,:]+ )*")


class Said(NamedTuple):
    """One statement's report of one action."""

    rule: Rule
    agent: Words | None
    patient: Words | None
    details: dict[str, str | int]


def words_after(action: re.Match[str]) -> str:
    """An action's words and the next few, up to the end of their clause or the next name."""
    rest = re.split(r" [,.?]  | and  |(?<= )<[^ ]+ ", action.string[action.end() :] + " ", maxsplit=1)[0]
    return plain(action[0] + "".join(re.findall(" [^ ]+ ", rest)[:7]))


class Wordings:
    """Reads statements for one action."""

    def __init__(self, rule: Rule, choices: Choices, people: People) -> None:
        language = choices.language
        self.rule, self.people, self.numbers = rule, people, language.numbers
        self.stop_words = language.stop_words
        self.unless = re.compile(any_of(rule.unless, language))
        self.says = [(compiled(each, language), blanks_of(each)) for each in rule.says]
        self.unreal = re.compile(any_of([*language.unreal, *lexicon().lists["not_yet"]], language))
        # "May have" is only a hedge, unless it is said of someone.
        self.harmless = words_of([*rule.says, *(lexicon().lists["hedges"] if rule.agent == "none" else ())])
        self.slots = [
            (slot, [compiled(each, language) for each in slot.says])
            for slot in choices.domain.slots
            if slot.name in rule.slots
        ]

    def read(self, statement: Statement) -> Said | None:
        line = statement.line
        if self.unless.search(line):
            return None
        for wording, blanks in self.says:
            if (
                (match := wording.search(line))
                and not self._is_unreal(match)
                and not (blanks[:1] == ["agent"] and self._is_object(match))
                and not (blanks[-1:] == ["patient"] and self._describes_noun(match))
            ):
                roles = {
                    blank: self._actor(match[group], is_first=match.start(group) == match.start())
                    for group, blank in enumerate(blanks, 1)
                    if blank in ("agent", "patient") and match[group]
                }
                if all(roles.values()) and len(set(roles.values())) == len(roles):
                    details = {slot.name: self._value(slot, each, statement, match) for slot, each in self.slots}
                    given = {name: value for name, value in details.items() if value is not None}
                    return Said(self.rule, roles.get("agent"), roles.get("patient"), given)
        return None

    def _is_unreal(self, match: re.Match[str]) -> bool:
        """Whether a wish, a condition or a denial governs the words."""
        clause = re.split(" [,:.] ", match.string[: match.start()])[-1] + match[0]
        return any(not self.harmless.issuperset(found.split()) for found in self.unreal.findall(clause))

    def _is_object(self, match: re.Match[str]) -> bool:
        """Whether the name that opens the words is someone spoken to or about, as in "a letter to Roux says"."""
        words = lexicon()
        before = [
            word for word in plain(match.string[: match.start()]).split() if word not in words.titles | words.ranks
        ]
        # In "Roux on Judge Okafor: ...", the words are Roux's.
        is_topic = ON_TOPIC.fullmatch(match.string[: match.start()]) and " : " in match[0]
        return (
            bool(match.lastindex)
            and match.start(1) == match.start()
            and bool(before)
            and bool(is_topic or before[-1] in words.before_objects)
        )

    def _describes_noun(self, match: re.Match[str]) -> bool:
        """Whether the name that ends the words only says whose something is, as in "dismisses Roux lawsuit"."""
        words, after = lexicon(), match.string[match.end() :].split()[:1]
        if not after or match.end(match.re.groups) != match.end() or not after[0].strip("[]").isalpha():
            return False
        word = after[0].strip("[]")
        return not (word in self.stop_words or word in words.joints or word in words.timely or word.endswith("ing"))

    def _actor(self, names: str, is_first: bool) -> Words | None:
        """The one who stands nearest the wording's own words. "Roux's aide" is not Roux."""
        spots = SPOT.findall(names.split(" of ")[0] if is_first else names)
        found = self.people.in_spot(spots[-1 if is_first else 0]) if not names.endswith(" 's ") else ()
        who = found[-1 if is_first else 0] if found else None
        return who if who and self.people.can_act(who) else None

    def _value(
        self, slot: Slot, wordings: list[re.Pattern[str]], statement: Statement, action: re.Match[str]
    ) -> str | int | None:
        for wording, pattern in zip(slot.says, wordings, strict=True):
            blanks = blanks_of(wording)
            # Words before the action tell who someone was, and those after it what they become.
            match = pattern.search(statement.line if blanks else words_after(action))
            if match and "quotation" in blanks:
                return statement.sentence.body
            if match and (counts := [match[n] for n, blank in enumerate(blanks, 1) if blank in ("figure", "number")]):
                return self._figure((counts[0] or "").strip())
            if match:
                return " ".join(match[0].split())
        return None

    def _figure(self, written: str) -> str | int | None:
        if " or " in written:
            return "-".join(str(self._figure(part.strip())) for part in written.split(" or "))
        if written in self.numbers:
            return self.numbers.index(written) + 1
        return int(written.replace(",", "")) if re.fullmatch(r"\d{1,9}(,\d{3}){0,2}", written) else written or None


def read_actions(statements: list[Statement], choices: Choices, people: People) -> dict[Statement, list[Said]]:
    """What each statement reports, in the order of the domain's actions."""
    said: dict[Statement, list[Said]] = {statement: [] for statement in statements}
    lines = pl.Series([statement.line for statement in statements], dtype=pl.String)
    for rule in choices.domain.rules:
        if places := lines.str.contains(any_of(rule.says, choices.language)).arg_true().to_list():
            wordings = Wordings(rule, choices, people)
            for place in places:
                said[statements[place]] += filter(None, [wordings.read(statements[place])])
    return said
