"""Making, listing and undoing an archive's corrections."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack, cast, get_args

from fourw_kg.archive import Folder
from fourw_kg.corrections import asking, finding, linking, suspects
from fourw_kg.corrections.changes import Changes, as_confirmed, rules_of, with_changes
from fourw_kg.corrections.desk import Desk, Listed, editing, listed
from fourw_kg.corrections.entry import Entry
from fourw_kg.names import called, everyone
from fourw_kg.text import printable
from fourw_kg.times import zone
from fourw_ontology.correction import CorrectionKind
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import participant_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Kind, Participant
from fourw_ontology.paths import StrPath
from fourw_ontology.story import Story

Filling = Callable[[Desk, Entry, Participant, Story], Entry]
_STATUS = {"confirm": "confirmed", "hold": "held", "retract": "retracted"}


class Corrector:
    """Corrects an archive, or only one `story` of it. docs/corrections.md describes each correction.

    A participant is given by name or IRI. A moment is given by IRI, or by its time in `timezone`, words of its
    headline, or both. Each method returns what it changed in each story. A `note` is published with its target,
    except that of a hold.
    """

    def __init__(self, archive: StrPath | Folder, *, story: str | None = None, timezone: str | None = None) -> None:
        self.folder = archive if isinstance(archive, Folder) else Folder(archive)
        self.story, self.timezone = story, zone(timezone).key
        self.folder.revision()  # Refuses a folder that is not an archive, rather than making one there.

    def history(self) -> list[Listed]:
        """Every correction in the order made, with the problem of any that is not applied."""
        names = [self.story] if self.story else self.folder.names()
        rows = (row for name in names for row in listed(self.folder, name))
        return sorted(rows, key=lambda row: row.number)

    def undo(self, number: int | None = None) -> list[Listed]:
        """Take back a correction, or without a number the latest."""
        with editing(self.folder, self.story) as desk:
            return desk.undo(number)

    def merge(self, participant: str, into: str, *, note: str | None = None) -> list[Listed]:
        """Make two participants one. The second may be in another story."""

        def fill(desk: Desk, entry: Entry, who: Participant, story: Story) -> Entry:
            here, everywhere = ([_lacking(s, who) for s in each] for each in (desk.having(who), desk.stories))
            if not called(into, everywhere) and who.iri in called(into, desk.stories):
                raise FourwError(f"{participant!r} and {into!r} are already one participant.")
            other = asking.participant(into, here if called(into, here) else everywhere)
            if own := everyone([story]).get(other.iri):
                return replace(entry, into=finding.who_is(own))
            return replace(entry, becomes=linking.identity(other))

        return self._participant("merge", participant, note, fill)

    def rename(self, participant: str, name: str, *, note: str | None = None) -> list[Listed]:
        """Give a participant another name. The old one becomes an alias."""
        if not (new := asking.line(name, "name")):
            raise FourwError("The new name is empty. Give one, or reject the participant.")

        def fill(desk: Desk, entry: Entry, who: Participant, story: Story) -> Entry:
            first = desk.having(who)[0]
            if any(one.name == new for one in story.participants):
                advice = "Merge the two instead." if who.name != new else "Give another name."
                raise FourwError(f"{story.name!r} already has a participant called {new!r}. {advice}")
            return replace(entry, name=new, iri=participant_iri(new, first.name, first.domain) if " " in new else None)

        return self._participant("rename", participant, note, fill)

    def retype(self, participant: str, kind: str, *, note: str | None = None) -> list[Listed]:
        """Say that a participant is a person, organisation or place, or unknown."""
        chosen = cast(Kind, asking.one_of(kind.lower().replace("z", "s"), get_args(Kind), "a kind"))
        return self._participant("retype", participant, note, lambda _, entry, *__: replace(entry, type=chosen))

    def relink(
        self, participant: str, link: str, *, wikipedia: str | None = None, note: str | None = None
    ) -> list[Listed]:
        """Link to a Wikidata id, an article's address, or a title in `wikipedia` or the story's source. "" unlinks."""
        wanted = asking.line(link, "link")

        def fill(desk: Desk, entry: Entry, who: Participant, story: Story) -> Entry:
            if not wanted and not (who.wikidata or who.article):
                raise FourwError(f"{who.name!r} has no link to remove. Give the link that it should have.")
            source = wikipedia or self.folder.recipe(story.name).get("wikipedia")
            return replace(entry, becomes=linking.linked(who, wanted, story, desk.stories, source)) if wanted else entry

        return self._participant("relink", participant, note, fill)

    def reject(self, participant: str, *, note: str | None = None) -> list[Listed]:
        """Remove a name that is no participant. Its moments stay."""
        return self._participant("reject", participant, note, lambda _, entry, *__: entry)

    def add(self, post: str, *, note: str | None = None, **changes: Unpack[Changes]) -> list[Listed]:
        """Add a moment from a saved post, given by id, key or link. It needs a headline or an action."""
        with editing(self.folder, self.story) as desk:
            story, key = desk.post(post)
            entry = replace(desk.entry("add", note), post=key)
            return desk.save({story.name: self._changing(desk, entry, changes, None, story)})

    def edit(self, moment: str | Moment, *, note: str | None = None, **changes: Unpack[Changes]) -> list[Listed]:
        """Change what a moment says. Unless a headline is given, the old one is made to agree."""
        return self._moment("edit", moment, note, changes)

    def reassign(
        self,
        moment: str | Moment,
        agent: str | None = None,
        *,
        patient: str | None = None,
        new: bool = False,
        note: str | None = None,
    ) -> list[Listed]:
        """Say who did it, or to whom. "" means nobody, and `new` allows a name that the story does not have."""
        return self._moment("reassign", moment, note, {"agent": agent, "patient": patient, "new": new})

    def confirm(self, moment: str | Moment, *, anyway: bool = False, note: str | None = None) -> list[Listed]:
        """Vouch for a moment, which releases it. A "Withdrawn report" needs `anyway`: the refusal gives its words."""
        return self._moment("confirm", moment, note, {}, anyway)

    def hold(self, moment: str | Moment, *, note: str | None = None) -> list[Listed]:
        """Keep a moment in the archive, with those who figure only in it, until it is confirmed."""
        return self._moment("hold", moment, note, {})

    def retract(self, moment: str | Moment, *, note: str | None = None) -> list[Listed]:
        """Withdraw a moment. Only its time, its status and the note are published."""
        return self._moment("retract", moment, note, {})

    def merge_moments(self, moment: str | Moment, into: str | Moment, *, note: str | None = None) -> list[Listed]:
        """Make two reports of one thing a single moment, with the words of the second and the posts of both."""
        with editing(self.folder, self.story) as desk:
            (its, gone), (story, kept) = desk.moment(moment, self.timezone), desk.moment(into, self.timezone)
            if its.name != story.name or gone.iri == kept.iri:
                raise FourwError("Only two different moments of one story can be merged.")
            which, duplicate = finding.which_is(kept, story), finding.which_is(gone, story)
            return desk.save({story.name: replace(desk.entry("merge", note), moment=which, duplicate=duplicate)})

    def retitle(self, title: str, *, note: str | None = None) -> list[Listed]:
        """Give the story the title that readers see. Its name stays, and "" brings back the title that it had."""
        with editing(self.folder, self.story) as desk:
            if len(desk.chosen) != 1:
                raise FourwError("Say which story to retitle, with --story.")
            entry = replace(desk.entry("retitle", note), name=asking.line(title, "title"))
            return desk.save({desk.chosen[0].name: entry})

    def _participant(self, kind: CorrectionKind, given: str, note: str | None, fill: Filling) -> list[Listed]:
        with editing(self.folder, self.story) as desk:
            iri = (who := asking.participant(given, desk.chosen)).iri
            entry, entries = desk.entry(kind, note), {}
            for story in desk.having(who):
                own = everyone([story])[iri]
                entries[story.name] = fill(desk, replace(entry, participant=finding.who_is(own)), own, story)
            return desk.save(entries)

    def _moment(
        self, kind: CorrectionKind, given: str | Moment, note: str | None, changes: Changes, anyway: bool = False
    ) -> list[Listed]:
        with editing(self.folder, self.story) as desk:
            story, moment = desk.moment(given, self.timezone)
            entry = replace(desk.entry(kind, note), moment=finding.which_is(moment, story))
            entry = replace(entry, bystanders=suspects.bystanders(moment, story))
            if kind in ("edit", "reassign"):
                entry = self._changing(desk, entry, changes, moment, story)
            elif moment.status == _STATUS[kind] and not entry.note:
                raise FourwError(f"{moment.headline!r} is {moment.status} already.")
            elif kind == "confirm" and desk.is_veiled(moment) and not anyway:
                posts = "".join(f"\n  {printable(post.text)}" for post in moment.evidence)
                raise FourwError(
                    f"This was withdrawn while held, and may harm someone. Confirming would publish {moment.headline!r}"
                    f" with these posts:{posts}\nTo publish it, confirm it with --anyway."
                )
            return desk.save({story.name: as_confirmed(entry, moment, story) if kind == "confirm" else entry})

    def _changing(self, desk: Desk, entry: Entry, changes: Changes, moment: Moment | None, story: Story) -> Entry:
        rules = rules_of(story, self.folder.recipe(story.name))
        return with_changes(entry, changes, moment, story, desk.stories, rules, self.timezone)


def _lacking(story: Story, who: Participant) -> Story:
    return replace(story, participants=tuple(one for one in story.participants if one.iri != who.iri))
