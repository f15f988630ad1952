"""Make a story's happenings agree with one another: in their order, and where one takes the place of another."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from fourw_tracking.moments.rush.happening import GRACE, Happening
from fourw_tracking.names.resolver import Name
from fourw_tracking.names.spans import Words

SAME_CONTEST = 3 * 3600  # Marks further apart than this belong to different contests.
BEYOND_RECAP = 4  # Times the support that it needs, which no recap of a score draws.


def consistent(happenings: list[Happening], identify: Callable[[Counter[Name]], Words | None]) -> list[Happening]:
    """The happenings that can all be true, in time order."""
    marks = fitting_marks([happening for happening in happenings if happening.rule.marks])
    actions = [happening for happening in happenings if not happening.rule.marks]
    actions = once_each(actions, {happening: identify(happening.agents) for happening in actions})
    actions = replaced(once_each(actions, {happening: identify(happening.patients) for happening in actions}))
    # Play may go on after what was reported as the end. A score that draws more than a recap does shows that it did.
    signs = [h for h in actions if h.rule.scores_for and h.support >= BEYOND_RECAP * h.needed]
    signs += [mark for mark in marks if mark.rule.marks == "decider"]
    kept = marks + [happening for happening in actions if is_in_play(happening, marks, signs)]
    return sorted(kept, key=lambda happening: (happening.begin, happening.rule.action.notation, happening.key or ""))


def fitting_marks(marks: list[Happening]) -> list[Happening]:
    """Take the best-supported marks first, and drop any that repeat one or come at an impossible time from one."""
    kept: list[Happening] = []
    for mark in sorted(marks, key=lambda mark: (mark.rule.marks == "decider", -mark.support)):
        near = [other for other in kept if abs(other.begin - mark.begin) < SAME_CONTEST]
        # Nothing counts after a decider, so it needs another mark to vouch for its time.
        if (near or mark.rule.marks != "decider") and all(
            can_follow(mark, other) and can_follow(other, mark) for other in near
        ):
            kept.append(mark)
    return sorted(kept, key=lambda mark: mark.begin)


def can_follow(later: Happening, earlier: Happening) -> bool:
    minutes = (later.begin - earlier.begin) / 60
    gaps = [gap for gap in later.rule.follows if gap.action == earlier.rule.action.notation]
    return later.rule is not earlier.rule and all(gap.least <= minutes <= gap.most for gap in gaps)


def once_each(happenings: list[Happening], people: Mapping[Happening, Words | None]) -> list[Happening]:
    """Of one person's happenings that cannot both be, keep the better supported. Spellings have been merged by now."""
    kept: dict[tuple[str, Words | None], list[Happening]] = {}
    for happening in sorted(happenings, key=lambda happening: -happening.support):
        rule = happening.rule
        same = kept.setdefault((rule.action.notation, people[happening]), [])
        apart = rule.alone if rule.repeats or not happening.key else SAME_CONTEST
        if (happening.key and not people[happening]) or all(
            abs(other.begin - happening.begin) >= apart or (rule.repeats and other.score != happening.score)
            for other in same
        ):
            same.append(happening)
    return [happening for same in kept.values() for happening in same]


def replaced(happenings: list[Happening]) -> list[Happening]:
    """Drop those that another replaces. One that is too weak to replace what it contradicts is dropped itself."""
    current = {happening: happening for happening in happenings}
    for new in (happening for happening in happenings if happening.rule.replaces):
        ways = {old: way for old in current if (way := new.replaces(old))}
        if ways and new in current:
            old = max(ways, key=lambda old: old.begin)
            if ways[old].same_agent or new.support >= ways[old].share * old.support:
                del current[old]
                current[new] = replace(new, agents=old.agents) if new.rule.agent == "optional" else new
            else:
                del current[new]
    return list(current.values())


def period(time: float, marks: list[Happening]) -> str:
    """A time's place among the marks: "before", "on", "pause", "after" or "decider". Without any, it is "on"."""
    near = [mark for mark in marks if abs(mark.begin - time) < SAME_CONTEST]
    last = next((mark.rule.marks for mark in reversed(near) if mark.begin + GRACE * has_stopped(mark) <= time), None)
    following = next((mark.rule.marks for mark in near if mark.begin > time), None)
    if any(mark.rule.marks == "decider" and mark.begin + GRACE <= time for mark in near):
        return "decider"
    if last == "pause" and following == "restart":
        return "pause"
    return "after" if last == "end" else "before" if last is None and following == "start" else "on"


def has_stopped(mark: Happening) -> bool:
    return mark.rule.marks in ("pause", "end")


def is_in_play(happening: Happening, marks: list[Happening], signs: list[Happening]) -> bool:
    """Reports from before the contest, in a pause or after it are recaps, and those in a decider do not count."""
    when = period(happening.begin, marks)
    if when == "after":
        went_on = any(0 <= sign.begin - happening.begin < SAME_CONTEST / 4 for sign in signs)
        return went_on or happening.support >= BEYOND_RECAP * happening.needed
    return when == "on" or (when == "pause" and happening.rule.in_pauses)
