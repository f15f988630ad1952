"""Read claims from posts with a domain's patterns."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import polars as pl

from fourw_ontology.claim import Claim, Reading, Span
from fourw_ontology.domain import Domain, Rule
from fourw_tracking.arrays import Mask
from fourw_tracking.text.cuts import matcher_for, with_exceptions
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import QUOTATION, leading_in, placeholders_of
from fourw_tracking.text.symbols import MARKS
from fourw_tracking.text.tokens import LINK, LONGEST_TEXT, REPOST
from fourw_tracking.text.vocabulary import PLAIN

EXTRAS = re.compile(f"{REPOST}|{LINK}|{QUOTATION}")
QUOTED_WORDS = re.compile(r"""["“][^"“”]+["”]|(?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w))+['’](?!\w)""")
SHORTEST_QUOTATION = 4  # Words. Fewer are a title or a sneer.
ROLE_OF = {"agent": "agent", "patient": "patient", "figure": "figure", "number": "figure", "quotation": "topic"}

Match = tuple[range, list[tuple[str, range]]]  # The places of its words, and of each placeholder's that has any.


class Patterns:
    """The extractor for a domain's own actions. A sentence reports the first action that fits it.

    >>> from fourw_ontology.moment import Action
    >>> from fourw_tracking.text.language import language
    >>> domain = Domain("chess", rules=(Rule(Action("resigns", "Resigns"), says=("{agent} [has] resigned",)),))
    >>> [claim] = Patterns(domain, language()).read(["Game 3: Ana Roy has resigned"])[0].claims
    >>> claim.action, claim.agent[:2], claim.trigger[:2]
    ('resigns', (8, 'Ana Roy'), (16, 'has resigned'))
    """

    def __init__(self, domain: Domain, language: Language) -> None:
        self.domain, self.language = domain, language

    def read(self, texts: Sequence[str]) -> list[Reading]:
        if not texts or not any(rule.says for rule in self.domain.rules):
            return [Reading() for _ in texts]
        # Spaces take the place of what is not read, so that offsets hold for the post's own text.
        plain = [EXTRAS.sub(lambda extra: " " * len(extra[0]), text[:LONGEST_TEXT]) for text in texts]
        marked = [QUOTED_WORDS.sub(mark, text) for text in plain]
        quoting = [place for place, text in enumerate(plain) if text != marked[place]]
        written = [*texts, *(texts[place] for place in quoting)]
        found = Batch(written, [*marked, *(plain[place] for place in quoting)], self.domain, self.language).claims()
        # A quotation's own words are read only where nothing else in the post is a claim.
        for place, inside in zip(quoting, found[len(texts) :], strict=True):
            found[place] = found[place] or inside
        return [Reading(tuple(sorted(claims, key=lambda claim: claim.trigger.start))) for claims in found[: len(texts)]]


def mark(quotation: re.Match[str]) -> str:
    return QUOTATION.ljust(len(quotation[0])) if len(quotation[0].split()) >= SHORTEST_QUOTATION else quotation[0]


class Batch:
    """Turns the matches in some `bodies` into spans of the `texts` that they stand for, letter by letter."""

    def __init__(self, texts: Sequence[str], bodies: Sequence[str], domain: Domain, language: Language) -> None:
        self.texts, self.domain, self.language = texts, domain, language
        self.matcher, self.cut = matcher_for(pl.Series(bodies, dtype=pl.String), domain, language)
        sentences = self.matcher.sentences
        self.kinds, self.words = (column.to_list() for column in sentences.vocabulary[sentences.numbers])
        self.starts, self.ends = sentences.offsets(bodies)
        self.bounds, self.stops = sentences.bounds.tolist(), self.matcher.stops.tolist()
        self.not_names = language.not_names.union(map(str.lower, domain.not_names))
        self.slots: dict[tuple[str, int], list[Match]] = {}  # By name and sentence.
        for slot in domain.slots:
            for match in (match for pattern in slot.says for match in self._matches(pattern, self.cut)):
                self.slots.setdefault((slot.name, self._sentence(match[0])), []).append(match)

    def claims(self) -> list[list[Claim]]:
        """Those of each text."""
        found: list[list[Claim]] = [[] for _ in self.texts]
        taken: dict[int, tuple[str, str]] = {}  # The action and the pattern that each sentence reports.
        for rule in self.domain.rules:
            cut = with_exceptions(self.matcher, self.cut, rule)
            for pattern in rule.says:
                for match in self._matches(pattern, cut):
                    own, claim = (rule.action.notation, pattern), self._claim(rule, pattern, match)
                    if claim and taken.setdefault(self._sentence(match[0]), own) == own:
                        found[self._text(match[0])].append(claim)
        return found

    def _matches(self, pattern: str, cut: Mask) -> Iterator[Match]:
        for start, end, _, *filled in self.matcher.find(pattern).outside(cut).best().rows.tolist():
            named = zip(placeholders_of(pattern), map(range, filled[::2], filled[1::2]), strict=True)
            if words := self._trimmed([*range(start, end)]):
                yield words, [(name, places) for name, places in named if places]

    def _claim(self, rule: Rule, pattern: str, match: Match) -> Claim | None:
        words, filled = match
        held = {place for name, places in filled if name in ROLE_OF for place in places}
        trigger = self._trimmed([place for place in words if place not in held]) or words
        roles: dict[str, range] = {}
        for name, places in filled:
            if name in ("agent", "patient"):
                places = self._names(places[::-1] if name == leading_in(pattern) else places)
            if not places:
                return None
            roles.setdefault(ROLE_OF.get(name, name), places)
        for slot in rule.slots:
            for places, values in self.slots.get((slot, self._sentence(words)), ()):
                # Without a placeholder, the value is the words matched, if they come after the action's.
                for name, value in values or [("quotation", places)] * (places.start >= trigger.start):
                    roles.setdefault(ROLE_OF.get(name, name), value)
        agent, patient, topic, figure = (
            self._span(roles[role]) if role in roles else None for role in ("agent", "patient", "topic", "figure")
        )
        return Claim(
            rule.action.notation, self._span(trigger), agent=agent, patient=patient, topic=topic, figure=figure
        )

    def _names(self, places: range) -> range:
        """The first name of a list, and those joined to it by "and" or "of". A tag serves only if there is no name."""
        names = [at for at in places if self.kinds[at] != PLAIN and self.words[at].lower() not in self.not_names]
        names = [at for at in names if self.words[at][0].isupper()] or [at for at in names if self.words[at][0] in "#@"]
        kept, joining = names[:1], (*self.language.and_words, *self.language.of_words)
        for place in names[1:]:
            if abs(place - kept[-1]) == 2 and self.words[(place + kept[-1]) // 2] in joining:
                kept.append(place)
        return self._trimmed(kept)

    def _trimmed(self, places: list[int]) -> range:
        """From the first of the places to the last, less any marks at the ends."""
        words = [place for place in places if self.words[place] not in MARKS]
        return range(min(words), max(words) + 1) if words else range(0)

    def _span(self, places: range) -> Span:
        text, start, end = self.texts[self._text(places)], self.starts[places[0]], self.ends[places[-1]]
        if self.words[places[-1]] == QUOTATION and (quoted := QUOTED_WORDS.match(text, self.starts[places[-1]])):
            start, end = (start + 1, quoted.end() - 1) if len(places) == 1 else (start, quoted.end())
        return Span(start, text[start:end])

    def _sentence(self, places: range) -> int:
        return bisect_right(self.stops, places.start)

    def _text(self, places: range) -> int:
        return bisect_right(self.bounds, places.start) - 1
