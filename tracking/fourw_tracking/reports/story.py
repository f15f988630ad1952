"""From the kept texts to what they report."""

from collections.abc import Iterator
from itertools import groupby

from fourw_tracking.choices import Choices
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import by_action, by_content, is_backed
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.people import People
from fourw_tracking.reports.repeats import Record
from fourw_tracking.reports.reporter import Reporter
from fourw_tracking.reports.saying import read_actions
from fourw_tracking.reports.screen import HELD, Screen
from fourw_tracking.reports.statements import Statement, weigh


def findings(statements: list[Statement], choices: Choices, people: People, screen: Screen) -> list[Finding]:
    """The story's distinct reports, in time order."""
    screen.learn(statement.body for statement in statements)
    for text, own in groupby(statements, key=lambda statement: statement.text):
        parts = list(own)
        cited = {who for part in parts for who in people.in_line(part.cited)}
        # Someone who is cited may be spoken of too, as in "Roux says that Roux took the money".
        is_said = any(screen.is_sensitive(line) for part in parts if cited for line in (part.body, part.cited))
        text.is_sensitive = is_said or screen.is_sensitive(text.seen.line, cited)
    weights = weigh(statements)
    said = read_actions([statement for statement in statements if statement.is_factual], choices, people)
    typed, others = (
        list(screened(groups))
        for groups in (by_action(said, choices.window), by_content(said, weights, choices.window))
    )
    reporter = Reporter(choices, people, said, weights)
    record = Record(said, weights, choices)
    return record.distinct(*(list(filter(None, map(reporter.finding, groups))) for groups in (typed, others)))


def screened(groups: list[Group]) -> Iterator[Group]:
    """Each group whole if it is sensitive itself, and otherwise without its sensitive posts, if it can do without."""
    for group in groups:
        clean = [statement for statement in group.statements if not statement.text.is_sensitive]
        # A headline in the domain's own words takes nothing from the posts, whatever else they go on to say.
        is_fixed = group.rule and "{gist}" not in group.rule.headline
        if (is_fixed and clean and is_backed(Group(clean, group.rule))) or sum(
            text.is_sensitive for text in group.texts
        ) < HELD * len(group.texts):
            group.keep(clean)
        if is_backed(group):
            yield group
