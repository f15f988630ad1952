"""Keep the findings that say enough to be told, that are new, and that a domain's patterns have not weighed already."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from fourw_ontology.domain import Rule
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.group import mean_likeness
from fourw_tracking.moments.revise import is_denied
from fourw_tracking.moments.roles import Roles, roles_of
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.text.lexicon import listed, terms_in

REPEAT = 0.3  # The likeness, time apart, from which a finding with nothing new repeats another.
SAME = 0.65  # And from which it does so whatever its words.
LOUDER = 6  # A repeat with this many times the support shows that the first came too soon, as guesses do.
AGAIN = 3  # Windows after which what can happen twice may have, if it draws half the reaction.
COMPARED = 40  # The latest findings with a word in common that each is compared with.


def worth_telling(found: Iterable[Finding], happenings: Sequence[Happening], choices: Choices) -> dict[Finding, Roles]:
    """In time order, with their roles."""
    kept: dict[Finding, Roles] = {}
    by_word: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(found, key=lambda finding: finding.begin):
        roles = roles_of(finding.voices, choices.language)
        if not is_whole(finding, roles) or is_weighed(finding, roles, happenings, choices):
            continue
        words = [roles.action, *roles.terms, *([str(finding.figure.value)] if finding.figure else [])]
        near = dict.fromkeys(old for word in words for old in by_word[word][-COMPARED:] if old in kept)
        repeated = [old for old in near if repeats(finding, roles, old, kept[old], choices.window)]
        if firm := [old for old in repeated if finding.support < LOUDER * old.support or old.figure]:
            max(firm, key=lambda old: old.support).echoes += finding.reports
            continue
        for old in repeated:
            del kept[old]
        kept[finding] = roles
        for word in words:
            by_word[word].append(finding)
    return kept


def repeats(new: Finding, roles: Roles, old: Finding, old_roles: Roles, window: int) -> bool:
    is_new_figure = new.figure and not (old.figure and old.figure.value == new.figure.value)
    is_new_mode = new.mode != old.mode and (new.mode, old.mode) != ("planned", "done")
    if is_new_figure or is_new_mode or (is_denied(old) and new.begin > old.denials[0].time):
        return False
    is_later = new.begin - old.begin > AGAIN * window and 2 * new.support > old.support
    if is_later and not new.figure and roles.action in listed("verbs", "repeatable"):
        return False
    told = {term for report in old.voices[:COMPARED] for term in report.text.terms}
    spans = (roles.agent, roles.patient, roles.topic if roles.is_speech or not roles.patient else None)
    adds = any(span and 2 * len(told.intersection(terms_in(span.text))) <= len(terms_in(span.text)) for span in spans)
    conflicts = roles.conflicts_with(old_roles)
    if not (adds or conflicts) and roles.action == old_roles.action and not roles.is_speech:
        return True
    return mean_likeness(new.voices, old.voices, timeless=True) >= (SAME if adds or conflicts else REPEAT)


def rule_of(roles: Roles, choices: Choices) -> Rule | None:
    """The domain's action, if it has one for these roles' verb."""
    return next((rule for rule in choices.domain.rules if roles.action in (rule.action.notation, *rule.verbs)), None)


def is_whole(finding: Finding, roles: Roles) -> bool:
    if finding.is_sourced:
        return True
    if roles.action in listed("verbs", "light"):
        return False
    if roles.is_speech:
        return bool(roles.agent and (roles.topic or roles.patient))
    is_placed = roles.place and roles.action in listed("verbs", "major")
    return bool(roles.agent or roles.patient or finding.figure or is_placed)


def is_weighed(finding: Finding, roles: Roles, happenings: Sequence[Happening], choices: Choices) -> bool:
    """A fast domain's actions are judged by their rush, which knows the score and the clock."""
    rule = rule_of(roles, choices)
    if rule and finding.is_sourced:
        return any(each.rule is rule and abs(each.begin - finding.begin) <= 5 * choices.window for each in happenings)
    return bool(rule) and not choices.domain.slow
