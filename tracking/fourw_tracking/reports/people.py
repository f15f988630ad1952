"""Tell people from places and organisations, where no contest says who takes part."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from fourw_ontology.participant import Kind
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.resolver import Name
from fourw_tracking.names.spots import Words, as_written, words_in
from fourw_tracking.reports.lexicon import lexicon

SPOT = re.compile(r"[<\[][^ ]+")


class People:
    """Who is named in a line, and what kind of participant each is."""

    def __init__(
        self, identities: Identities, lines: Sequence[str], geography: Callable[[str], str | None] | None
    ) -> None:
        self.identities, self.resolver, self.geography = identities, identities.resolver, geography or (lambda _: None)
        self._named: dict[str, tuple[Words, ...]] = {}
        self._kinds: dict[Words, Kind] = {}
        self.titled = {who for who, count in self._after(lexicon().titles, lines).items() if count >= 2}
        # People are called Hill and Park too, but "in" or "at" seldom comes before them.
        self.sites = set(self._after(("in", "at", "near", "outside", "inside"), lines))

    def _after(self, words: Collection[str], lines: Sequence[str]) -> Counter[Words]:
        spots = re.findall(rf" (?:{'|'.join(sorted(words))}) (?= (<[^ ]+))", "".join(lines))
        return Counter(who for spot in spots for who in self.in_spot(spot)[:1])

    def in_spot(self, spot: str) -> tuple[Words, ...]:
        if spot not in self._named:
            found = tuple(map(self.identities.of, self.resolver.names(spot)))
            written = words_in(as_written(spot))
            # A person goes by one word of their name. A firm is not the product whose name begins with its own.
            is_other = len(found) == len(written) == 1 and found[0][0] == written[0] and self.is_thing(found[0])
            self._named[spot] = (written,) if is_other else found
        return self._named[spot]

    def in_line(self, line: str) -> list[Words]:
        return [who for spot in SPOT.findall(line) for who in self.in_spot(spot)]

    def name(self, who: Words) -> str:
        known = self.resolver.known.get(who)
        return known.name if known else self.resolver.counts.spelling(who)

    def kind(self, who: Words) -> Kind:
        if who not in self._kinds:
            self._kinds[who] = self._kind(who)
        return self._kinds[who]

    def _kind(self, who: Words) -> Kind:
        words, language = lexicon(), self.resolver.language
        if (known := self.resolver.known.get(who)) and known.kind != "unknown":
            return known.kind
        counts = self.resolver.counts
        # Some cities and peoples are first names too, but then the first word is mostly used without the rest.
        is_local = self.geography(who[0]) and counts.capital[who[0]] > 3 * counts.runs[who]
        is_full_name = len(who) > 1 and who[0] in language.given_names and not is_local
        if who in self.titled and (is_full_name or not self.geography(" ".join(who))):
            return "person"
        if len(who) > 1 and who[-1] in words.places and (not is_full_name or who in self.sites):
            return "place"
        if is_full_name:
            return "person"
        if self.is_listed_place(who):
            return "place"
        return "organisation" if not words.bodies.isdisjoint(who) else "unknown"

    def is_thing(self, who: Words) -> bool:
        """Whether the posts often put the article before a name, as they seldom do before a person's."""
        counts = self.resolver.counts
        is_given = who[0] in self.resolver.language.given_names
        return (
            not is_given
            and who not in self.resolver.known
            and counts.after_article[who[0]] * 15 > counts.capital[who[0]] + 15
        )

    def is_listed_place(self, who: Words) -> bool:
        return self.geography(" ".join(who)) == "place"

    def may_be_person(self, who: Words) -> bool:
        """Whether a name is a person's, or could be for all that the posts show."""
        if self.kind(who) != "unknown":
            return self.kind(who) == "person"
        is_thing = self.is_thing(who) or any(map(self.geography, who))
        name = Name(who[-1], who if len(who) > 1 else None)
        return self.can_act(who) and not is_thing and self.resolver.may_be_person(name)

    def can_act(self, who: Words) -> bool:
        """Whether a name can be an agent: a place or its people cannot, nor a word that only has a capital."""
        if self.kind(who) != "unknown":
            return self.kind(who) != "place"
        parts = " ".join(who).split()
        return not all(len(p) < 3 or self.resolver.language.is_ordinary(p) or self.geography(p) for p in parts)
