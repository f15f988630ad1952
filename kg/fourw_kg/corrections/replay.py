"""Applying a story's corrections, in the order made, to what a build found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fourw_kg.corrections import merging, moments, participants
from fourw_kg.corrections.entry import Entry, Misfit
from fourw_kg.corrections.suspects import suspects
from fourw_kg.corrections.wording import summary
from fourw_kg.modeller.moments import as_it_stands
from fourw_kg.names import everyone
from fourw_kg.publishing import unnamed, withheld
from fourw_kg.roles import roles
from fourw_kg.wording import counted
from fourw_ontology.correction import Correction
from fourw_ontology.moment import Mention, Moment
from fourw_ontology.participant import Participant
from fourw_ontology.post import Post
from fourw_ontology.story import Story


class Replayed(NamedTuple):
    """The corrected story, in which a retracted moment still has its facts, so that it can be found again."""

    story: Story
    problems: dict[int, str]  # Why each correction that is not applied is not, by number.
    held: frozenset[str]  # The moments that were held, whether or not they have been confirmed or retracted since.
    suspected: frozenset[str]  # Those of them that may be a corrected report in a new guise.
    unlisted: list[Participant]  # Those who were rejected, or taken off a held moment and are in no other.

    def shown(self) -> Story:
        """The story as its owner sees it. Retracting a held moment must not release what it alleged."""
        story = self.story
        unreleased = {m.iri for m in story.moments if m.iri in self.held and m.status == "retracted"}
        # Readers are owed the reason only for what they may have seen.
        unseen = unreleased - {made.target for made in story.corrections if made.kind == "confirm"}
        corrections = tuple(replace(made, note=None) if made.target in unseen else made for made in story.corrections)
        story = unnamed(withheld(replace(story, corrections=corrections), unreleased), self.unlisted)
        note = f"{counted(len(self.problems), 'correction')} could not be applied. See `fourw correct list`."
        notes = (*story.notes, note) if self.problems else story.notes
        if waiting := sum(m.iri in self.suspected and m.status == "held" for m in story.moments):
            notes += (f"Held for review: {counted(waiting, 'moment')} that may repeat what a journalist corrected.",)
        retracted = {moment.iri for moment in story.moments if moment.status == "retracted"}
        standing = (replace(m, leads_to=tuple(i for i in m.leads_to if i not in retracted)) for m in story.moments)
        return replace(story, moments=tuple(map(_as_it_stands, standing)), notes=notes)


def _as_it_stands(moment: Moment) -> Moment:
    """Whoever loses their role by a retraction stays named in it, or they would be published as in no moment at all."""
    now = as_it_stands(moment)
    lost = [Mention(iri, 0) for iri in roles(moment) if iri not in roles(now)] if now is not moment else []
    return replace(now, mentions=(*now.mentions, *lost)) if lost else now


def replay(built: Story, entries: Sequence[Entry], posts: Mapping[str, Post]) -> Replayed:
    """`posts` holds, by key, those that moments were added from."""
    story, problems = replace(built, corrections=()) if entries else built, {}
    held = {moment.iri for moment in built.moments if moment.status == "held"}
    suspected: dict[int, set[str]] = {}
    unlisted: list[Participant] = []
    for entry in entries:
        before = story.participants
        try:
            story, target = _applied(story, entry, posts)
        except Misfit as misfit:
            problems[entry.number] = str(misfit)
            if entry.kind == "reject" and (who := entry.participant):  # The posts may hold the name all the same.
                unlisted.append(Participant("", who.name, aliases=who.aliases))
        else:
            record = Correction(entry.number, entry.kind, entry.made, summary(entry), entry.note, target)
            story = replace(story, corrections=(*story.corrections, record))
            if target and entry.moment and entry.moment.was_held:
                held.add(target)
            if entry.moment or entry.kind == "reject":
                listed = everyone([story])
                unlisted += [one for one in before if one.iri not in listed and (one.is_named or not entry.moment)]
        suspected[entry.number] = suspects(entry, story, is_applied=entry.number not in problems)
        story = _holding(story, suspected[entry.number])
    for number in problems:
        if waiting := [m.headline for m in story.moments if m.iri in suspected[number] and m.status == "held"]:
            advice = "Confirm or retract what is held, or undo this to release it."
            problems[number] += f" Held, as it may be that report: {'; '.join(map(repr, waiting))}. {advice}"
    every = frozenset[str]().union(*suspected.values())
    return Replayed(story, problems, every | held, every, unlisted)


def _holding(story: Story, iris: set[str]) -> Story:
    if not iris:
        return story
    return replace(story, moments=tuple(replace(m, status="held") if m.iri in iris else m for m in story.moments))


def _applied(story: Story, entry: Entry, posts: Mapping[str, Post]) -> tuple[Story, str | None]:
    if entry.lapsed:
        raise Misfit("It rested on a post that has been forgotten.")
    if entry.kind == "retitle":
        return replace(story, title=entry.name or ""), None
    if entry.moment and entry.duplicate:
        return merging.merged(story, entry.moment, entry.duplicate)
    if entry.participant:
        return participants.corrected(story, entry, entry.participant)
    if entry.moment:
        return moments.corrected(story, entry, entry.moment)
    return moments.added(story, entry, posts.get(entry.post or ""))
