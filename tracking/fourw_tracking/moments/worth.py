"""Keep the findings that say enough to be told, and that a domain's patterns have not weighed already."""

from collections.abc import Iterable, Sequence

from fourw_ontology.domain import Rule
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.roles import Roles, roles_of
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.text.lexicon import listed


def worth_telling(found: Iterable[Finding], happenings: Sequence[Happening], choices: Choices) -> dict[Finding, Roles]:
    """In time order, with their roles."""
    voted = ((finding, roles_of(finding.voices)) for finding in sorted(found, key=lambda finding: finding.begin))
    return {
        finding: roles
        for finding, roles in voted
        if is_whole(finding, roles) and not is_weighed(finding, roles, happenings, choices)
    }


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
    return bool(
        roles.agent or roles.patient or finding.figure or (roles.place and roles.action in listed("verbs", "major"))
    )


def is_weighed(finding: Finding, roles: Roles, happenings: Sequence[Happening], choices: Choices) -> bool:
    """Patterns read every English post of a fast story, and so judge their actions better than a shortlist can."""
    rule = rule_of(roles, choices)
    if rule and choices.is_patterned and not finding.is_sourced:
        return True
    return any(each.rule is rule and abs(each.begin - finding.begin) <= 5 * choices.window for each in happenings)
