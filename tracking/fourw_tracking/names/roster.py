"""DEPICT's scoring and filtering: rank the names by the posts that use them, and keep those that take part."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice

from fourw_ontology.iris import participant_iri
from fourw_ontology.participant import Kind, Participant
from fourw_tracking.names.identities import Identities
from fourw_tracking.names.mentions import Mentions
from fourw_tracking.names.resolver import Name
from fourw_tracking.names.spans import Words, is_tag, words_in

MOST_PARTICIPANTS = 80  # Beside those who act and those on the user's list.
RANKED_SPANS = 3000  # The commonest decide who is listed. Then the rarer spellings of those listed are counted too.
MOST_ALIASES = 8
LEAST_TEXTS = 3
DESCRIBED = (
    30  # A post that describes what happens counts this much more: the others also name those who are elsewhere.
)


class Roster:
    """The story's participants, by identity."""

    def __init__(
        self, identities: Identities, mentions: Mentions, actors: Collection[Words], story: str, domain: str
    ) -> None:
        self.identities, self.resolver = identities, identities.resolver
        self.actors = actors
        self._oath = re.compile(f"(?:{'|'.join(self.resolver.language.profanity) or '$^'})(?:s|ers?|ing|ed|it)?")
        self.sides = [self._side(names) for names in self.resolver.sides.usual]
        self.meanings: dict[str, frozenset[Words]] = {}
        self._spans_of: defaultdict[Words, list[str]] = defaultdict(list)  # Those that mean nobody else.
        self.described: defaultdict[Words, int] = defaultdict(int)
        self._texts: defaultdict[Words, int] = defaultdict(int)
        self._read: set[str] = set()
        counts, texts = self.resolver.counts, self._texts
        self._read_spans([*counts.spans.commonest(RANKED_SPANS), *counts.spans_of([*actors, *self.resolver.known])])
        wanted = {*self.sides, *actors, *map(self._listed, self.resolver.known)}
        weights = {
            who: self._weight(who) * (texts[who] + DESCRIBED * self.described[who])
            for who in wanted | {w for w, n in texts.items() if n >= LEAST_TEXTS}
        }
        ranked = sorted(weights, key=lambda who: (who not in self.sides, -weights[who], who))
        kept = [
            who for place, who in enumerate(ranked) if who in wanted or (place < MOST_PARTICIPANTS and weights[who])
        ]
        chosen = set(kept)
        self._read_spans(counts.spans_of([*kept, *(name for names in self.resolver.sides.usual for name in names)]))
        # One span stands for all that mean the same, so that few lists differ.
        same: dict[frozenset[Words], str] = {}
        naming = {span: found for span, found in self.meanings.items() if not chosen.isdisjoint(found)}
        posts = self.count(mentions.among({span: same.setdefault(found, span) for span, found in naming.items()}))
        self.participants: dict[Words, Participant] = {}
        by_iri: dict[str, Participant] = {}
        for who in kept:
            participant = self._participant(who, posts[who], story, domain)
            self.participants[who] = by_iri.setdefault(participant.iri, replace(participant, rank=len(by_iri) + 1))
        self.ranked = tuple(by_iri.values())

    def count(self, named: Mapping[tuple[str, ...], int]) -> Counter[Words]:
        """How many posts name each identity, given how many have each list of spans."""
        meaning = self.meanings.get
        alike: dict[tuple[frozenset[Words], ...], int] = defaultdict(int)
        for spans, count in named.items():
            alike[tuple(filter(None, map(meaning, spans)))] += count
        posts: dict[Words, int] = defaultdict(int)
        for meanings, count in alike.items():
            for who in frozenset().union(*meanings):
                posts[who] += count
        return Counter(posts)

    def find(self, name: str) -> Participant | None:
        """The participant who goes by a name."""
        words, resolver = words_in(name), self.resolver
        if (listed := resolver.aliases.get(words, words)) in resolver.known or resolver.sides.index_of(
            words
        ) is not None:
            return self.participants.get(self._listed(listed))
        names = resolver.names(name)
        return self.participants.get(self.identities.of(names[0])) if len(names) == 1 else None

    def short_name(self, who: Words) -> str:
        """The last name, as a live blog would give it, unless another participant shares it."""
        name = self.participants[who].name
        runs, particles = self.resolver.counts.runs, self.resolver.language.particles
        if (
            who in self.sides
            or any(o[-1] == who[-1] and o != who and self._kind(o) == "person" for o in self.participants)
            or " " in who[-1]
        ):
            return name
        start = next((place for place, word in enumerate(who) if word in particles), len(who) - 1)
        return " ".join(name.split()[start:]) if runs[who[start:]] or runs[who[-1:]] else name

    def _read_spans(self, spans: Iterable[str]) -> None:
        """Give spans their identities, and count the texts that use each."""
        counts, texts = self.resolver.counts, self._texts
        for span in sorted(set(spans) - self._read):
            self._read.add(span)
            names = self.resolver.names(span)
            side = self.resolver.sides.side_of(span)
            if names or side is not None:
                found = frozenset(map(self.identities.of, names))
                found = found if side is None else found | {self.sides[side]}
                self.meanings[span] = found
                uses, reports = counts.spans[span], counts.reported[span]
                for who in found:
                    texts[who] += uses
                    self.described[who] += reports
                if len(found) == 1:
                    self._spans_of[who].append(span)

    def _is_spelling(self, span: str, who: Words) -> bool:
        """Whether the span is the name and nothing more."""
        names, side = self.resolver.names(span), self.resolver.sides.side_of(span)
        if is_tag(span) or not span[0].isupper():
            return is_tag(span)
        if side is not None:
            words = words_in(span)
            is_longer = {*who} < {*words} and words[0] != who[0]
            return words in self.resolver.sides.usual[side] and not span.isupper() and not is_longer
        return len(span.split()) in (1, len(names[0].full or ())) and not span.isupper()

    def _side(self, names: list[Words]) -> Words:
        """A side's own name is the commonest that is written out, not a tag or initials."""
        counts = self.resolver.counts
        for name in names:
            if (listed := self.resolver.aliases.get(name, name)) in self.resolver.known:
                return listed
        name = max(names, key=lambda n: (counts.titled[n[0]] * 2 > counts.capital[n[0]] > 5, counts.runs[n], n))
        # An ordinary word that has its capital only at the start of a sentence is no part of the name.
        is_stray = name[0] in self.resolver.language.common and counts.inner[name[0]] * 20 < counts.titled[name[0]]
        return name[1:] if is_stray and len(name) > 1 else name

    def _listed(self, words: Words) -> Words:
        side = self.resolver.sides.index_of(words)
        return words if side is None else self.sides[side]

    def _kind(self, who: Words) -> Kind:
        if (known := self.resolver.known.get(who)) and known.kind != "unknown":
            return known.kind
        if who in self.sides or self.resolver.is_other_side(who):
            return "organisation"
        is_full_name = len(who) > 1 and who[0] in self.resolver.language.given_names
        return "person" if is_full_name or who in self.actors else "unknown"

    def _weight(self, who: Words) -> float:
        """Frequency shows relevance, not participation (Mamo, 2023, section 3.2), so the kind counts too."""
        resolver, common = self.resolver, self.resolver.language.common
        if who in self.actors or who in resolver.known:
            return 8
        if self._kind(who) != "person" and self._is_no_name(who):
            return 0
        if len(who) == 1 and (
            len(who[0]) < 3 or (not resolver.counts.inner[who[0]] and resolver.counts.titled[who[0]])
        ):
            return 0
        is_word = len(who) == 1 and who[0] in common
        if is_word and resolver.counts.inner[who[0]] * 3 < resolver.counts.titled[who[0]]:
            return 0
        if not self.sides:
            return 0.2 if is_word else 1
        if not resolver.may_be_person(Name(who[-1], who if len(who) > 1 else None)):
            return 0.01
        if self._kind(who) == "person":
            return 1.5
        return 0.05 if all(word in common for word in who) else 1 if len(who) > 1 else 0.3

    def _is_no_name(self, who: Words) -> bool:
        """Whether it is an oath, an advertisement, a cry, or two other sides with a hyphen between them."""
        language, parts = self.resolver.language, " ".join(who).split()
        is_unfit = any(map(self._oath.fullmatch, parts))
        is_fixture = len(parts) > len(who) and all(self.resolver.sides.others[part,] for part in parts)
        return is_unfit or is_fixture or not language.spam.isdisjoint(parts) or language.opinion.issuperset(parts)

    def _participant(self, who: Words, posts: int, story: str, domain: str) -> Participant:
        known = self.resolver.known.get(who)
        name = known.name if known else self.resolver.counts.spelling(who)
        seen = sorted((-self.resolver.counts.spans[span], span) for span in self._spans_of[who])
        spellings = (span for less, span in seen if less <= -2 and self._is_spelling(span, who))
        aliases = unique([*(known.aliases if known else ()), *islice(spellings, MOST_ALIASES + 1)], name)
        return Participant(
            iri=participant_iri(name, story, domain),
            name=name,
            kind=self._kind(who),
            aliases=tuple(sorted(aliases[:MOST_ALIASES])),
            post_count=posts,
            expected=bool(known and (known.listed or known.side or not (posts or known.is_read))),
        )


def unique(texts: Iterable[str], but: str) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text != but]
