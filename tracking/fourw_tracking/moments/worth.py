"""Keep the findings that say enough to be told, that are new, and that a domain's patterns have not weighed already."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log
from statistics import median

from fourw_ontology.domain import Rule
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.group import mean_likeness
from fourw_tracking.moments.likeness import PLACE, ROLES
from fourw_tracking.moments.revise import is_denied, revise
from fourw_tracking.moments.roles import VOTED, Roles, differs, roles_in
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.text.lexicon import listed, terms_in

REPEAT = 0.4  # The likeness, time apart, from which a finding with nothing new repeats another.
SAME = 0.72  # And from which it does so whatever its words.
SAME_AS_OTHERS = 0.9  # Even where it names others.
CLEAR = 0.9  # See `clarity`.
LOUDER = 5  # A finding came too soon, as guesses do, if it is later told with this many times the support.
AGAIN = 3  # Windows after which what can happen twice may have, if it draws a fair reaction.
TOLD = 0.5  # The share of a finding's voices that must use a word for it to be no news.
LEAST_REACTION, USUAL = 0.12, 7  # A result needs this share of the median support of so many loudest results.
RIVAL = 4  # Times the support with which another winner of the same thing rules a result out.
LIVE = 120  # The longest window of a story whose crowd sees a result as it comes.
RUSH, RUSH_SHARE = 3, 0.4  # There, its first reports must give so many times the support needed, and this share of all.
SAME_DAY = 43_200
COMPARED = 30  # The loudest findings with a word in common that each is compared with.


def worth_telling(found: Iterable[Finding], happenings: Sequence[Happening], choices: Choices) -> dict[Finding, Roles]:
    """In time order, with their roles. The loudest are settled first."""
    kept: dict[Finding, Roles] = {}
    by_word: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(found, key=lambda finding: -finding.support):
        roles = roles_in(finding, choices)
        finding.begin_with(next(filter(roles.is_stated_by, finding.reports), finding.reports[0]))
        if not (finding.is_backed and is_whole(finding, roles)) or is_weighed(finding, roles, happenings, choices):
            continue
        if roles.action in listed("verbs", "decisive") and is_outweighed(finding, roles, kept, choices.window):
            continue
        words = [roles.action, *roles.terms, *([str(finding.figure.value)] if finding.figure else [])]
        near = dict.fromkeys(other for word in words for other in by_word[word][:COMPARED])
        for other in (other for other in near if repeats(finding, roles, other, kept[other], choices.window)):
            if finding.begin >= other.begin:
                other.echoes += finding.reports
            elif LOUDER * finding.support > other.support:
                if finding.figure != other.figure or (not finding.figure and adds(kept[other], finding, roles)):
                    continue
                other.take(finding)
            break
        else:
            kept[finding] = roles
            for word in words:
                by_word[word].append(finding)
    revise(in_order := sorted(kept, key=lambda finding: finding.begin))
    return {finding: kept[finding] for finding in in_order}


def is_outweighed(finding: Finding, roles: Roles, louder: Mapping[Finding, Roles], window: int) -> bool:
    """Hopes and jokes are worded as results too. A real one draws a reaction like the story's other results."""
    near = [
        (other, theirs)
        for other, theirs in louder.items()
        if theirs.action in listed("verbs", "decisive") and abs(other.begin - finding.begin) < SAME_DAY
    ]
    has_rival = any(
        other.support > RIVAL * finding.support and differs(roles.agent, theirs.agent)
        for other, theirs in near
        if theirs.action == roles.action and abs(other.begin - finding.begin) <= AGAIN * window
        if not differs(roles.patient, theirs.patient)
    )
    usual = median(other.support for other, _ in near[:USUAL]) if near else 0
    rush = sum(each.claim.certainty for each in finding.voices if each.time - finding.begin <= AGAIN * window)
    is_trickle = window <= LIVE and rush < max(RUSH * finding.needed, RUSH_SHARE * finding.support)
    return not finding.is_sourced and (has_rival or is_trickle or finding.support < LEAST_REACTION * usual)


