"""Tell people from places and organisations, where no contest says who takes part."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from fourw_ontology.participant import Kind
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.resolver import Name
from fourw_tracking.names.spots import Words, as_written, words_in
from fourw_tracking.reports.lexicon import lexicon

SPOT = re.compile(r"[<\[][^ ]+")
AT = ("in", "at", "near", "outside", "inside")


class People:
    """Who is named in a line, and what kind of participant each is, by the words that the lines put beside them."""

    def __init__(
        self, identities: Identities, lines: Sequence[str], geography: Callable[[str], str | None] | None
    ) -> None:
        self.identities, self.resolver, self.geography = identities, identities.resolver, geography or (lambda _: None)
        self._named: dict[str, tuple[Words, ...]] = {}
        self._kinds: dict[Words, Kind] = {}
        self._text, words = "".join(lines), lexicon()
        self.uses = Counter(self.in_line(self._text))
        self.titled = self._often(self._after(words.titles), 0)
        self.things = self._often(self._after(words.before_things), 0)
        self.sites = self._often(self._after(AT), 0.15)
        # Firms, papers and schools are named after people, but a person's office has an apostrophe.
        self.premises = self._often(self._after(words.outlets) + self._before(words.outlets | words.premises), 0.02)
        counted = re.findall(r" \d[^ ]*  (<[^ ]+)", self._text)
        self.units = self._often(Counter(who for spot in counted for who in self.in_spot(spot)[:1]), 0.5)

    def _after(self, words: Collection[str]) -> Counter[Words]:
        """How often each name follows one of some words, which may have a capital themselves."""
        before = "|".join(sorted(words))
        spots = re.findall(rf" (?:{before})  <([^ ]+)| <(?i:{before})_([^ ]+)", self._text)
        return Counter(who for apart, joined in spots for who in self.in_spot(f"<{apart or joined}")[:1])

    def _before(self, words: Collection[str]) -> Counter[Words]:
        spots = re.findall(rf"(<[^ ]+)  \[?(?:{'|'.join(sorted(words))})\]? ", self._text)
        return Counter(who for spot in spots for who in self.in_spot(spot)[-1:])

    def _often(self, counts: Counter[Words], share: float) -> set[Words]:
        return {who for who, count in counts.items() if count >= max(2, share * self.uses[who])}

    def in_spot(self, spot: str) -> tuple[Words, ...]:
        if spot not in self._named:
            found = tuple(map(self.identities.of, self.resolver.names(spot)))
            written = words_in(as_written(spot))
            # A person goes by one word of their name. A firm is not the product whose name begins with its own.
            is_other = len(found) == len(written) == 1 and found[0][0] == written[0] and self._takes_article(found[0])
            self._named[spot] = (written,) if is_other else found
        return self._named[spot]

    def in_line(self, line: str) -> list[Words]:
        return [who for spot in SPOT.findall(line) for who in self.in_spot(spot)]

    def kind(self, who: Words) -> Kind:
        if who not in self._kinds:
            self._kinds[who] = self._kind(who)
        return self._kinds[who]

    def _kind(self, who: Words) -> Kind:
        words, counts = lexicon(), self.resolver.counts
        if (known := self.resolver.known.get(who)) and known.kind != "unknown":
            return known.kind
        is_listed = self.geography(" ".join(who)) == "place"
        # Some cities and peoples are first names too, but then the first word is mostly used without the rest.
        is_local = self.geography(who[0]) and counts.capital[who[0]] > 3 * counts.runs[who]
        has_first_name = len(who) > 1 and who[0] in self.resolver.language.given_names and not is_local
        is_site = len(who) > 1 and who[-1] in words.places
        kinds: list[tuple[object, Kind]] = [
            (who in self.things and not is_listed, "unknown"),
            (who in self.titled and (has_first_name or not self.geography(" ".join(who))), "person"),
            (who in self.premises and not (is_listed or is_site), "organisation"),
            (is_site and (who in self.sites or not has_first_name), "place"),
            (who in self.sites and not has_first_name and not all(map(self._is_word, who)), "place"),
            (has_first_name and who not in self.sites, "person"),
            (is_listed, "place"),
            (not words.bodies.isdisjoint(who) and (len(who) > 1 or not self._is_word(who[0])), "organisation"),
            (len(who) > 1 and not any(map(self._is_word, who)) and self._is_unclaimed(who), "person"),
        ]
        return next((kind for holds, kind in kinds if holds), "unknown")

    def _is_word(self, word: str) -> bool:
        language = self.resolver.language
        return all(len(part) < 3 or language.is_ordinary(part) or self.geography(part) for part in word.split())

    def _takes_article(self, who: Words) -> bool:
        counts, first = self.resolver.counts, who[0]
        is_someone = first in self.resolver.language.given_names or who in self.resolver.known
        return not is_someone and counts.after_article[first] * 15 > counts.capital[first] + 15

    def _is_unclaimed(self, who: Words) -> bool:
        """Whether nothing shows a name to be a thing's."""
        is_thing = who in self.things or self._takes_article(who) or any(map(self.geography, who))
        return not is_thing and self.resolver.may_be_person(Name(who[-1], who if len(who) > 1 else None))

    def may_be_person(self, who: Words) -> bool:
        """Whether a name is a person's, or could be for all that the posts show."""
        kind = self.kind(who)
        return kind == "person" or (kind == "unknown" and self.can_act(who) and self._is_unclaimed(who))

    def is_plain_name(self, who: Words) -> bool:
        """Whether the posts write it as a name: not as a tag, a unit after a number, or words that have a capital."""
        if who in self.titled or self.geography(" ".join(who)) == "place":
            return True
        is_tag = self._forms[f"[#{''.join(who)}]"] > 0.75 * self.uses[who]
        is_word = self._is_word(who[-1]) or 3 * self._forms[f"[{who[-1]}]"] > self.uses[who]
        is_site = len(who) > 1 and self.kind(who) in ("place", "organisation") and not all(map(self._is_word, who))
        return is_site or not (is_tag or is_word or who in self.units)

    def is_run_on(self, who: Words) -> bool:
        """Whether it is a name with another after it, as a firm's is with its product's."""
        runs = self.resolver.counts.runs
        return len(who) > 1 and runs[who[:1]] > runs[who] and who not in self.things and not self._is_word(who[0])

    @cached_property
    def _forms(self) -> Counter[str]:
        return Counter(self._text.split())

    def can_act(self, who: Words) -> bool:
        """Whether a name can be an agent: a place or its people cannot, nor a word that only has a capital."""
        if self.kind(who) != "unknown":
            return self.kind(who) != "place"
        counts = self.resolver.counts
        only_opens = len(who) == 1 and not counts.inner[who[0]] and counts.titled[who[0]] > 2
        return not (all(map(self._is_word, who)) or (only_opens and who[0].endswith(("ed", "en", "ing", "ly"))))
