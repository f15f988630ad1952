"""Finish a slow story: its moments are what independent posts report, and its participants those whom they name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fourw_ontology.iris import fold, participant_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Participant
from fourw_tracking.choices import Choices
from fourw_tracking.finish.drafts import Drafter
from fourw_tracking.finish.reported import Reports
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.roster import Roster
from fourw_tracking.reports.disputes import Denials
from fourw_tracking.reports.people import People
from fourw_tracking.reports.screen import Screen
from fourw_tracking.reports.statements import statements_of, texts_of
from fourw_tracking.reports.story import findings
from fourw_tracking.tracker import Tracked

LEAST_VOICES = 2
LEAST_UNKNOWN = 5  # The voices for a name that nothing shows to be a person, place or organisation.


class Newsdesk:
    """Reads the kept texts. It comes before the roster, which must have everyone who acts in them."""

    def __init__(self, tracked: Tracked, choices: Choices, identities: Identities) -> None:
        self.tracked, self.choices = tracked, choices
        self.statements = statements_of(texts_of(tracked.texts), choices) if tracked.texts.height else []
        self.people = People(identities, [statement.line for statement in self.statements], choices.geography)
        self.screen = Screen(choices, self.people)
        self.found = findings(self.statements, choices, self.people, self.screen) if self.statements else []
        roles = (who for each in self.found for who in (each.agent, each.patient, each.source))
        self.actors = {who for who in roles if isinstance(who, tuple)}
        self.places: dict[str, Participant] = {}

    def settle_kinds(self, roster: Roster, story: str) -> None:
        """Keep the participants whom reports name, and give each its kind. Replies name anyone and anything."""
        people = self.people
        reports = (s for s in self.statements if s.is_factual and not s.text.is_sensitive)
        voices = Counter(who for who, _ in {(who, s.speaker) for s in reports for who in people.in_line(s.line)})
        screened = {who for s in self.statements if s.text.is_sensitive for who in people.in_line(s.line)}
        subjects = {who for each in self.found for who in each.named}
        for who, one in list(roster.participants.items()):
            kind, is_plain = people.kind(who), people.is_plain_name(who)
            if kind == "unknown":
                is_kept = who in subjects and is_plain and voices[who] >= LEAST_UNKNOWN
            else:  # Someone of no office whom no moment names may be there only as a victim.
                is_private = kind == "person" and who in screened and who not in people.titled
                is_kept = who in subjects or (is_plain and voices[who] >= LEAST_VOICES and not is_private)
            if not (is_kept or who in self.actors or one.expected):
                del roster.participants[who]
            elif kind == "unknown" and not one.expected and people.is_run_on(who):
                name = one.name.split()[0]
                iri = participant_iri(name, story, self.choices.domain.name)
                roster.participants[who] = replace(one, iri=iri, name=name, kind=kind, aliases=())
            else:
                roster.participants[who] = replace(one, kind=kind)

    def moments(self, drafter: Drafter, story: str) -> list[Moment]:
        listed = {fold(one.name): one for one in drafter.roster.participants.values()}
        for name, count in Counter(
            name for each in self.found for name in each.places for _ in each.group.texts
        ).items():
            new = Participant(participant_iri(name, story, self.choices.domain.name), name, post_count=count)
            self.places[name] = replace(listed.setdefault(fold(name), new), kind="place")
        denials = Denials(self.tracked.denials, self.choices.language)
        return Reports(drafter, self.screen, denials, self.places).moments(self.found, self.tracked.settled)

    def notes(self, moments: Sequence[Moment]) -> list[str]:
        notes = []
        if not self.screen.can_read and any(moment.status == "held" for moment in moments):
            notes.append("Accusations are recognised only in English, so moments that may name a person were held.")
        if self.choices.sources and not any(statement.text.is_sourced for statement in self.statements):
            notes.append("None of the listed sources has a post here. List accounts by handle and feeds by title.")
        return notes

    def participants(self, roster: Roster, moments: Sequence[Moment]) -> tuple[Participant, ...]:
        """A suspect or victim is listed only through a held moment, and so is published only with it."""
        roles = (iri for m in moments for iri in (m.agent, m.patient, *(each.participant for each in m.mentions)))
        attached = set(roles)
        exposed = (
            self.screen.exposed
            | {who for each in self.found if each.is_held for who in self.screen.named(each.typical[0].body)}
            - self.people.titled
        )
        kept = {
            one.iri: one
            for who, one in roster.participants.items()
            if who not in exposed or one.iri in attached or one.expected
        }
        kept |= {place.iri: place for place in self.places.values()}
        return tuple(replace(one, rank=rank) for rank, one in enumerate(kept.values(), 1))
