"""Gather statements into groups: by the action that they report, or else by the words that they share."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import dropwhile
from math import sqrt

from fourw_ontology.domain import Rule
from fourw_tracking.bursts.eld.clusters import Cluster, Clusters
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.gist import main_verb, most_typical
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.reports.saying import Said
from fourw_tracking.reports.statements import Statement

LONG = 2 * 86_400  # After this many silent seconds, the same words are about another happening.
AGAIN = "again"
ALIKE = 0.42  # The cosine of a statement with its stream.
LEAST_VOICES = 3
MANY = 8  # Voices that are too many to agree by chance.
PASSED_ON = 4  # Accounts.
UNEXPECTED = 0.3  # The reaction that a report needs when it has none of the domain's actions.
DROWNING = 2
ONSET = 0.1  # A report begins when it has this share of the pace that it reaches.
COVERED = 0.55  # The share of its stream's weight that a statement must have the words for.
QUIET = (3, 12)  # The windows of silence that end a stream, in the first gathering and in the second.
SOON = 0.2  # Windows. A report that gains a name or a figure this soon is still the same report.

Sayings = Mapping[Statement, list[Said]]


def is_backed(group: Group) -> bool:
    """Whether enough independent voices make the report, for how busy the story was."""
    rates = sorted(text.rate for text in group.texts)
    reaction = group.rule.reaction if group.rule else UNEXPECTED
    # Two voices that others pass on count as three.
    voices = group.voices + (group.voices == 2 and group.accounts >= PASSED_ON)
    return group.is_sourced or voices >= max(LEAST_VOICES, reaction * sqrt(rates[len(rates) // 2]))


def by_action(said: Sayings, window: int) -> list[Group]:
    """The groups of the actions that are told apart by who and how many, whatever else their posts say."""
    keyed: defaultdict[Rule, defaultdict[Hashable, list[Statement]]] = defaultdict(lambda: defaultdict(list))
    for statement, reports in said.items():
        for report in reports:
            if not report.rule.repeats:
                keyed[report.rule][key_of(report, statement)].append(statement)
    return [group for rule, lists in keyed.items() for group in told_apart(rule, lists, said, window)]


def key_of(report: Said, statement: Statement) -> Hashable:
    """Whom the report is about, or else its figure, or else that it happened again."""
    who = subject_of(report.rule, report.agent, report.patient)
    is_again = bool(report.rule.alone) and is_addition(statement)
    return who or (AGAIN if is_again else figure_of(report))


def subject_of(rule: Rule, agent: Words | None, patient: Words | None) -> Words | None:
    return agent if rule.agent == "required" else patient or agent


def figure_of(report: Said) -> str | int | None:
    value = report.details.get(report.rule.slots[0]) if report.rule.slots else None
    return value if str(value)[0].isdigit() else None


def is_addition(statement: Statement) -> bool:
    text = " ".join(statement.words).replace("more than", "")
    return not lexicon().again.isdisjoint(text.split())


def told_apart(rule: Rule, lists: Mapping[Hashable, list[Statement]], said: Sayings, window: int) -> list[Group]:
    """One action's groups. A vague report stands only until a specific one comes, and is then its echo."""
    silence = rule.alone or LONG
    groups: list[Group] = []
    for key, statements in lists.items():
        for run in runs(statements, silence if key == AGAIN else LONG) if key is not None else ():
            group = from_onset(run, rule, window)
            group.figure = key if isinstance(key, int | str) and key != AGAIN else None
            groups += [group] if is_backed(group) else []
    groups.sort(key=lambda group: group.begin)
    begins = [group.begin - SOON * window for group in groups]
    vague: list[Statement] = []
    for statement in lists.get(None, ()):
        latest = groups[place - 1] if (place := bisect_right(begins, statement.time)) else None
        is_echo = latest and statement.time - latest.statements[-1].time <= silence
        (latest.echoes if latest and is_echo else vague).append(statement)
    for group in groups:
        # When far more give no figure than give one, theirs is the report that everyone heard.
        if group.figure is not None and len(group.echoes) >= DROWNING * len(group.statements):
            vague, group.echoes = sorted(vague + group.echoes, key=lambda statement: statement.time), []
    return groups + [group for run in runs(vague, silence) if is_backed(group := from_onset(run, rule, window))]


def from_onset(statements: list[Statement], rule: Rule, window: int) -> Group:
    """The group, less the few who spoke of it as done long before the rest."""
    times = [statement.time for statement in statements]
    paces = [bisect_right(times, time + 2 * window) - place for place, time in enumerate(times)]
    start = next(place for place, pace in enumerate(paces) if pace >= ONSET * max(paces))
    return Group(statements[start:], rule, echoes=statements[:start])


def from_first_report(group: Group, said: Sayings, weights: Mapping[int, float]) -> list[Statement]:
    """Its statements from the first that has its action, or else its verb. Those before only share its other words."""
    if group.rule:
        return list(dropwhile(lambda s: all(report.rule is not group.rule for report in said[s]), group.statements))
    verb = main_verb(most_typical(group, weights)[0])
    return list(dropwhile(lambda statement: verb in group.shares and verb not in statement.stems, group.statements))


def runs(statements: list[Statement], silence: float) -> Iterator[list[Statement]]:
    start = 0
    for end in range(1, len(statements) + 1):
        if end == len(statements) or statements[end].time - statements[end - 1].time > silence:
            yield statements[start:end]
            start = end


def by_content(said: Sayings, weights: Mapping[int, float], window: int) -> list[Group]:
    """The story's own streams. What is strained out of one gets another chance to form its own."""
    groups: list[Group] = []
    left = list(said)
    for quiet in QUIET:
        found = [strained(group, weights) for group in streams(left, quiet * window)]
        for group in found:
            group.rule = usual_rule(group, said)
        groups += [group for group in found if group.statements and is_backed(group)]
        used = {statement for group in groups for statement in group.statements}
        left = [statement for statement in left if statement not in used]
    return groups


def usual_rule(group: Group, said: Sayings) -> Rule | None:
    """The action that the most voices report, if enough of them do."""
    votes = dict.fromkeys((s.speaker, report.rule) for s in group.statements for report in said[s])
    for rule, count in Counter(rule for _, rule in votes).most_common(1):
        return rule if count >= max(1 if group.is_sourced else 2, 0.4 * group.voices) else None
    return None


def streams(statements: list[Statement], quiet: float) -> Iterator[Group]:
    """A statement and its denial share their words, so they are kept apart."""
    found: list[Cluster] = []
    for is_negative in (False, True):
        clusters, swept = Clusters(quiet, ALIKE), 0.0
        for place, statement in enumerate(statements):
            if statement.time > swept + quiet:
                clusters.retire(swept := statement.time, 0)
            if statement.is_negative == is_negative:
                cluster = clusters.add(place, statement.time, statement.vector)
                found += [cluster] if len(cluster.rows) == 1 else []
    groups = (Group([statements[row] for row in cluster.rows]) for cluster in found)
    return (group for group in groups if len(group.statements) > 1 or group.is_sourced)


def strained(group: Group, weights: Mapping[int, float]) -> Group:
    """Only the statements that say most of what the group does. A stream drifts, and its first may not."""
    for _ in range(2):
        core = {stem: (weights[stem] * share) ** 2 for stem, share in group.shares.items() if share >= 0.3}
        needed = COVERED * sum(core.values())
        kept = [
            s for s in group.statements if s.text.is_sourced or sum(core.get(stem, 0) for stem in s.stems) >= needed
        ]
        group = Group(kept)
    return group
