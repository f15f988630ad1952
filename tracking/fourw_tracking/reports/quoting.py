"""Choose the posts that each kept report quotes. A post is quoted whole, so it should not run ahead of the timeline."""

from collections.abc import Callable, Mapping
from functools import partial
from math import log

from fourw_tracking.reports.finding import Finding, near
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.reports.reporter import Reporter
from fourw_tracking.reports.statements import Statement
from fourw_tracking.reports.worth import Worth

ADDS = 0.25  # The share of a repeat that must be new for it to be quoted,
ABOUT = 0.3  # and the share of the report that it must say.
MOST_ADDITIONS = 2
NEARLY = 0.85
TELLS = 0.6  # A post tells of a later report if it has this share of what is new in that.


def choose_quotes(kept: Mapping[Finding, list[Finding]], reporter: Reporter, worth: Worth) -> None:
    """`kept` has each report's tellings, with itself first."""
    for report, (_, *repeats) in kept.items():
        later = [each for each in near(report, kept) if each.group.begin > report.group.begin]
        foretells = partial(tells_of, news=[news for each in later if (news := news_in(each, report))])
        if foretells(report.typical[0]):
            reporter.word(report, partial(is_no_better, report=report, best=report.typical[0], foretells=foretells))
        fit = (each for each in repeats if not (worth.is_personal(each.typical[0]) or foretells(each.typical[0])))
        report.additions = additions(report, [each for each in fit if report.is_held or not each.is_held])


def is_no_better(
    statement: Statement, report: Finding, best: Statement, foretells: Callable[[Statement], bool]
) -> bool:
    """Whether a statement also runs ahead, says less of the report than the best does, or only passes it on."""
    says_less = report.share_in(statement.stems) < NEARLY * report.share_in(best.stems)
    return says_less or "@" in statement.text.seen.post.text or foretells(statement)


def news_in(later: Finding, report: Finding) -> dict[int, float]:
    """The stems that set a later report apart from an earlier one, with their shares. A figure alone does."""
    if later.group.figure is not None:
        return dict.fromkeys(lexicon().stems([str(later.group.figure)]) - {*report.group.core}, 1.0)
    new = {stem: later.weights[stem] for stem in later.group.core if stem not in report.group.core}
    return {stem: weight / sum(new.values()) for stem, weight in new.items()} if sum(new.values()) >= ADDS else {}


def stems_of(statement: Statement) -> set[int]:
    """Those of its whole post."""
    alike = lexicon().alike
    return {alike.get(stem, stem) for stem in statement.text.seen.stems}.union(statement.stems)


def tells_of(statement: Statement, news: list[dict[int, float]]) -> bool:
    stems = stems_of(statement)
    return any(sum(share for stem, share in each.items() if stem in stems) >= TELLS for each in news)


def additions(report: Finding, repeats: list[Finding]) -> list[Statement]:
    """The wordings of the repeats that add most to a report."""
    said = report.stems | stems_of(report.typical[0]) | lexicon().vague_stems
    chosen: list[Statement] = []

    def adds(found: Finding) -> float:
        return sum(found.weights[stem] for stem in found.group.core if stem not in said)

    left = [each for each in repeats if max(report.share_in(each.stems), each.share_in(report.stems)) >= ABOUT]
    while (left := [each for each in left if adds(each) >= ADDS]) and len(chosen) < MOST_ADDITIONS:
        best = max(left, key=lambda each: adds(each) * log(1 + each.group.voices))
        chosen.append(best.typical[0])
        said |= best.stems
    return sorted(chosen, key=lambda statement: statement.time)
