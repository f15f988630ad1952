"""Make one story of several contests that followed one another."""

from collections.abc import Sequence
from dataclasses import replace

from fourw_ontology.participant import Participant
from fourw_ontology.story import Story


def joined(contests: Sequence[Story]) -> Story:
    """The participants of the contest with the most posts rank first, and then those of the next."""
    if len(contests) == 1:
        return contests[0]
    merged: dict[str, Participant] = {}
    for contest in sorted(contests, key=lambda contest: -contest.post_count):
        for one in contest.participants:
            first = merged.get(one.iri) or replace(one, post_count=0, rank=len(merged) + 1)
            aliases = tuple(alias for alias in dict.fromkeys([*first.aliases, *one.aliases]) if alias != first.name)
            merged[one.iri] = replace(first, aliases=aliases, post_count=first.post_count + one.post_count)
    split = (
        f"The posts turn to new sides, so they were followed as {len(contests)} contests, one after another. "
        f"The second begins at {contests[1].begin:%Y-%m-%d %H:%M} UTC."
    )
    return replace(
        contests[0],
        end=contests[-1].end,
        post_count=sum(contest.post_count for contest in contests),
        moments=tuple(moment for contest in contests for moment in contest.moments),
        participants=tuple(merged.values()),
        notes=(*dict.fromkeys(note for contest in contests for note in contest.notes), split),
    )
