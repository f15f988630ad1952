"""From the kept texts to what they report."""

from collections.abc import Callable, Iterator
from itertools import groupby, takewhile
from math import log

from fourw_tracking.choices import Choices
from fourw_tracking.reports.finding import Finding
from fourw_tracking.reports.gathering import Sayings, by_action, by_content, is_backed
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.reports.people import People
from fourw_tracking.reports.repeats import Record
from fourw_tracking.reports.reporter import Reporter
from fourw_tracking.reports.revisions import link
from fourw_tracking.reports.saying import read_actions
from fourw_tracking.reports.scorecards import scorecards
from fourw_tracking.reports.screen import HELD, Screen
from fourw_tracking.reports.statements import Statement, weigh
from fourw_tracking.reports.worth import Worth

ADDS = 0.25  # The share of a repeat that must be new for it to be quoted.
MOST_ADDITIONS = 2


def findings(statements: list[Statement], choices: Choices, people: People, screen: Screen) -> list[Finding]:
    """The story's distinct reports, in time order."""
    said, found = candidates(statements, choices, people, screen)
    worth, record = Worth(choices, people, said), Record(said, choices, scorecards()["repeat"])
    for each in filter(worth.is_news, found):
        record.add(each, record.original(each))
    for each, tellings in record.kept.items():
        fold(each, tellings[1:], worth.is_personal)
    kept = sorted(record.kept, key=lambda found: found.group.begin)
    link(kept)
    return kept


def fold(report: Finding, repeats: list[Finding], is_personal: Callable[[Statement], bool]) -> None:
    """Count the repeats' posts towards a report, and keep the wordings that add most to it."""
    for each in repeats:
        report.group.echoes += [*each.group.statements, *each.group.echoes]
    words = lexicon()
    said = (
        report.stems | words.vague_stems | {words.alike.get(stem, stem) for stem in report.typical[0].text.seen.stems}
    )
    # A post is quoted whole, so it must be nothing but a report.
    left = [each for each in repeats if (report.is_held or not each.is_held) and not is_personal(each.typical[0])]

    def adds(found: Finding) -> float:
        return sum(found.weights[stem] for stem in found.group.core if stem not in said)

    while (left := [each for each in left if adds(each) >= ADDS]) and len(report.additions) < MOST_ADDITIONS:
        best = max(left, key=lambda each: adds(each) * log(1 + each.group.voices))
        report.additions.append(best.typical[0])
        said.update(best.stems)


def candidates(
    statements: list[Statement], choices: Choices, people: People, screen: Screen
) -> tuple[Sayings, list[Finding]]:
    """What each statement says, and the findings in time order. Of those that come together, the fuller is first."""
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

    return said, sorted(typed + others, key=turn)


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
