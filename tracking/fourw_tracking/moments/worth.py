"""Keep the findings that say enough to be told, and that a domain's patterns have not weighed already."""

from collections.abc import Iterable, Sequence

from fourw_tracking.choices import Choices
from fourw_tracking.moments.roles import Roles, roles_of
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.moments.trickle import Finding
from fourw_tracking.text.language import ENGLISH
from fourw_tracking.text.lexicon import listed


def worth_telling(found: Iterable[Finding], happenings: Sequence[Happening], choices: Choices) -> dict[Finding, Roles]:
    """In time order, with their roles."""
    voted = ((finding, roles_of(finding.voices)) for finding in sorted(found, key=lambda finding: finding.begin))
    return {
        finding: roles
        for finding, roles in voted
        if is_whole(finding, roles) and not is_weighed(finding, roles, happenings, choices)
    }


def is_whole(finding: Finding, roles: Roles) -> bool:
    if finding.is_sourced:
        return True
    if roles.action in listed("verbs", "light"):
        return False
    if roles.action in listed("verbs", "speech"):
        return bool(roles.agent and (roles.topic or roles.patient))
    return bool(
        roles.agent or roles.patient or finding.figure or (roles.place and roles.action in listed("verbs", "major"))
    )


def is_weighed(finding: Finding, roles: Roles, happenings: Sequence[Happening], choices: Choices) -> bool:
    """Patterns read every English post of a fast story, and so judge their actions better than a shortlist can."""
    rules = [rule for rule in choices.domain.rules if roles.action in rule.verbs and not choices.domain.slow]
    if rules and choices.language.code == ENGLISH and not finding.is_sourced:
        return True
    return any(h.rule in rules and abs(h.begin - finding.begin) <= 5 * choices.window for h in happenings)
