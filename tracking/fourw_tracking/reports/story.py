"""From the kept texts to what they report."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from math import log

from fourw_tracking.choices import Choices
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import by_action, by_content, is_backed
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.people import People
from fourw_tracking.reports.quoting import choose_quotes
from fourw_tracking.reports.repeats import Record
from fourw_tracking.reports.reporter import Reporter
from fourw_tracking.reports.revisions import link
from fourw_tracking.reports.saying import read_actions
from fourw_tracking.reports.scorecards import scorecards
from fourw_tracking.reports.screen import HELD, Screen
from fourw_tracking.reports.statements import Statement, weigh
from fourw_tracking.reports.worth import Worth


def findings(statements: list[Statement], choices: Choices, people: People, screen: Screen) -> list[Finding]:
    """The story's distinct reports, in time order."""
    reporter, found = candidates(statements, choices, people, screen)
    worth, record = Worth(choices, people, reporter.said), Record(reporter.said, choices, scorecards()["repeat"])
    for each in filter(worth.is_news, found):
        record.add(each, record.original(each))
    for report, (_, *repeats) in record.kept.items():
        report.group.echoes += [s for each in repeats for s in (*each.group.statements, *each.group.echoes)]
    choose_quotes(record.kept, reporter, worth)
    kept = sorted(record.kept, key=lambda found: found.group.begin)
    link(kept)
    return kept


def candidates(
    statements: list[Statement], choices: Choices, people: People, screen: Screen
) -> tuple[Reporter, list[Finding]]:
    """The findings in time order. Of those that come together, the fuller is first."""
    screen.learn(statement.body for statement in statements)
    for text, own in groupby(statements, key=lambda statement: statement.text):
        parts = list(own)
        cited = {who for part in parts for who in people.in_line(part.cited)}
        # Someone who is cited may be spoken of too, as in "Roux says that Roux took the money".
        is_said = any(screen.is_sensitive(line) for part in parts if cited for line in (part.body, part.cited))
        text.is_sensitive = is_said or screen.is_sensitive(text.seen.line, cited)
    weights = weigh(statements)
    said = read_actions([statement for statement in statements if statement.is_factual], choices, people)
    reporter = Reporter(choices, people, said, weights)
    typed, others = (
        list(filter(None, map(reporter.finding, screened(groups))))
        for groups in (by_action(said, choices.window), by_content(said, weights, choices.window))
    )
    for each in typed:
        each.is_typed = True

    def turn(found: Finding) -> float:
        return found.group.begin - choices.window * (2 * found.is_typed + log(found.group.voices) / 2)

    return reporter, sorted(typed + others, key=turn)


def screened(groups: list[Group]) -> Iterator[Group]:
    """Each group whole if it is sensitive itself, and otherwise without its sensitive posts, if it can do without."""
    for group in groups:
        clean = [statement for statement in group.statements if not statement.text.is_sensitive]
        # A headline in the domain's own words takes nothing from the posts, whatever else they go on to say.
        is_fixed = group.rule and "{gist}" not in group.rule.headline
        # Nor is a happening hidden because later posts blame someone for it.
        first = list(takewhile(lambda statement: not statement.text.is_sensitive, group.statements))
        enough = clean if is_fixed else first if group.rule else []
        is_slight = sum(text.is_sensitive for text in group.texts) < HELD * len(group.texts)
        if is_slight or (enough and is_backed(Group(enough, group.rule))):
            group.keep(clean)
        if is_backed(group):
            yield group
