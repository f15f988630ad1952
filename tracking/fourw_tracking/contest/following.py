"""Follow a contest through its happenings: who is on which side, the score, and whether it adds up."""

from collections import defaultdict
from collections.abc import Mapping

from fourw_ontology.domain import Contest
from fourw_tracking.contest.scorelines import Score
from fourw_tracking.moments.rush.details import Samples, agreed
from fourw_tracking.moments.rush.happening import Happening
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.spans import words_in
from fourw_tracking.text.patterns import placeholders_of
from fourw_tracking.text.sentences import OWNER


def scoring_sides(happenings: list[Happening]) -> dict[Happening, int]:
    """The side whose number rose by one with each scoring happening, where the scores before and after show that."""
    found = {}
    last: Score | None = (0, 0)
    for happening in happenings:
        now = happening.oriented
        if happening.rule.marks == "start":
            last = (0, 0)
        elif happening.rule.scores_for:
            if now and last and sorted(rise := (now[0] - last[0], now[1] - last[1])) == [0, 1]:
                found[happening] = rise.index(1)
            last = now
        elif now:
            last = now
    return found


def sides_of_people(
    happenings: list[Happening], contest: Contest, resolver: Resolver, samples: Samples
) -> dict[str, int]:
    """Each last name's side, from the user's list, the score and posts that say so, where those agree."""
    votes: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for happening, side in scoring_sides(happenings).items():
        if happening.key:
            own = side if happening.rule.scores_for == "own side" else 1 - side
            votes[happening.key] += [(f"score {happening.begin} {vote}", own) for vote in range(4)]
    for happening in happenings:
        # Posts about a score for the other side name the side that gains.
        if happening.key and happening.rule.scores_for != "other side":
            for seen in happening.backing.sample:
                for pattern in contest.belongs:
                    for filled in samples.filled(pattern, seen):
                        given = dict(zip(names := placeholders_of(pattern), filled, strict=True))
                        said = resolver.sides.side_of(given["side"][0])
                        nearest = [word for word in given["agent"] if word != OWNER][-1 if names[0] == "agent" else 0]
                        if said is not None and (people := resolver.people(nearest)):
                            votes[people[0].last].append((seen.speaker, said))
    sides = {last: chosen for last, cast in votes.items() if (chosen := agreed(cast, 0.8)) is not None}
    for happening in happenings:
        if happening.key and len(patients := {name.last for name in happening.patients}) == 1:
            known = {sides[last] for last in (happening.key, *patients) if last in sides}
            if len(known) == 1 and happening.rule.in_pauses:
                sides.setdefault(happening.key, known.pop())
    listed: defaultdict[str, set[int | None]] = defaultdict(set)
    for words, name in resolver.known.items():
        if name.side:
            listed[words[-1]].add(resolver.sides.index_of(words_in(name.side)))
    for last, teams in listed.items():
        sides.pop(last, None)
        if len(teams) == 1 and (team := teams.pop()) is not None:
            sides[last] = team
    return sides


def discrepancies(happenings: list[Happening], labels: Mapping[int, str]) -> list[str]:
    """A note for each reported final score that the scoring happenings do not add up to."""
    notes = []
    found: list[Happening] = []
    for happening in happenings:
        if happening.rule.scores_for:
            found.append(happening)
        elif happening.rule.marks == "end":
            if (score := happening.oriented or happening.score) and sum(score) != len(found):
                result = f"{score[0]}-{score[1]}"
                result = f"{labels[0]} {result} {labels[1]}" if happening.oriented and labels else result
                notes.append(
                    f"The score does not add up: posts give the result as {result}, which takes {sum(score)} scoring "
                    f"moments, but the timeline has {len(found)}."
                )
            found = []
    return notes
