"""Give the roles that the reader found their participants, beside those that the statistics of names find."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from fourw_ontology.claim import Span
from fourw_ontology.iris import fold, participant_iri
from fourw_ontology.moment import Moment
from fourw_ontology.participant import Kind, KnownName, Participant
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.roles import Roles
from fourw_tracking.moments.screen import Screen
from fourw_tracking.names.people import label_of, people_in
from fourw_tracking.names.resolver import Resolver
from fourw_tracking.names.roster import Roster
from fourw_tracking.names.spans import Words, words_in
from fourw_tracking.text.language import ENGLISH
from fourw_tracking.text.lexicon import terms_in

ROLES = ("agent", "patient", "place", "source")
LEAST_USES = 3  # Read posts that must name someone who has no role.
MOST_PEOPLE = 80


class Participants:
    """Made before the roster, which must be told of the `names`. `join` it afterwards."""

    def __init__(self, found: Mapping[Finding, Roles], screen: Screen, choices: Choices, story: str) -> None:
        self.screen, self.choices, self.story = screen, choices, story
        places = Counter(words_in(r.claim.place.text) for each in found for r in each.reports if r.claim.place)
        self._keys = {
            (roles, role): self._key(role, span, finding, places)
            for finding, roles in found.items()
            for role in ROLES
            if (span := getattr(roles, role))
        }
        cast, kinds = screen.cast, Counter(self._keys.values())
        people = [who for who, uses in cast.uses.most_common(MOST_PEOPLE) if uses >= max(LEAST_USES, places[who])]
        people += [who for who, _, kind in kinds if kind == "person"]
        self.names = cast.known(people)
        self._labels: dict[Words, tuple[str, Kind | None]] = {}
        for (who, label, kind), _ in kinds.most_common():
            self._labels.setdefault(who, (label, kind))
            if kind and who not in self.names:
                self.names[who] = KnownName(label, kind, listed=False, is_read=True)
        self._voices = Counter[Words]()
        for finding, roles in found.items():
            for role in (role for role in ROLES if getattr(roles, role)):
                self._voices[self._keys[roles, role][0]] += len(finding.reports)
        self._all: dict[Words, Participant] = {}

    def _key(self, role: str, span: Span, finding: Finding, places: Counter[Words]) -> tuple[Words, str, Kind | None]:
        """Who a role is, their label, and their kind unless they have no name."""
        if span.kind == "person" and (
            role == "place" or places[words_in(span.text)] > self.screen.cast.uses[words_in(span.text)]
        ):
            span = span._replace(kind="place")
        elif span.kind == "person" and len(people := people_in(span.text)) == 1:
            beside = (
                name for each in finding.voices for named in each.text.reading.names for name in people_in(named.text)
            )
            return self.screen.cast.who(people[0], beside), people[0], "person"
        label, kind = label_of(span, self.choices.language.code == ENGLISH)
        is_place = self.choices.geography and self.choices.geography(fold(label)) == "place"
        if role == "place" and (is_place or not span.text.islower()):
            label, kind = label_of(span._replace(kind="place"))
        elif role == "source" and not kind and span.text.isupper():
            label, kind = span.text, "organisation"
        if kind:
            return words_in(label), label, kind if kind in ("organisation", "place") else "unknown"
        return ("", *terms_in(label)), label, None

    def known(self, resolver: Resolver, has_sides: bool) -> list[KnownName]:
        """Those that the user has not listed. In a contest, the statistics of all its posts know the players best."""
        return [
            name
            for who, name in self.names.items()
            if who not in resolver.known and who not in resolver.aliases
            if not (has_sides and (resolver.is_name(who[-1]) or resolver.sides.index_of(who) is not None))
        ]

    def join(self, roster: Roster) -> None:
        self.roster = roster
        for who, (label, kind) in self._labels.items():
            name = self.names[who].name if who in self.names else label
            iri = participant_iri(name, self.story, self.choices.domain.name if kind else None)
            unlisted = Participant(iri, name, kind or "unknown", post_count=self._voices[who], is_named=bool(kind))
            self._all[who] = (roster.find(name) if kind else None) or unlisted

    def of(self, roles: Roles, role: str) -> Participant | None:
        return self._all[key[0]] if (key := self._keys.get((roles, role))) else None

    def listed(self, moments: Collection[Moment], has_sides: bool) -> Iterable[Participant]:
        """By rank. A suspect or victim is listed only through a held moment, and so is published only with it."""
        attached = {iri for moment in moments for iri in attached_to(moment)}
        read = {one.iri for name in self.names.values() if (one := self.roster.find(name.name))}
        exposed = {one.iri for who in self.screen.exposed if (one := self.roster.find(" ".join(who)))}
        exposed |= {one.iri for who, one in self.roster.participants.items() if self.screen.hides(who)}
        ranked = [one for one in self.roster.ranked if has_sides or one.expected or one.iri in read | attached]
        ranked += sorted(self._all.values(), key=lambda one: (-one.post_count, one.name))
        kept = {one.iri: one for one in reversed(ranked)}
        for rank, iri in enumerate(dict.fromkeys(one.iri for one in ranked), 1):
            one = kept[iri]
            if iri in attached or one.expected or (iri not in exposed and one in self.roster.ranked):
                yield replace(one, rank=rank)


def attached_to(moment: Moment) -> list[str | None]:
    named, given = [each.participant for each in moment.mentions], [each.participant for each in moment.details]
    return [moment.agent, moment.patient, *moment.places, *named, *given]