def repeats(one: Finding, roles: Roles, louder: Finding, louder_roles: Roles, window: int) -> bool:
    first, second = sorted((one, louder), key=lambda finding: finding.begin)
    is_new_figure = one.figure and not (louder.figure and louder.figure.value == one.figure.value)
    is_new_mode = one.mode != louder.mode and (first.mode, second.mode, second) != ("done", "planned", one)
    if is_new_figure or is_new_mode or (is_denied(first) and second.begin > first.denials[0].time):
        return False
    is_apart = second.begin - first.begin > AGAIN * window and LOUDER * one.support > louder.support
    if is_apart and not one.figure and roles.action in listed("verbs", "repeatable"):
        return False
    is_new = not one.figure and (adds(roles, louder, louder_roles) or roles.conflicts_with(louder_roles))
    is_toll = one.figure and {roles.action, louder_roles.action} == {"kill", "die"}
    if not is_new and (roles.action == louder_roles.action or is_toll) and not roles.is_speech:
        return True
    least = REPEAT if not is_new else SAME_AS_OTHERS if roles.names_others_than(louder_roles) else SAME
    return mean_likeness(one.voices, louder.voices, timeless=True) >= least


def adds(roles: Roles, other: Finding, its_roles: Roles) -> bool:
    """Whether one of the roles is mostly of words that the other's reports do not use."""
    uses = Counter(term for report in other.voices for term in {*report.terms[ROLES], *report.terms[PLACE]})
    uses.update(dict.fromkeys(its_roles.terms, len(other.voices)))
    spans = (
        roles.agent,
        roles.patient,
        roles.topic if roles.is_speech or not roles.patient or (roles.topic and roles.topic.kind) else None,
    )
    told = ([uses[term] >= TOLD * len(other.voices) for term in terms_in(span.text)] for span in spans if span)
    return any(2 * sum(each) <= len(each) for each in told)


def rule_of(roles: Roles, choices: Choices) -> Rule | None:
    """The domain's action, if it has one for these roles' verb."""
    return next((rule for rule in choices.domain.rules if roles.action in (rule.action.notation, *rule.verbs)), None)


def clarity(finding: Finding, roles: Roles) -> float:
    """The reader's mean certainty, with points for what makes a headline likelier to be right and worth telling.

    The points are rounded from a logistic regression on 1,077 model-labelled moments.
    """
    claims = [report.claim for report in finding.voices]
    # Where the voices give a role and do not agree on it, the headline is left with a hole.
    hole = max(sum(bool(getattr(c, role)) for c in claims) / len(claims) * (not getattr(roles, role)) for role in VOTED)
    fullness = 0.15 * bool(finding.figure) + 0.1 * bool(roles.patient or roles.topic) - 0.1 * hole
    return finding.support / len(claims) + 0.12 * log(finding.support / finding.needed) + fullness


def is_whole(finding: Finding, roles: Roles) -> bool:
    if finding.is_sourced:
        return True
    if roles.action in listed("verbs", "light") or clarity(finding, roles) < CLEAR:
        return False
    if roles.is_speech:
        return bool(roles.agent and (roles.topic or roles.patient))
    is_placed = roles.place and roles.action in listed("verbs", "major")
    return bool(roles.agent or roles.patient or finding.figure or is_placed)


def is_weighed(finding: Finding, roles: Roles, happenings: Sequence[Happening], choices: Choices) -> bool:
    """A fast domain's actions that have patterns are judged by their rush, which knows the score and the clock."""
    rule = rule_of(roles, choices)
    if not (rule and rule.says):
        return False
    if finding.is_sourced:
        return any(each.rule is rule and abs(each.begin - finding.begin) <= 5 * choices.window for each in happenings)
    return not choices.domain.slow
